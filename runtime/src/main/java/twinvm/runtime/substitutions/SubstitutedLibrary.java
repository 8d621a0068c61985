package twinvm.runtime.substitutions;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.classes.JdkClasses;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.classfile.ClassFile;

/** The class library of a guest: the JDK's classes with their substitutions applied, and twinvm's own guest classes. */
public final class SubstitutedLibrary implements ClassSource {
    private static final int UTF8_TAG = 1;

    private final JdkClasses jdk;
    private final SubstitutionRegistry registry = new SubstitutionRegistry();

    public SubstitutedLibrary(JdkClasses jdk) {
        this.jdk = jdk;
    }

    @Override
    public @Nullable ClassDefinition findClass(String name) {
        ClassFile file = read(name);
        List<String> substitutions = registry.getSubstitutions(name);
        if (file == null || (substitutions.isEmpty() && !CallRedirects.appliesTo(name))) {
            return file;
        }
        SubstitutedClass substituted = new SubstitutedClass(file);
        for (String substitution : substitutions) {
            substituted.apply(Objects.requireNonNull(read(substitution), substitution));
        }
        return substituted;
    }

    private @Nullable ClassFile read(String name) {
        return jdk.findClass(name, this::mapNamesToTargets);
    }

    /**
     * Replaces each substitution or alias name with its target. Every name and descriptor of a class is a UTF-8 entry
     * in its constant pool (JVMS §4.4.7), so only those entries change.
     */
    private byte[] mapNamesToTargets(byte[] bytes) {
        ClassReader pool = new ClassReader(bytes);
        ByteArrayOutputStream renamed = new ByteArrayOutputStream(bytes.length);
        int copiedLength = 0;
        for (int index = 1; index < pool.getItemCount(); index++) {
            int offset = pool.getItem(index);
            if (offset != 0 && bytes[offset - 1] == UTF8_TAG) {
                int length = pool.readUnsignedShort(offset);
                // Latin-1 preserves every other byte.
                String text = registry.mapToTargets(new String(bytes, offset + 2, length, StandardCharsets.ISO_8859_1));
                renamed.write(bytes, copiedLength, offset - copiedLength);
                renamed.write(text.length() >> 8);
                renamed.write(text.length());
                renamed.writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
                copiedLength = offset + 2 + length;
            }
        }
        renamed.write(bytes, copiedLength, bytes.length - copiedLength);
        return renamed.toByteArray();
    }
}
