package twinvm.workbench.dexfile;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.builder.instruction.BuilderInstruction12x;
import org.jf.dexlib2.builder.instruction.BuilderInstruction21c;
import org.jf.dexlib2.builder.instruction.BuilderInstruction22b;
import org.jf.dexlib2.builder.instruction.BuilderInstruction22x;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction11x;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction21s;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction23x;
import org.jf.dexlib2.immutable.reference.ImmutableTypeReference;
import org.objectweb.asm.Opcodes;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.dalvik.verify.ClassHierarchy;
import twinvm.regvm.dalvik.verify.LinkageChecks;
import twinvm.regvm.dalvik.verify.MethodHeader;
import twinvm.regvm.dalvik.verify.RegisterFlow;
import twinvm.regvm.dalvik.verify.TypeMismatchException;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.translator.ClassLookup;
import twinvm.translator.SourceMethod;
import twinvm.translator.desugar.UnsupportedFeatureException;

/**
 * Makes a translated method pass ART's verifier. The JVM's verifier reads types from stack map frames and knows no narrow
 * types; ART's infers both, and sometimes loses one. Only there is a conversion added.
 */
public final class VerifierRepairs {
    private static final int MAX_REPAIRS = 500;
    private static final int MAX_BYTE_REGISTER = 255;
    private static final int MAX_NIBBLE_REGISTER = 15;

    private VerifierRepairs() {}

    /** A {@link twinvm.translator.dexfile.CodeChecker}. */
    public static MethodImplementation repairCode(
            SourceMethod method, MethodImplementation original, ClassLookup classes) {
        boolean isStatic = (method.node().access & Opcodes.ACC_STATIC) != 0;
        MethodHeader header = new MethodHeader(method.owner(), method.node().name, method.node().desc, isStatic);
        ClassHierarchy hierarchy = new ClassHierarchy(classes::findClass);
        MethodImplementation code = original;
        // The limit is for one register that a call passes as two unrelated array types: it is cast back and forth.
        for (int repairCount = 0; ; repairCount++) {
            DalvikCode decoded = new DalvikCode(code);
            try {
                boolean isPaired =
                        RegisterFlow.verify(header, decoded, hierarchy).getMonitorImbalance() == null;
                return isPaired ? code : CodeEditor.replaceInstructions(code, retargetMonitors(decoded));
            } catch (InvalidCodeException e) {
                Map<Integer, Instruction> foldedTests = foldTypeTestsOfNull(header, decoded);
                if (!foldedTests.isEmpty()) {
                    code = CodeEditor.replaceInstructions(code, foldedTests);
                } else if (e instanceof TypeMismatchException mismatch
                        && repairCount < MAX_REPAIRS
                        && isRepairable(mismatch, new LinkageChecks(method.owner(), hierarchy))) {
                    code = insertConversion(code, decoded, mismatch);
                } else {
                    throw newRejectionException(e);
                }
            }
        }
    }

    private static UnsupportedFeatureException newRejectionException(InvalidCodeException cause) {
        return new UnsupportedFeatureException("ART's verifier would reject " + cause.getMessage());
    }

    private static boolean isRepairable(TypeMismatchException mismatch, LinkageChecks checks) {
        return mismatch.getRegister() <= MAX_BYTE_REGISTER
                && checks.checkClassAccess(mismatch.getExpectedType()) == null;
    }

    /** After {@code instance-of} on a constant 0, ART gives the register the tested type, and it no longer is an int. */
    private static Map<Integer, Instruction> foldTypeTestsOfNull(MethodHeader header, DalvikCode code) {
        RegisterFlow flow;
        try {
            flow = RegisterFlow.ofTrusted(header, code);
        } catch (InvalidCodeException e) {
            throw newRejectionException(e);
        }
        Map<Integer, Instruction> replacements = new HashMap<>();
        for (int index = 0; index < code.size(); index++) {
            DalvikInstruction test = code.get(index);
            if (test.opcode() == Opcode.INSTANCE_OF && flow.holdsZero(index, test.sources()[0])) {
                replacements.put(index, new ImmutableInstruction21s(Opcode.CONST_16, test.destination(), 0));
            }
        }
        return replacements;
    }

    private static MethodImplementation insertConversion(
            MethodImplementation code, DalvikCode decoded, TypeMismatchException mismatch) {
        int index = decoded.getIndexAt(mismatch.getOffset());
        int register = mismatch.getRegister();
        String type = mismatch.getExpectedType();
        if (type.charAt(0) == '[') {
            return CodeEditor.insertInstruction(
                    code,
                    index,
                    new BuilderInstruction21c(Opcode.CHECK_CAST, register, new ImmutableTypeReference(type)));
        } else if (decoded.get(index).accessesElement()) {
            // The array is null, so the store throws whatever its width.
            int[] operands = decoded.get(index).sources();
            return CodeEditor.replaceInstructions(
                    code, Map.of(index, new ImmutableInstruction23x(Opcode.APUT, register, operands[1], operands[2])));
        } else if (type.equals("Z")) {
            return CodeEditor.insertInstruction(
                    code, index, new BuilderInstruction22b(Opcode.AND_INT_LIT8, register, register, 1));
        } else if (register > MAX_NIBBLE_REGISTER) {
            // At a return v0 is dead. The next repair narrows the value there.
            MethodImplementation returningV0 =
                    CodeEditor.replaceInstructions(code, Map.of(index, new ImmutableInstruction11x(Opcode.RETURN, 0)));
            return CodeEditor.insertInstruction(
                    returningV0, index, new BuilderInstruction22x(Opcode.MOVE_FROM16, 0, register));
        }
        Opcode narrowing = switch (type) {
            case "B" -> Opcode.INT_TO_BYTE;
            case "C" -> Opcode.INT_TO_CHAR;
            default -> Opcode.INT_TO_SHORT;
        };
        return CodeEditor.insertInstruction(code, index, new BuilderInstruction12x(narrowing, register, register));
    }

    /**
     * ART follows the copies of a locked register, but of those made earlier only the last. javac copies the object twice
     * before it locks it, so unallocated code locks the source of the last copy instead, which holds the same object.
     */
    private static Map<Integer, Instruction> retargetMonitors(DalvikCode code) {
        Map<Integer, Instruction> replacements = new HashMap<>();
        for (int index = 2; index < code.size(); index++) {
            DalvikInstruction enter = code.get(index);
            DalvikInstruction save = code.get(index - 1);
            DalvikInstruction duplicate = code.get(index - 2);
            if (enter.opcode() == Opcode.MONITOR_ENTER
                    && save.isMove()
                    && duplicate.isMove()
                    && duplicate.sources()[0] == enter.sources()[0]
                    && duplicate.destination() == save.sources()[0]
                    && duplicate.destination() <= MAX_BYTE_REGISTER
                    && !isJumpTarget(code, index - 1, index)) {
                replacements.put(index, new ImmutableInstruction11x(Opcode.MONITOR_ENTER, duplicate.destination()));
            }
        }
        return replacements;
    }

    /** Whether a branch or a handler leads to an instruction from {@code first} to {@code last}. */
    private static boolean isJumpTarget(DalvikCode code, int first, int last) {
        return IntStream.concat(
                        IntStream.range(0, code.size())
                                .flatMap(index -> IntStream.of(code.getTargets(code.get(index)))),
                        code.getCatches().stream().mapToInt(CatchEntry::handler))
                .anyMatch(target -> target >= first && target <= last);
    }
}
