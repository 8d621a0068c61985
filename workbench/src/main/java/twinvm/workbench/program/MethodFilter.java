package twinvm.workbench.program;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import twinvm.workbench.text.NameSuggester;

/**
 * What {@code --method} selects. A pattern is {@code Class.name}, perhaps with a descriptor or without the package; a
 * class alone or a method's name alone selects too. A filter without patterns selects every method.
 */
public record MethodFilter(List<String> patterns) implements Serializable {

    /** Selects every method. */
    public static final MethodFilter ALL = new MethodFilter(List.of());

    public MethodFilter {
        patterns = patterns.stream()
                .filter(pattern -> !pattern.isEmpty())
                .distinct()
                .toList();
    }

    /** The filter for one pattern; {@link #ALL} if it is empty. */
    public static MethodFilter of(String pattern) {
        return new MethodFilter(List.of(pattern));
    }

    public boolean matchesAll() {
        return patterns.isEmpty();
    }

    /** One filter for each pattern, so that a pattern that selects nothing can be named. */
    public List<MethodFilter> splitPatterns() {
        return matchesAll()
                ? List.of(this)
                : patterns.stream().map(MethodFilter::of).toList();
    }

    /** Whether it selects a method named as in {@code com.example.Man.work()I}. */
    public boolean matches(String method) {
        return matchesAll() || patterns.stream().anyMatch(pattern -> matches(pattern, method));
    }

    private static boolean matches(String pattern, String method) {
        int descriptor = method.lastIndexOf('(');
        String qualified = method.substring(0, descriptor);
        String owner = qualified.substring(0, qualified.lastIndexOf('.'));
        int patternDescriptor = pattern.indexOf('(');
        if (patternDescriptor < 0) {
            return endsWithSegments(qualified, pattern) || endsWithSegments(owner, pattern);
        }
        String expected = pattern.substring(patternDescriptor);
        return endsWithSegments(qualified, pattern.substring(0, patternDescriptor))
                && (expected.equals("()") || method.startsWith(expected, descriptor));
    }

    /** The internal names of the classes that the patterns may name, fully qualified or in {@code java.lang}. */
    public List<String> listCandidateClasses() {
        return patterns.stream().flatMap(MethodFilter::streamCandidateClasses).toList();
    }

    private static Stream<String> streamCandidateClasses(String pattern) {
        String name =
                pattern.split("\\(", -1)[0].replace("::", ".").replace('#', '.').replace('.', '/');
        String owner = name.substring(0, Math.max(0, name.lastIndexOf('/')));
        return Stream.of(name, owner)
                .filter(candidate -> !candidate.isEmpty())
                .flatMap(candidate -> Stream.of(candidate, "java/lang/" + candidate));
    }

    /** The error message for a filter that matches none of {@code methods}, with the most similar name. */
    public String describeNoMatch(String programName, List<String> methods) {
        if (matchesAll()) {
            return programName + " has no method with code";
        }
        List<String> names = new ArrayList<>();
        for (String method : methods) {
            String qualified = method.substring(0, method.lastIndexOf('('));
            int nameDot = qualified.lastIndexOf('.');
            names.add(qualified.substring(qualified.lastIndexOf('.', nameDot - 1) + 1));
            names.add(qualified.substring(nameDot + 1));
        }
        return "No method of " + programName + " matches " + this + "."
                + NameSuggester.findNearest(toString(), names)
                        .map(name -> " Did you mean " + name + "?")
                        .orElse("");
    }

    @Override
    public String toString() {
        return String.join(", ", patterns);
    }

    private static boolean endsWithSegments(String name, String segments) {
        return normalizeSeparators("." + name).endsWith(normalizeSeparators("." + segments));
    }

    private static String normalizeSeparators(String name) {
        return name.replace("::", ".").replace('#', '.').replace('/', '.').replace('$', '.');
    }
}
