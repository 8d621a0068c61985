package twinvm.runtime.classes;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.modules.LauncherOptions;
import twinvm.runtime.modules.ModuleGraph;

/** A source of class definitions: the JDK, a class path or a dex file. */
@FunctionalInterface
public interface ClassSource {
    /** The definition of the class with this internal name, such as {@code java/lang/String}, or null. */
    @Nullable
    ClassDefinition findClass(String name);

    /** The message of the {@link NoClassDefFoundError} for a class that is not here. */
    default String describeMissing(String name) {
        return name;
    }

    /** The modules and launcher options of the program whose classes these are. */
    default ModuleGraph getModuleGraph() {
        return new ModuleGraph(LauncherOptions.NONE, null);
    }
}
