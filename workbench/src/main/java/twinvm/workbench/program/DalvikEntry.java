package twinvm.workbench.program;

import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.regvm.dalvik.input.DexClasses;
import twinvm.regvm.dalvik.input.DexImage;
import twinvm.regvm.dalvik.input.DexInputException;
import twinvm.workbench.InputException;

/** Classes from dex or smali input. */
public final class DalvikEntry implements ClassPathEntry, Serializable {
    private static final long serialVersionUID = 1;

    private final List<DexImage> images;
    private final transient DexClasses classes;

    public DalvikEntry(List<DexImage> images) {
        this.images = List.copyOf(images);
        this.classes = readChecked(() -> new DexClasses(images));
    }

    /** Calls {@code reader}, and converts its failure on a malformed dex or smali file to an {@link InputException}. */
    public static <T> T readChecked(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (DexInputException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public @Nullable ClassBytes readClassBytes(String name) {
        return null;
    }

    @Override
    public @Nullable DexClass findClass(String name) {
        return classes.contains(name) ? readChecked(() -> classes.findClass(name)) : null;
    }

    @Override
    public List<String> listClassNames() {
        return classes.getNames();
    }

    private Object readResolve() {
        return new DalvikEntry(images);
    }
}
