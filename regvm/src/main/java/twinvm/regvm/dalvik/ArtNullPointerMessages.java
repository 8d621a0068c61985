package twinvm.regvm.dalvik;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jf.dexlib2.ReferenceType;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.MemberLookup;

/** The messages that ART gives a {@link NullPointerException}. HotSpot's describe JVM bytecode, which dex lacks. */
final class ArtNullPointerMessages {
    private ArtNullPointerMessages() {}

    /** The message for {@code instruction} of {@code method}; null if it dereferences nothing. */
    static @Nullable String formatMessage(GuestMethod method, DalvikInstruction instruction) {
        if (instruction.accessesElement()) {
            return instruction.isStore() ? "Attempt to write to null array" : "Attempt to read from null array";
        } else if (instruction.opcode().referenceType == ReferenceType.FIELD) {
            return "Attempt to %s field '%s' on a null object reference in method '%s'"
                    .formatted(
                            instruction.isStore() ? "write to" : "read from",
                            formatField(method.getOwner(), instruction.getField()),
                            formatMethod(method.getOwner().getJavaName(), method.getName(), method.getDescriptor()));
        } else if (instruction.isCall() && instruction.hasReceiver()) {
            MethodReference callee = instruction.getMethod();
            String invokeKind = instruction.opcode().name.split("[-/]", -1)[1].replace("polymorphic", "virtual");
            return "Attempt to invoke %s method '%s' on a null object reference"
                    .formatted(
                            invokeKind,
                            formatMethod(
                                    formatType(callee.getDefiningClass()),
                                    callee.getName(),
                                    DexDescriptors.of(callee)));
        }
        return switch (instruction.opcode()) {
            case ARRAY_LENGTH -> "Attempt to get length of null array";
            case FILL_ARRAY_DATA -> "Attempt to write to null array";
            case MONITOR_ENTER, MONITOR_EXIT -> "Attempt to do a synchronize operation on a null object";
            case THROW -> "throw with null exception";
            default -> null;
        };
    }

    /** ART names the class that declares the field. The instruction has been linked, so the named one is loaded. */
    private static String formatField(GuestClass caller, FieldReference reference) {
        GuestClass named =
                caller.getLoader().findLoadedClass(DexDescriptors.toInternalName(reference.getDefiningClass()));
        GuestField field = MemberLookup.findField(named, reference.getName(), reference.getType());
        String owner = field == null
                ? formatType(reference.getDefiningClass())
                : field.owner().getJavaName();
        return formatType(reference.getType()) + " " + owner + "." + reference.getName();
    }

    private static String formatMethod(String owner, String name, String descriptor) {
        return Type.getReturnType(descriptor).getClassName() + " " + owner + "." + name
                + Arrays.stream(Type.getArgumentTypes(descriptor))
                        .map(Type::getClassName)
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String formatType(String descriptor) {
        return Type.getType(descriptor).getClassName();
    }
}
