package twinvm.regvm.dalvik.code;

import twinvm.dispatch.isa.InstructionFormat;

/**
 * The encodings of Dalvik instructions. A name is the number of 16-bit code units, the number of registers ({@code r}
 * for a range), and the kind of any other operand: {@code x} none, {@code t} a branch target, {@code c} a constant pool
 * index, and otherwise a literal. A layout lists the code units, each from its high bits down; a letter is four bits.
 */
final class DalvikFormat {
    static final InstructionFormat F10X = new InstructionFormat("10x", "00|op", 2);
    static final InstructionFormat F12X = new InstructionFormat("12x", "B|A|op", 2);
    static final InstructionFormat F11N = new InstructionFormat("11n", "B|A|op", 2);
    static final InstructionFormat F11X = new InstructionFormat("11x", "AA|op", 2);
    static final InstructionFormat F10T = new InstructionFormat("10t", "AA|op", 2);
    static final InstructionFormat F20T = new InstructionFormat("20t", "00|op AAAA", 4);
    static final InstructionFormat F22X = new InstructionFormat("22x", "AA|op BBBB", 4);
    static final InstructionFormat F21T = new InstructionFormat("21t", "AA|op BBBB", 4);
    static final InstructionFormat F21S = new InstructionFormat("21s", "AA|op BBBB", 4);
    static final InstructionFormat F21H = new InstructionFormat("21h", "AA|op BBBB", 4);
    static final InstructionFormat F21C = new InstructionFormat("21c", "AA|op BBBB", 4);
    static final InstructionFormat F23X = new InstructionFormat("23x", "AA|op CC|BB", 4);
    static final InstructionFormat F22B = new InstructionFormat("22b", "AA|op CC|BB", 4);
    static final InstructionFormat F22T = new InstructionFormat("22t", "B|A|op CCCC", 4);
    static final InstructionFormat F22S = new InstructionFormat("22s", "B|A|op CCCC", 4);
    static final InstructionFormat F22C = new InstructionFormat("22c", "B|A|op CCCC", 4);
    static final InstructionFormat F30T = new InstructionFormat("30t", "00|op AAAA AAAA", 6);
    static final InstructionFormat F32X = new InstructionFormat("32x", "00|op AAAA BBBB", 6);
    static final InstructionFormat F31I = new InstructionFormat("31i", "AA|op BBBB BBBB", 6);
    static final InstructionFormat F31T = new InstructionFormat("31t", "AA|op BBBB BBBB", 6);
    static final InstructionFormat F31C = new InstructionFormat("31c", "AA|op BBBB BBBB", 6);
    static final InstructionFormat F35C = new InstructionFormat("35c", "A|G|op BBBB F|E|D|C", 6);
    static final InstructionFormat F3RC = new InstructionFormat("3rc", "AA|op BBBB CCCC", 6);
    static final InstructionFormat F45CC = new InstructionFormat("45cc", "A|G|op BBBB F|E|D|C HHHH", 8);
    static final InstructionFormat F4RCC = new InstructionFormat("4rcc", "AA|op BBBB CCCC HHHH", 8);
    static final InstructionFormat F51L = new InstructionFormat("51l", "AA|op BBBB BBBB BBBB BBBB", 10);

    private DalvikFormat() {}
}
