package twinvm.workbench.program;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.workbench.InputException;

/** Selects a program's main class. A {@code main} method is any that Java 25 launches (JLS §12.1.4). */
final class MainClassResolver {
    private static final int MAX_LISTED_CLASSES = 30;

    private final ClassPath classPath;
    private final String programName;

    /** {@code programName} is how messages name the input. */
    MainClassResolver(ClassPath classPath, String programName) {
        this.classPath = classPath;
        this.programName = programName;
    }

    /** Checks a class that the user or a manifest named, and returns its internal name. */
    String resolveNamed(String binaryName) {
        String name = binaryName.replace('.', '/');
        ClassNode header = classPath.readHeader(name);
        if (header == null) {
            throw newNotFoundException(binaryName);
        }
        if (!header.name.equals(name)) {
            throw new InputException("The file for class " + binaryName + " in " + programName + " declares class "
                    + header.name.replace('/', '.') + ".\nGive twinvm that file, or name the class in full and put"
                    + " the root of its package tree on the class path.");
        }
        if (!inheritsMain(header, new HashSet<>())) {
            throw newNoMainException("Class " + binaryName + " in " + programName);
        }
        return checkWellFormed(name);
    }

    /** The preferred class if it has a {@code main}, else the only candidate that has one. */
    String selectMainClass(List<String> candidates, @Nullable String preferred) {
        ClassNode preferredHeader = preferred == null ? null : classPath.readHeader(preferred);
        if (preferredHeader != null && inheritsMain(preferredHeader, new HashSet<>())) {
            return checkWellFormed(preferredHeader.name);
        }
        List<String> runnable = filterRunnable(candidates);
        if (runnable.isEmpty()) {
            throw newNoMainException(programName);
        }
        if (runnable.size() > 1) {
            throw new InputException(programName + " has several main methods. Choose one with --main CLASS:"
                    + formatClassList(runnable));
        }
        return checkWellFormed(runnable.getFirst());
    }

    /** A malformed main class is reported before any VM boots. */
    private String checkWellFormed(String name) {
        ClassBytes file = classPath.readClassBytes(name);
        if (file != null) {
            file.parseClass();
        }
        return name;
    }

    private List<String> filterRunnable(List<String> candidates) {
        List<String> runnable = new ArrayList<>();
        for (String name : candidates) {
            ClassNode header = classPath.readHeader(name);
            if (header != null && header.name.equals(name) && declaresMain(header)) {
                runnable.add(name);
            }
        }
        return runnable;
    }

    private boolean inheritsMain(ClassNode type, Set<String> visitedNames) {
        if (declaresMain(type)) {
            return true;
        }
        List<String> supertypes = new ArrayList<>(type.interfaces);
        supertypes.add(type.superName);
        for (String name : supertypes) {
            ClassNode supertype = name != null && visitedNames.add(name) ? classPath.readHeader(name) : null;
            if (supertype != null && inheritsMain(supertype, visitedNames)) {
                return true;
            }
        }
        return false;
    }

    private static boolean declaresMain(ClassNode type) {
        for (MethodNode method : type.methods) {
            if ("main".equals(method.name)
                    && (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_ABSTRACT)) == 0
                    && ("([Ljava/lang/String;)V".equals(method.desc) || "()V".equals(method.desc))) {
                return true;
            }
        }
        return false;
    }

    private InputException newNotFoundException(String binaryName) {
        StringBuilder message = new StringBuilder("There is no class " + binaryName + " in " + programName + ".");
        for (String element : classPath.getMissingElements()) {
            message.append("\nThe class path names ").append(element).append(", which does not exist.");
        }
        try {
            List<String> runnable = filterRunnable(classPath.listClassNames());
            if (!runnable.isEmpty()) {
                message.append("\nThese classes have a main method:").append(formatClassList(runnable));
            }
        } catch (InputException e) {
            // The list is only a hint; an unrelated malformed file must not replace this error.
        }
        return new InputException(message.toString());
    }

    private static InputException newNoMainException(String origin) {
        return new InputException(
                origin + " has no main method. Declare one as: public static void main(String[] args)");
    }

    private static String formatClassList(List<String> names) {
        StringBuilder lines = new StringBuilder();
        for (String name : names.stream().sorted().limit(MAX_LISTED_CLASSES).toList()) {
            lines.append("\n  ").append(name.replace('/', '.'));
        }
        if (names.size() > MAX_LISTED_CLASSES) {
            lines.append("\n  ... and ")
                    .append(names.size() - MAX_LISTED_CLASSES)
                    .append(" more");
        }
        return lines.toString();
    }
}
