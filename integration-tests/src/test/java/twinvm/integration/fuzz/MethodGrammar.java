package twinvm.integration.fuzz;

import java.util.List;
import java.util.Map;

/**
 * The forms that generated code takes. {@code <I>} is any int expression, and likewise Z, J, F, D, R (an int array), O
 * (a cell) and S (statements); {@code <i>} is an int variable, and so on; {@code <k>} is an int literal, and {@code <u>}
 * an int variable that is the same throughout the form. A form that is listed twice is chosen twice as often.
 */
final class MethodGrammar {
    static final List<String> INT_LITERALS = parseProductions("""
            0 | 0 | 1 | 1 | -1 | 2 | 3 | 7 | 8 | -8 | -9 | 16 | 31 | 32 | 33 | 63 | 64 | 127 | 128 | -128 | -129 | 255
            32767 | 32768 | -32768 | -32769 | 65535 | 65536 | 0x3f800000 | 0x7fffffff | 0x80000000 | 0x12345678
            """);

    static final Map<NodeType, List<String>> LITERALS = Map.of(
            NodeType.BOOLEAN, parseProductions("true | false"),
            NodeType.INT, INT_LITERALS,
            NodeType.LONG, parseProductions("""
                    0L | 1L | -1L | 2L | 64L | 32767L | -32769L | 0x7fffffffL | 0x80000000L | 0xffffffffL | 0x100000000L
                    0x3ff0000000000000L | 0x7fffffffffffffffL | 0x8000000000000000L | 0x123456789abcdefL
                    """),
            NodeType.FLOAT,
                    parseProductions(
                            "0f | -0f | 1f | -1f | 2f | 0.1f | 3e38f | 1e-45f | Float.NaN | Float.NEGATIVE_INFINITY"),
            NodeType.DOUBLE,
                    parseProductions(
                            "0d | -0d | 1d | -1d | 2d | 0.1 | 1e308 | 5e-324 | Double.NaN | Double.POSITIVE_INFINITY"),
            NodeType.ARRAY, parseProductions("p | q"),
            NodeType.CELL, parseProductions("x | y | sharedCell"));

    static final Map<NodeType, List<String>> EXPRESSIONS = Map.of(
            NodeType.BOOLEAN, parseProductions("""
                    <I> < <I> | <I> <= <I> | <I> == <I> | <I> != <I> | <I> > 0 | <I> >= 0 | 0 > <I> | <I> == 0
                    (<I> & 1) == 0 | (<I> & 2) != 0 | <i> < <k> | <i> == <k> | <J> < <J> | <J> == <J> | <J> >= 0
                    <F> < <F> | <F> >= <F> | <D> > <D> | <D> <= <D> | <D> != <D> | !<Z> | <Z> && <Z> | <Z> || <Z>
                    <Z> ^ <Z> | <Z> ? <Z> : <Z> | <z> = <Z> | <O> == <O> | <O> != null | <R> != <R>
                    <u> == 0 || <u> == 3 || <u> == 4 || <u> == <k> | <u> != 1 && <u> != 2 && <u> != <k> && <u> != 5
                    <u> >= <k> && <u> < <k> | <u> > 2 || <u> < 4 && <Z> | <u> - <i> > 0 | <u> + 1 > <u> | <i> <= <i>
                    <i> > 3 | <i> >= 1 | <i> < 1 | <i> > -1 | <i> != 3 | (<I> & <k>) > <k> | (<I> >>> <k>) <= <k>
                    (byte) <I> < <k> | (char) <I> >= <k> | own < <i> | peer == this | isOdd(<I>) | flags[<I> & 3]
                    <z> == <Z> | <z> & <Z> | <J> != 0 | <F> == <F> | !(<D> < <D>) | Long.compare(<J>, <J>) < 0
                    (Object) <O> instanceof Twin | (Object) <O> instanceof Cell
                    """),
            NodeType.INT, parseProductions("""
                    <I> + <I> | <I> + <I> | <I> - <I> | <I> * <I> | <I> & <I> | <I>|<I> | <I> ^ <I> | <I> << <I>
                    <I> >> <I> | <I> >>> <I> | <I> / (<I>|1) | <I> % (<I>|1) | <I> + <k> | <I> - <k> | <k> - <I>
                    <I> * <k> | <I> & <k> | <I> << <k> | <I> >>> <k> | <I> / -1 | <I> % 8 | <I> / 4 | -<I> | ~<I>
                    (int) (byte) <I> | (int) (char) <I> | (int) (short) <I> | (int) <J> | (int) <F> | (int) <D>
                    <Z> ? <I> : <I> | <Z> ? 1 : 0 | <i>++ | --<i> | <i> = <I> | <i> += <I> | <R>[<I> & 7] | <r>[2]
                    <r>[1]++ | <R>.length | <O>.i | <o>.i | <o>.i | <o>.i++ | <o>.v | <o>.fixed | (int) <o>.b | sharedInt
                    own | own | own++ | peer.own | peer.own | peer.peer.own | total | total | seen | (int) small | bump()
                    row[2] | row[<u> & 7] + row[<u> + 1 & 7] | table[1] | peer.row[2] | row.length | <r>[<i>++ & 7]
                    grid[<I> & 3][2] | cells[<I> & 3].i | (int) shorts[<I> & 3] | (int) lowByte(<I>) | <I> & 255
                    <u> + <i> - <u> | <u> - <u> | <u> + <k> - <k> | (<I> & <k>) & <k> | <I> ^ <k> | <I>|<k> | <I> >> <k>
                    <I> << (<I> & 31) | <I> << (<I> & 15) | <u> < 0 ? -<u> : <u> | Math.max(<I>, <I>)
                    text.append(<I>).append('x').length() | (int) "abcd".charAt(<I> & 3)
                    <O>.get() | <O>.step(<I>) | note(<I>) | disturb(<O>, <R>) | (int) bytes[<I> & 3]
                    (int) chars[<I> & 3] | switch (<I> & 3) { case 0 -> <I>; case 2 -> <I>; default -> <I>; }
                    """),
            NodeType.LONG, parseProductions("""
                    <J> + <J> | <J> - <J> | <J> * <J> | <J> & <J> | <J>|<J> | <J> ^ <J> | <J> << <I> | <J> >> <I>
                    <J> >>> <k> | <J> / (<J>|1) | <J> % (<J>|1) | -<J> | ~<J> | (long) <I> | (long) <F> | (long) <D>
                    <Z> ? <J> : <J> | <j>++ | <j> = <J> | <O>.j | <o>.j += <J> | sharedLong | longs[<I> & 3]
                    wide | peer.wide | <J> << (<I> & 63) | <J> >> (<I> & 31) | <J> + <k> - <k> | <I> & 0xffffffffL
                    longs[1] = <J> | mix(<I>, <J>, <D>, <I>, <J>, <F>) | mix(<i>, <j>, <d>, <i>, <j>, <f>)
                    """),
            NodeType.FLOAT, parseProductions("""
                    <F> + <F> | <F> - <F> | <F> * <F> | <F> / <F> | <F> % <F> | -<F> | (float) <I> | (float) <J>
                    (float) <D> | <Z> ? <F> : <F> | <f>++ | <O>.f
                    """),
            NodeType.DOUBLE, parseProductions("""
                    <D> + <D> | <D> - <D> | <D> * <D> | <D> / <D> | <D> % <D> | -<D> | (double) <I> | (double) <J>
                    (double) <F> | <Z> ? <D> : <D> | <d> = <D> | <O>.d | doubles[<I> & 3] | doubles[2] *= <D>
                    """),
            NodeType.ARRAY, parseProductions("""
                    <Z> ? <R> : <R> | <r> = <R> | row | peer.row | table | grid[<I> & 3] | new int[8]
                     new int[] {1, 2, 3, <k>, 5, 6, <k>, 0}
                    new int[] {<I>, <i>, 0, <k>, <i>, <i>, 1, <I>}
                    """),
            NodeType.CELL, parseProductions("""
                    <Z> ? <O> : <O> | <o> = <O> | <O>.next | new Cell(<I>) | new Cell(<i>) | (Cell) new Twin(<I>)
                    (Cell) (Object) <O>
                    """));

    /** Int expressions that may throw. */
    static final List<String> THROWING_EXPRESSIONS = parseProductions("""
            <I> / <I> | <I> % (<I> & 1) | (int) (<J> / (<J> & 1)) | <R>[<I> & 15] | <r>[<i>] | risk(<I>) | risk(<i>)
            row[<u> % 9] + row[<u> % 9 + 1] | (<z> ? peer : null).own | (((Object[]) cells)[1] = <z> ? <O> : "").hashCode() & 0
            ((Twin) <O>).i | (<z> ? <O> : null).i | (<z> ? null : <R>).length | new int[<I> % 4].length
            """);

    static final List<String> SIMPLE_STATEMENTS = parseProductions("""
            <i> = <I>; | <i> = <I>; | <i> += <I>; | <i> = <k>; | <i> = <i>; | <i>++; | <i> += <k>; | <z> = <Z>;
            <j> = <J>; | <j> ^= <J>; | <j> = <j>; | <f> = <F>; | <d> = <D>; | <d> += <D>; | <r> = <R>; | <o> = <O>;
            <o> = new Cell(<I>); | <O>.i = <I>; | <o>.i += <I>; | <O>.j = <J>; | <o>.f = <F>; | <o>.d = <D>;
            <o>.b = (byte) <I>; | <o>.v = <I>; | <o>.next = <O>; | <o>.set(<I>); | <R>[<I> & 7] = <I>; | <r>[2] += <I>;
            longs[<I> & 3] = <J>; | doubles[<I> & 3] = <D>; | bytes[<I> & 3] += <I>; | chars[<I> & 3] = (char) <I>;
            own = <I>; | own += <I>; | peer.own = <I>; | total = <I>; | total++; | wide += <J>; | small = (byte) <I>;
            seen = <I>; | row = <R>; | row[2] = <I>; | table[<I> & 7] += <I>; | peer = peer.peer; | bump(); | <i> += own;
            grid[<I> & 3] = <R>; | cells[<I> & 3] = <O>; | flags[<I> & 3] = <Z>; | shorts[<I> & 3] = (short) <I>;
            bytes[1] = (byte) (<I> & <k>); | row[<u> & 3] = row[(<u> & 3) + 1]; | <r>[<i>++ & 7] = <i>;
            sharedInt = <I>; | sharedLong += <J>; | sharedCell = <O>; | note(<I>); | disturb(<O>, <R>);
            { int t = i0; i0 = i1; i1 = t; } | { long t = j0; j0 = j1; j1 = t; }
            { int t = i0; i0 = i1; i1 = i2; i2 = t; }
            <i> = <i> * switch (a) { default -> { try { yield risk(<i>++); } catch (Oops e) { yield <i>; } } };
            h = h * 31 + <I>; | h = h * 31 + <J>; | if (<Z> && <Z>) return h + <J>;
            """);

    /** Only for the inside of a try. */
    static final List<String> THROWING_STATEMENTS =
            parseProductions("if (<Z>) throw new Oops(); | <R>[<I> & 8] = <I>; | risk(<I>);");

    /** {@code #} is the depth of nesting, which keeps names apart. */
    static final List<String> COMPOUND_STATEMENTS = parseProductions("""
            if (<Z>) {<S>} | if (<Z>) {<S>} else {<S>} | if (<Z>) {<S>} else {<S>} | synchronized (<O>) {<S>}
            if (<u> == 3) {<S>} else if (<u> == 4) {<S>} else if (<u> == <k>) {<S>} else if (<u> == 0) {<S>}
            if (<u> > <k>) { if (<u> >= <k>) {<S>} <S>} | if (<u> != <i>) {<S> if (<u> < <i>) {<S>} }
            { boolean both# = <Z> && <Z>; if (both#) {<S>} else {<S>} if (!both#) {<S>} }
            switch (<I> & 3) { case 0: <S> break; case 1: <S> case 2: <S> break; default: <S> }
            switch (<I> % 3) { case -2: case 2: <S> break; case -1: case 0: <S> }
            switch (<I>) { case 0x80000000: <S> break; case 3: <S> default: <S> break; case 65536: case 0: <S> }
            """);

    static final List<String> TRY_STATEMENTS = parseProductions("""
            try {<S>} catch (RuntimeException e#) {<S>} | try {<S>} catch (RuntimeException e#) { h++; }
            try {<S>} finally {<S>} | try {<S>} catch (ArithmeticException e#) {<S>} catch (RuntimeException e#) {<S>}
            try {<S>} catch (Oops|NullPointerException|IndexOutOfBoundsException e#) {<S>} finally {<S>}
            """);

    /** Nothing else writes a loop's counter, so every loop ends. */
    static final List<String> LOOPS = parseProductions("""
            loop#: for (int n# = 0; n# < 3; n#++) { <i> += n#; <S>}
            loop#: for (int n# = <I> & 3; n# > 0; n#--) {<S>}
            loop#: for (int n# = 0; n# < (<i> & 3); n#++) {<S> <r>[n#] += <i>; }
            loop#: for (int n# = 0; n# < row.length - 5; n#++) { own += row[n#] - row[n# + 1]; <S>}
            loop#: for (int n# = 0; n# < (own & 3); n#++) { <i> += total + table[1]; <S>}
            loop#: for (long n# = 0; n# < 2 && <Z>; n#++) {<S>}
            loop#: for (int n# : new int[] {<i>, <I>}) { <i> ^= n#; <S>}
            { int n# = 0; loop#: do {<S>} while (++n# < 3 && <Z>); }
            { int n# = 0; loop#: while (true) { if (n#++ > 1) break; <S>} }
            """);

    static final List<String> JUMPS = parseProductions("if (<Z>) break loop#; | if (<Z>) continue loop#;");

    /** How a variable {@code #} goes into the method's result. */
    static final Map<NodeType, String> DIGESTS = Map.of(
            NodeType.BOOLEAN, "(# ? 1 : 0)",
            NodeType.INT, "#",
            NodeType.LONG, "#",
            NodeType.FLOAT, "Float.floatToIntBits(#)",
            NodeType.DOUBLE, "Double.doubleToLongBits(#)",
            NodeType.ARRAY, "#[2]",
            NodeType.CELL, "#.i + #.j");

    private MethodGrammar() {}

    private static List<String> parseProductions(String text) {
        return List.of(text.strip().split(" \\| |\n"));
    }
}
