package twinvm.workbench.program;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.classfile.ClassDefinition;

/** A container of classes. Names are internal names, such as {@code com/example/App$Inner}. */
public interface ClassPathEntry extends ClassSource {

    /** The class file of that name; null if the class is not here or is not in a class file. */
    @Nullable
    ClassBytes readClassBytes(String name);

    /** The names of all its classes. This may walk a directory tree, so running a named class does not call it. */
    List<String> listClassNames();

    @Override
    default @Nullable ClassDefinition findClass(String name) {
        ClassBytes file = readClassBytes(name);
        return file == null ? null : file.parseDefinition();
    }

    /** The class's name, supertypes and members, without code; null if it is not here. */
    default @Nullable ClassNode readHeader(String name) {
        ClassDefinition definition = findClass(name);
        return definition == null ? null : definition.getNode();
    }

    /** Releases open files. */
    default void close() {}
}
