package twinvm.workbench.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.modules.ModuleGraph;
import twinvm.runtime.trap.GuestFault;
import twinvm.workbench.InputException;
import twinvm.workbench.program.ClassOrigin;
import twinvm.workbench.program.ClassPath;

/**
 * The class source of a VM. The VM boots while the program is being compiled, so the classes are set later.
 *
 * <p>A malformed class file is a linkage error in the guest, which may catch it. It is reported as invalid input only
 * if that error is uncaught.
 */
final class ProgramClassSource implements ClassSource {
    private static final List<Class<?>> MALFORMED_INPUT_ERRORS = List.of(ClassFormatError.class, VerifyError.class);

    private final Map<String, String> locations = new HashMap<>();
    private final Set<String> dexClasses = new HashSet<>();
    private final List<InputException> readFailures = new ArrayList<>();
    private final PackageChecker packageChecker = new PackageChecker();
    private @Nullable ClassSource classes;

    void setClassSource(ClassSource source) {
        classes = source;
    }

    boolean hasClassSource() {
        return classes != null;
    }

    @Override
    public @Nullable ClassDefinition findClass(String name) {
        try {
            ClassDefinition found = classes == null ? null : classes.findClass(name);
            if (found != null
                    && classes instanceof ClassPath classPath
                    && classPath.findOrigin(name, found) instanceof ClassOrigin origin) {
                packageChecker.check(name, origin);
            }
            if (found != null) {
                locations.put(name, found.getLocation());
            }
            if (found instanceof DexClass) {
                dexClasses.add(name);
            }
            return found;
        } catch (SecurityException e) {
            throw new GuestFault(SecurityException.class, e.getMessage());
        } catch (InputException e) {
            readFailures.add(e);
            Class<? extends Throwable> type =
                    e.getCause() instanceof LinkageError error ? error.getClass() : ClassFormatError.class;
            throw new GuestFault(type, e.getMessage());
        }
    }

    @Override
    public ModuleGraph getModuleGraph() {
        return classes == null ? ClassSource.super.getModuleGraph() : classes.getModuleGraph();
    }

    @Override
    public String describeMissing(String name) {
        return classes == null ? name : classes.describeMissing(name);
    }

    /** Throws an {@link InputException} if a malformed input file caused the guest's uncaught {@code error}. */
    void throwIfMalformedInput(@Nullable String error) {
        if (error == null) {
            return;
        }
        for (InputException failure : readFailures) {
            if (error.contains(String.valueOf(failure.getMessage()))) {
                throw failure;
            }
        }
        if (MALFORMED_INPUT_ERRORS.stream().anyMatch(type -> error.contains(type.getName() + ":"))) {
            // The malformed class is the first in the message; of two names at the same index, the longer.
            String text = error.replace('.', '/');
            int message = text.indexOf(':');
            Optional<String> malformedClass = locations.keySet().stream()
                    .filter(name -> text.indexOf(name, message) >= 0)
                    .min(Comparator.comparingInt((String name) -> text.indexOf(name, message))
                            .thenComparingInt(name -> -name.length()));
            String verifyError = VerifyError.class.getName() + ": ";
            if (malformedClass.isPresent()
                    && dexClasses.contains(malformedClass.get())
                    && error.contains(verifyError)) {
                String reason = error.substring(error.indexOf(verifyError) + verifyError.length());
                throw new InputException(DexClass.formatVerifyError(
                        String.valueOf(locations.get(malformedClass.get())),
                        reason.lines().findFirst().orElse("")));
            } else if (malformedClass.isPresent()) {
                throw new InputException(locations.get(malformedClass.get()) + " is malformed: "
                        + error.lines().findFirst().orElseThrow());
            }
        }
    }
}
