package twinvm.translator.dexfile;

import java.util.ArrayList;
import java.util.List;
import org.jf.dexlib2.iface.AnnotationElement;
import org.jf.dexlib2.iface.value.EncodedValue;
import org.jf.dexlib2.immutable.ImmutableAnnotationElement;
import org.jf.dexlib2.immutable.reference.ImmutableFieldReference;
import org.jf.dexlib2.immutable.value.ImmutableAnnotationEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableArrayEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableBooleanEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableByteEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableCharEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableDoubleEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableEnumEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableFloatEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableIntEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableLongEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableNullEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableShortEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableStringEncodedValue;
import org.jf.dexlib2.immutable.value.ImmutableTypeEncodedValue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.FieldNode;

/** Encodes the values of annotations and static fields. */
final class EncodedValues {
    private EncodedValues() {}

    /** Accepts null, an encoded value, or anything that {@link AnnotationNode#values} can hold. */
    static EncodedValue encode(@Nullable Object value) {
        return switch (value) {
            case null -> ImmutableNullEncodedValue.INSTANCE;
            case EncodedValue encoded -> encoded;
            case List<?> elements ->
                new ImmutableArrayEncodedValue(
                        elements.stream().map(EncodedValues::encode).toList());
            case AnnotationNode annotation ->
                new ImmutableAnnotationEncodedValue(annotation.desc, encodeElements(annotation.values));
            case String[] constant ->
                new ImmutableEnumEncodedValue(new ImmutableFieldReference(constant[0], constant[1], constant[0]));
            case Type type -> new ImmutableTypeEncodedValue(type.getDescriptor());
            case String text -> new ImmutableStringEncodedValue(text);
            case Boolean flag -> ImmutableBooleanEncodedValue.forBoolean(flag);
            case Character character -> new ImmutableCharEncodedValue(character);
            case Byte number -> new ImmutableByteEncodedValue(number);
            case Short number -> new ImmutableShortEncodedValue(number);
            case Long number -> new ImmutableLongEncodedValue(number);
            case Float number -> new ImmutableFloatEncodedValue(number);
            case Double number -> new ImmutableDoubleEncodedValue(number);
            default -> new ImmutableIntEncodedValue((Integer) value);
        };
    }

    /** {@code namesAndValues} alternates names and values; null, as in ASM, means none. */
    static List<AnnotationElement> encodeElements(@Nullable List<?> namesAndValues) {
        List<AnnotationElement> elements = new ArrayList<>();
        for (int i = 0; namesAndValues != null && i < namesAndValues.size(); i += 2) {
            String name = (String) namesAndValues.get(i);
            elements.add(new ImmutableAnnotationElement(name, encode(namesAndValues.get(i + 1))));
        }
        return elements;
    }

    /** A class file stores every type narrower than int as an int; dex requires the field's own type. */
    static @Nullable EncodedValue encodeInitialValue(FieldNode field) {
        if (field.value == null || (field.access & Opcodes.ACC_STATIC) == 0) {
            return null;
        }
        return switch (field.desc) {
            case "Z" -> encode((Integer) field.value != 0);
            case "B" -> encode(((Integer) field.value).byteValue());
            case "C" -> encode((char) ((Integer) field.value).intValue());
            case "S" -> encode(((Integer) field.value).shortValue());
            default -> encode(field.value);
        };
    }
}
