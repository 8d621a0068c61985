package twinvm.workbench.machines.bytecoded;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.bytecoded.ByteCodedAssembler;
import twinvm.regvm.bytecoded.ByteCodedInstruction;
import twinvm.regvm.bytecoded.ByteCodedInstructionSet;
import twinvm.regvm.bytecoded.ByteCodedMethod;
import twinvm.regvm.bytecoded.ByteCodedOpcode;
import twinvm.regvm.bytecoded.ByteCodedReader;
import twinvm.regvm.bytecoded.ByteCodedVerifier;
import twinvm.regvm.bytecoded.OperandField;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.runtime.linking.InvokeKind;
import twinvm.translator.SourceMethod;
import twinvm.translator.TranslationException;
import twinvm.translator.backend.mir.AssemblyCode;
import twinvm.translator.backend.mir.AssemblyInstruction;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.Symbol;

/** Passes the translator's output to the assembler, and reads the resulting bytes back. */
final class AssemblyAdapter {
    private AssemblyAdapter() {}

    /** With {@code verify}, throws a {@link TranslationException} unless the code passes the machine's verifier. */
    static ByteCodedMethod assemble(
            ByteCodedInstructionSet set, SourceMethod source, AssemblyCode translated, boolean verify) {
        List<ByteCodedInstruction> instructions = new ArrayList<>();
        for (AssemblyInstruction instruction : translated.getInstructions()) {
            ByteCodedOpcode opcode = set.getRow(instruction.mnemonic());
            SymbolicReference reference =
                    opcode.hasField(OperandField.POOL_INDEX) ? toReference(instruction.source()) : null;
            instructions.add(new ByteCodedInstruction(
                    opcode,
                    instruction.registers(),
                    instruction.literal(),
                    reference,
                    instruction.targets(),
                    instruction.table()));
        }
        List<CatchEntry> catches = new ArrayList<>();
        for (AssemblyCode.ExceptionTableEntry entry : translated.getExceptionTable()) {
            catches.add(new CatchEntry(entry.start(), entry.end(), entry.type(), entry.handler()));
        }
        try {
            ByteCodedMethod code = ByteCodedReader.read(
                    set,
                    ByteCodedAssembler.assemble(
                            translated.getRegisterCount()
                                    + set.getFrameDisplay().getAccumulatorWidth(),
                            instructions,
                            catches));
            if (verify) {
                ByteCodedVerifier.verify(code, source.node().desc, (source.node().access & Opcodes.ACC_STATIC) != 0);
            }
            return code;
        } catch (InvalidCodeException e) {
            throw new TranslationException(source, e);
        }
    }

    private static SymbolicReference toReference(SsaInstruction instruction) {
        return switch (requireNonNull(instruction.symbol)) {
            case Symbol.TypeRef type -> toTypeReference(instruction.op, toInternalName(type.descriptor()));
            case Symbol.FieldRef field ->
                new SymbolicReference.Field(
                        toInternalName(field.owner()),
                        field.name(),
                        field.type(),
                        field.isStatic(),
                        instruction.op == Op.FIELD_STORE);
            case Symbol.MethodRef method ->
                new SymbolicReference.Method(
                        toInvokeKind(instruction.getCallKind()),
                        toInternalName(method.owner()),
                        method.name(),
                        method.descriptor());
            case Symbol.StringConstant text -> new SymbolicReference.StringConstant(text.value());
            case Symbol.MethodTypeConstant type ->
                new SymbolicReference.ComputedConstant(Type.getMethodType(type.descriptor()));
            case Symbol.MethodHandleConstant constant -> new SymbolicReference.ComputedConstant(constant.handle());
            case Symbol.DynamicConstant dynamic -> new SymbolicReference.ComputedConstant(dynamic.constant());
            case Symbol.CallSite site ->
                new SymbolicReference.DynamicCallSite(
                        site.id(), site.name(), site.descriptor(), site.bootstrap(), site.arguments());
        };
    }

    private static SymbolicReference toTypeReference(Op op, String name) {
        return switch (op) {
            case POOL_CONSTANT -> new SymbolicReference.ClassConstant(name);
            case NEW -> new SymbolicReference.InstanceType(name);
            case NEW_ARRAY -> new SymbolicReference.ArrayType(name);
            default -> new SymbolicReference.ClassReference(name);
        };
    }

    private static InvokeKind toInvokeKind(CallKind callKind) {
        return switch (callKind) {
            case STATIC, DYNAMIC -> InvokeKind.STATIC;
            case DIRECT, SUPER -> InvokeKind.SPECIAL;
            case VIRTUAL, POLYMORPHIC -> InvokeKind.VIRTUAL;
            case INTERFACE -> InvokeKind.INTERFACE;
        };
    }

    private static String toInternalName(String descriptor) {
        return Type.getType(descriptor).getInternalName();
    }
}
