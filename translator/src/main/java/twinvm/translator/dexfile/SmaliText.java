package twinvm.translator.dexfile;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.function.BiConsumer;
import org.jf.baksmali.Adaptors.ClassDefinition;
import org.jf.baksmali.BaksmaliOptions;
import org.jf.baksmali.formatter.BaksmaliWriter;
import org.jf.dexlib2.Opcodes;
import org.jf.dexlib2.dexbacked.DexBackedDexFile;
import org.jf.dexlib2.iface.ClassDef;
import org.objectweb.asm.Type;

/** Disassembles a dex file to text that smali assembles again. */
public final class SmaliText {
    /** The first Android release with every opcode, and with spaces in names. */
    private static final int API_LEVEL = 30;

    private SmaliText() {}

    /** Passes the internal name and the smali text of each class to {@code action}. */
    public static void forEachClass(byte[] dex, BiConsumer<String, String> action) {
        // dexlib2's own check of the header rejects dex 040.
        DexBackedDexFile file = new DexBackedDexFile(Opcodes.forApi(API_LEVEL), dex, 0, false) {};
        BaksmaliOptions options = new BaksmaliOptions();
        options.apiLevel = API_LEVEL;
        options.accessorComments = false;
        options.sequentialLabels = true;
        for (ClassDef definition : file.getClasses()) {
            StringWriter text = new StringWriter();
            try (BaksmaliWriter writer = new BaksmaliWriter(text)) {
                new ClassDefinition(options, definition).writeTo(writer);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            action.accept(Type.getType(definition.getType()).getInternalName(), text.toString());
        }
    }
}
