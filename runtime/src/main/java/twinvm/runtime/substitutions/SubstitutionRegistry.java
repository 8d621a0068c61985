package twinvm.runtime.substitutions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import twinvm.runtime.classes.JdkClasses;

/**
 * Maps guest classes to the JDK classes that are their targets. A <em>substitution</em> is merged into its target. An
 * <em>alias</em> only lets guest code name a type or member that javac would not let it access; it is never loaded, so
 * its members need no annotations.
 *
 * <p>The names are strings, because class literals would make the host load every class at start-up.
 * {@code SubstitutionsTest} checks them.
 */
public final class SubstitutionRegistry {
    private final Map<String, String> targets = new HashMap<>();
    private final Map<String, List<String>> substitutionsByTarget = new HashMap<>();

    public SubstitutionRegistry() {
        BootSubstitutions.addTo(this);
        LinkingSubstitutions.addTo(this);
        ThreadSubstitutions.addTo(this);
        FileSubstitutions.addTo(this);
        MemorySubstitutions.addTo(this);
        ManagementSubstitutions.addTo(this);
    }

    /** {@code name} is relative to the guest package, such as {@code modules/ModuleSubstitution}. */
    void addAlias(String name, String target) {
        targets.put(JdkClasses.GUEST_PACKAGE + name, target);
    }

    void addSubstitution(String name, String target) {
        addAlias(name, target);
        substitutionsByTarget.computeIfAbsent(target, _ -> new ArrayList<>()).add(JdkClasses.GUEST_PACKAGE + name);
    }

    /** The internal names of the substitutions for the JDK class {@code target}. */
    List<String> getSubstitutions(String target) {
        return substitutionsByTarget.getOrDefault(target, List.of());
    }

    /** Replaces each substitution or alias in {@code text}, an internal name or a descriptor, with its target. */
    public String mapToTargets(String text) {
        StringBuilder mapped = new StringBuilder();
        int copiedLength = 0;
        for (int start; (start = text.indexOf(JdkClasses.GUEST_PACKAGE, copiedLength)) >= 0; ) {
            int semicolon = text.indexOf(';', start);
            int end = semicolon < 0 ? text.length() : semicolon;
            String name = text.substring(start, end);
            mapped.append(text, copiedLength, start).append(targets.getOrDefault(name, name));
            copiedLength = end;
        }
        return mapped.append(text, copiedLength, text.length()).toString();
    }
}
