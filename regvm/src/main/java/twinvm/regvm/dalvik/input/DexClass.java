package twinvm.regvm.dalvik.input;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.formatter.DexFormatter;
import org.jf.dexlib2.iface.ClassDef;
import org.jf.dexlib2.iface.Method;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.instruction.DualReferenceInstruction;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.iface.instruction.ReferenceInstruction;
import org.jf.dexlib2.immutable.ImmutableTryBlock;
import org.jf.dexlib2.immutable.debug.ImmutableDebugItem;
import org.objectweb.asm.tree.ClassNode;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.runtime.classfile.ClassDefinition;

/** One class of a dex file. */
public final class DexClass implements ClassDefinition {
    private final DexImage image;
    private final int sizeInBytes;
    private final ClassNode node;
    private final Map<String, Method> methods = new HashMap<>();

    DexClass(DexImage image, ClassDef definition, ClassNode node, int sizeInBytes) {
        this.sizeInBytes = sizeInBytes;
        this.image = image;
        this.node = node;
        for (Method method : definition.getMethods()) {
            if (methods.put(method.getName() + DexDescriptors.of(method), method) != null) {
                throw image.createMalformedError(node.name + " defines " + method.getName() + " twice");
            }
        }
    }

    /** Dex shares its tables among classes, so this is the class's even share of the file. */
    @Override
    public int getSizeInBytes() {
        return sizeInBytes;
    }

    @Override
    public String getLocation() {
        return image.origin();
    }

    @Override
    public ClassNode getNode() {
        return node;
    }

    @Override
    public boolean isEmptyMethod(String name, String descriptor) {
        Method method = methods.get(name + descriptor);
        return image.read("the code of " + node.name.replace('/', '.') + "." + name, () -> {
            MethodImplementation code = method == null ? null : method.getImplementation();
            if (code == null) {
                return false;
            }
            Iterator<? extends Instruction> instructions =
                    code.getInstructions().iterator();
            return instructions.hasNext() && instructions.next().getOpcode() == Opcode.RETURN_VOID;
        });
    }

    /** The code of a method that is neither abstract nor native. It is well formed, but not verified. */
    public DalvikCode readCode(String name, String descriptor) {
        String methodName = node.name.replace('/', '.') + "." + name;
        Method method = methods.get(name + descriptor);
        MethodImplementation implementation = image.read("the code of " + methodName, () -> {
            MethodImplementation code = method == null ? null : method.getImplementation();
            if (code == null) {
                throw image.createMalformedError(methodName + " has no code");
            }
            readEagerly(code);
            return code;
        });
        try {
            return new DalvikCode(implementation, ImmutableDebugItem.immutableListOf(implementation.getDebugItems()));
        } catch (InvalidCodeException e) {
            throw new DexInputException(formatVerifyError(
                    image.origin(),
                    String.valueOf(e.withLocation(methodName + descriptor).getMessage())));
        }
    }

    /** Formats the verifier's message about a method as an error of the file {@code origin}. */
    public static String formatVerifyError(String origin, String message) {
        return origin + " holds invalid code (VerifyError): " + message;
    }

    private static void readEagerly(MethodImplementation code) {
        for (Instruction instruction : code.getInstructions()) {
            if (instruction instanceof ReferenceInstruction referring) {
                DexFormatter.INSTANCE.getReference(referring.getReference());
            }
            if (instruction instanceof DualReferenceInstruction polymorphic) {
                DexFormatter.INSTANCE.getReference(polymorphic.getReference2());
            }
        }
        ImmutableTryBlock.immutableListOf(code.getTryBlocks());
        ImmutableDebugItem.immutableListOf(code.getDebugItems());
    }
}
