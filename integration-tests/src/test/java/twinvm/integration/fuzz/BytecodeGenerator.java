package twinvm.integration.fuzz;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Makes random bytecode that javac would never write, though other compilers may: jumps into the middle of loops,
 * values on the operand stack across jumps, every shuffle, and handlers whose ranges overlap.
 *
 * <p>Each block starts and ends with the same types on the stack, so any block may jump to any other. Each also decrements a fuel counter, so the method terminates.
 */
final class BytecodeGenerator implements Opcodes {
    // The parameters of a Batch's methods, and then the other locals.
    private static final int INT_PARAMETER = 1;
    private static final int LONG_PARAMETER = 2;
    private static final int ARRAY = 6;
    private static final int CELL = 8;
    private static final int FUEL = 10;
    private static final int INTS = 11;
    private static final int LONGS = 15;

    /** An opcode, the stack's top before it, and its top after it. A small letter is an int, and a capital a long. */
    private record StackEffect(int opcode, String before, String after) {}

    private static final List<StackEffect> STACK_EFFECTS = Stream.of(
                    createEffects("ii>i", IADD, ISUB, IMUL, IXOR, IAND, ISHL, IUSHR, IDIV),
                    createEffects("JJ>J", LADD, LSUB, LMUL, LXOR),
                    createEffects("Ji>J", LSHL, LSHR),
                    createEffects("JJ>i", LCMP),
                    createEffects("i>i", INEG, I2B, I2C, IALOAD, INVOKESTATIC),
                    createEffects("i>J", I2L),
                    createEffects("J>i", L2I),
                    createEffects(">i", ILOAD, ILOAD, ILOAD, BIPUSH, GETFIELD),
                    createEffects(">J", LLOAD, LLOAD, LCONST_1),
                    createEffects("i>", ISTORE, ISTORE, POP, PUTFIELD, IASTORE),
                    createEffects("J>", LSTORE, LSTORE, POP2),
                    createEffects(">", IINC),
                    createEffects("i>ii", DUP),
                    createEffects("ii>ii", SWAP),
                    createEffects("ii>iii", DUP_X1),
                    createEffects("iii>iiii", DUP_X2),
                    createEffects("Ji>iJi", DUP_X2),
                    createEffects("ii>iiii", DUP2),
                    createEffects("J>JJ", DUP2),
                    createEffects("iJ>JiJ", DUP2_X1),
                    createEffects("iii>iiiii", DUP2_X1),
                    createEffects("JJ>JJJ", DUP2_X2),
                    createEffects("Jii>iiJii", DUP2_X2),
                    createEffects("iiJ>JiiJ", DUP2_X2))
            .flatMap(List::stream)
            .toList();

    private final SplittableRandom random;
    private final InstructionAdapter code;
    private final Label[] blocks;
    private final Label exit = new Label();
    private final String blockStackTypes;
    private String stack = "";

    private BytecodeGenerator(long seed, MethodVisitor target) {
        random = new SplittableRandom(seed);
        code = new InstructionAdapter(target);
        blocks = Stream.generate(Label::new).limit(3 + random.nextInt(7)).toArray(Label[]::new);
        blockStackTypes = List.of("", "", "i", "J", "iJi").get(random.nextInt(5));
    }

    static void write(long seed, MethodVisitor target) {
        new BytecodeGenerator(seed, target).write();
    }

    private static List<StackEffect> createEffects(String signature, int... opcodes) {
        String[] sides = signature.split(">", -1);
        return IntStream.of(opcodes)
                .mapToObj(opcode -> new StackEffect(opcode, sides[0], sides[1]))
                .toList();
    }

    private void write() {
        List<Label> handlers =
                Stream.generate(Label::new).limit(random.nextInt(4)).toList();
        for (Label handler : handlers) {
            int start = random.nextInt(blocks.length - 1);
            Label end = blocks[start + 1 + random.nextInt(blocks.length - 1 - start)];
            code.visitTryCatchBlock(blocks[start], end, handler, random.nextBoolean() ? null : "Support$Oops");
        }
        writeEntry();
        for (Label block : blocks) {
            writeBlock(block);
        }
        code.goTo(chooseBlock());
        for (Label handler : handlers) {
            code.mark(handler);
            code.pop();
            stack = "";
            adjustStack(blockStackTypes);
            code.goTo(chooseBlock());
        }
        writeExit();
    }

    private void writeEntry() {
        code.iconst(30);
        code.visitVarInsn(ISTORE, FUEL);
        for (int i = 0; i < LONGS - INTS; i++) {
            code.visitVarInsn(ILOAD, INT_PARAMETER);
            code.iconst(random.nextInt(3) * i);
            code.visitInsn(i == 0 ? POP : random.nextBoolean() ? IADD : IAND);
            code.visitVarInsn(ISTORE, INTS + i);
        }
        code.visitVarInsn(LLOAD, LONG_PARAMETER);
        code.visitVarInsn(LSTORE, LONGS);
        code.lconst(1);
        code.visitVarInsn(LSTORE, LONGS + 2);
        adjustStack(blockStackTypes);
        code.visitVarInsn(ILOAD, INT_PARAMETER);
        code.iflt(chooseBlock());
    }

    private void writeBlock(Label block) {
        code.mark(block);
        code.iinc(FUEL, -1);
        code.visitVarInsn(ILOAD, FUEL);
        code.iflt(exit);
        for (int count = random.nextInt(14); count > 0; count--) {
            List<StackEffect> possible = STACK_EFFECTS.stream()
                    .filter(effect -> stack.endsWith(effect.before))
                    .toList();
            StackEffect effect = possible.get(random.nextInt(possible.size()));
            emitInstruction(effect.opcode);
            stack = stack.substring(0, stack.length() - effect.before.length()) + effect.after;
        }
        adjustStack(blockStackTypes + "i");
        stack = blockStackTypes;
        switch (random.nextInt(6)) {
            case 0 -> code.pop();
            case 1 -> code.tableswitch(-1, 1, chooseBlock(), chooseBlock(), chooseBlock(), chooseBlock());
            default -> code.visitJumpInsn(IFEQ + random.nextInt(6), chooseBlock());
        }
    }

    private void writeExit() {
        code.mark(exit);
        adjustStack("");
        code.visitVarInsn(LLOAD, LONGS);
        code.visitVarInsn(LLOAD, LONGS + 2);
        code.visitInsn(LSUB);
        for (int local = INTS; local < LONGS; local++) {
            code.lconst(31);
            code.visitInsn(LMUL);
            code.visitVarInsn(ILOAD, local);
            code.visitInsn(I2L);
            code.visitInsn(LADD);
        }
        code.visitInsn(LRETURN);
    }

    private void adjustStack(String expectedTypes) {
        while (!expectedTypes.startsWith(stack)) {
            emitInstruction(stack.endsWith("i") ? ISTORE : LSTORE);
            stack = stack.substring(0, stack.length() - 1);
        }
        expectedTypes.substring(stack.length()).chars().forEach(type -> emitInstruction(type == 'i' ? ILOAD : LLOAD));
        stack = expectedTypes;
    }

    /** Supplies any operands besides those that the opcode's step names. */
    private void emitInstruction(int opcode) {
        switch (opcode) {
            case ILOAD, ISTORE -> code.visitVarInsn(opcode, random.nextInt(INTS, LONGS));
            case LLOAD, LSTORE -> code.visitVarInsn(opcode, LONGS + 2 * random.nextInt(2));
            case IINC -> code.iinc(random.nextInt(INTS, LONGS), random.nextInt(-200, 200));
            case BIPUSH -> code.iconst(random.nextInt(-2, 9));
            case INVOKESTATIC -> code.invokestatic("Support", random.nextInt(4) == 0 ? "risk" : "note", "(I)I", false);
            case GETFIELD, PUTFIELD -> {
                code.visitVarInsn(ALOAD, CELL + random.nextInt(2));
                code.visitInsn(opcode == PUTFIELD ? SWAP : NOP);
                code.visitFieldInsn(opcode, "Support$Cell", "i", "I");
            }
            case IALOAD, IASTORE -> {
                code.visitVarInsn(ALOAD, ARRAY + random.nextInt(2));
                code.swap();
                code.iconst(7);
                code.visitInsn(opcode == IALOAD ? IAND : SWAP);
                code.visitInsn(opcode);
            }
            default -> code.visitInsn(opcode);
        }
    }

    private Label chooseBlock() {
        return blocks[random.nextInt(blocks.length)];
    }
}
