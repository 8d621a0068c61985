package twinvm.dispatch.interpreter;

import static twinvm.dispatch.isa.StandardSource.LITERAL;
import static twinvm.dispatch.isa.StandardSource.SLOT;
import static twinvm.dispatch.operations.Operation.*;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import twinvm.dispatch.codegen.LoopAssembler;
import twinvm.dispatch.isa.CallingConvention;
import twinvm.dispatch.isa.CaseContext;
import twinvm.dispatch.isa.CodeBuilder;
import twinvm.dispatch.isa.CodeListing;
import twinvm.dispatch.isa.FrameDisplay;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionBuilder;
import twinvm.dispatch.isa.InstructionFormat;
import twinvm.dispatch.isa.InstructionOperands;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.dispatch.isa.NamedResultConvention;
import twinvm.dispatch.isa.OperandSource;
import twinvm.dispatch.isa.RegisterConvention;
import twinvm.dispatch.isa.ResultSink;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.InvokeKind;
import twinvm.runtime.threads.SourcePosition;

/**
 * Instruction sets that exist only here, and are built from the public types of {@code isa} alone. An instruction is a
 * line of text: a mnemonic, operand words, {@code @n} for a jump target, and {@code rn} for a call's result register.
 */
public final class ToyMachine extends InstructionSet {
    static final String CLASS_NAME = "Toy";

    private static final int REGISTER_COUNT = 4;

    private static final InstructionFormat TEXT =
            new InstructionFormat("text", "op operand ...", InstructionFormat.VARIABLE_SIZE);

    private final String superinstructions;

    private ToyMachine(CallingConvention convention, String superinstructions) {
        super("Toy", convention, new FrameDisplay(List.of("registers"), "r"));
        this.superinstructions = superinstructions;
        row(0, "call", TEXT, "call the current method", call(CALL_STATIC));
        row(1, "goto", TEXT, "goto target", jump(JUMP_ALWAYS));
    }

    /** Most instructions read and write an accumulator, which also receives a call's result. */
    static ToyMachine newAccumulatorMachine() {
        Accumulator acc = new Accumulator();
        ToyMachine set = new ToyMachine(
                new AccumulatorConvention(), "0 100 move(slot):acc addInt(acc,literal):acc move(acc):store");
        set.row(2, "lda", TEXT, "acc = r", set.compute(acc, MOVE, SLOT));
        set.row(3, "sta", TEXT, "r = acc", set.store(MOVE, acc));
        set.row(4, "add", TEXT, "acc += r", set.compute(acc, ADD_INT, acc, SLOT));
        set.row(5, "addi", TEXT, "acc += literal", set.compute(acc, ADD_INT, acc, LITERAL));
        set.row(6, "jle", TEXT, "if (acc <= 0) goto target", set.jump(IS_NOT_POSITIVE, acc));
        set.row(7, "ret", TEXT, "return acc", set.returnResult(RETURN_VALUE, acc));
        return set;
    }

    /** Three-address instructions, and a call that names its result register. */
    static ToyMachine newThreeAddressMachine() {
        ToyMachine set =
                new ToyMachine(new NamedResultConvention(), "0 100 addInt(slot,literal):store callStatic():call");
        set.row(2, "const", TEXT, "a = literal", set.store(LOAD_CONSTANT, LITERAL));
        set.row(3, "add", TEXT, "a = b + c", set.store(ADD_INT, SLOT, SLOT));
        set.row(4, "addi", TEXT, "a = b + literal", set.store(ADD_INT, SLOT, LITERAL));
        set.row(5, "jle", TEXT, "if (a <= 0) goto target", set.jump(IS_NOT_POSITIVE, SLOT));
        set.row(6, "ret", TEXT, "return a", set.returnResult(RETURN_VALUE, SLOT));
        return set;
    }

    @Override
    public InputStream openCaseProfile() {
        return new ByteArrayInputStream(superinstructions.getBytes(StandardCharsets.UTF_8));
    }

    /** The machine on which every method has the code {@code program}. */
    MachineDescriptor createDescriptor(String program) {
        return new MachineDescriptor("toy", this, (method, builder) -> {
            List<String> lines = program.lines().toList();
            builder.startMethod(REGISTER_COUNT, lines.size(), new Metadata(lines));
            for (int index = 0; index < lines.size(); index++) {
                List<String> tokens = List.of(lines.get(index).split(" "));
                builder.startInstruction(findOpcode(tokens.getFirst()), index, 1);
                emitInstruction(builder, method, tokens);
            }
        });
    }

    private void emitInstruction(CodeBuilder builder, GuestMethod method, List<String> tokens) {
        Handler handler = findOpcode(tokens.getFirst()).getHandler();
        int[] operands = parseOperands(tokens, "");
        InstructionBuilder instruction = handler.isCall()
                ? builder.emitCall(
                                new SymbolicReference.Method(
                                        InvokeKind.STATIC, CLASS_NAME, method.getName(), method.getDescriptor()),
                                1)
                        .withArguments(operands)
                : builder.emit(handler, operands);
        IntStream.of(parseOperands(tokens, "@")).forEach(instruction::withTarget);
        IntStream.of(parseOperands(tokens, "r")).forEach(instruction::withResultSlot);
    }

    private static int[] parseOperands(List<String> tokens, String prefix) {
        return tokens.stream()
                .filter(token -> token.matches(prefix + "-?\\d+"))
                .mapToInt(token -> Integer.parseInt(token.substring(prefix.length())))
                .toArray();
    }

    private record Metadata(List<String> lines) implements MethodMetadata {
        @Override
        public BitSet getReferenceMap(int index) {
            return new BitSet();
        }

        @Override
        public List<SourcePosition> getSourcePositions(int index) {
            return List.of();
        }

        @Override
        public int getSlot(int cell) {
            return cell;
        }

        @Override
        public CodeListing disassemble() {
            return lines::get;
        }
    }

    /** The slot after the link, at which the loop's base points. */
    private static final class Accumulator implements OperandSource, ResultSink {
        @Override
        public String getName() {
            return "acc";
        }

        @Override
        public boolean isFrameRead() {
            return false;
        }

        @Override
        public boolean isFrameWrite() {
            return false;
        }

        @Override
        public int findSlot(InstructionOperands instruction, int index) {
            return findSlot(instruction);
        }

        @Override
        public int findSlot(InstructionOperands instruction) {
            return instruction.getStackTop();
        }

        @Override
        public void emitLoad(CaseContext context, int index, Type type) {
            loadAddress(context.code());
            context.code().loadSlot(type);
        }

        @Override
        public void emitStore(CaseContext context, Type type, Runnable emitResult, boolean endsCase) {
            loadAddress(context.code());
            emitResult.run();
            context.code().storeSlot(type);
        }

        private static void loadAddress(LoopAssembler code) {
            code.loadObject(LoopAssembler.STACK);
            code.loadInt(LoopAssembler.BASE);
        }

        @Override
        public String formatLoad(int index, String typeName) {
            return "accumulator";
        }

        @Override
        public String formatStore(String typeName, String expression) {
            return "accumulator = " + expression;
        }
    }

    private static final class AccumulatorConvention extends RegisterConvention {
        @Override
        public int getFramePointerLocal() {
            return LoopAssembler.FP;
        }

        @Override
        public int computeBase(int fp, int stackTop) {
            return fp + stackTop;
        }

        @Override
        public void emitCalleeEntry(LoopAssembler code, int callee, int calleeFp) {
            code.loadSum(calleeFp, 1);
            code.loadObject(callee);
            code.getField(GuestMethod.class, "linkSlot", "I");
            code.add(Type.INT_TYPE);
            code.storeInt(LoopAssembler.BASE);
        }

        @Override
        public void emitCalleeExit(LoopAssembler code, int resultSize) {
            code.loadInt(code.framePointer);
            code.storeInt(LoopAssembler.BASE);
        }
    }
}
