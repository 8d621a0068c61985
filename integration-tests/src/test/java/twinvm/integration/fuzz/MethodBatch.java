package twinvm.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.workbench.host.HostJava;

/** Many generated methods, compiled into one program that prints a line for each, and what HotSpot prints for it. */
record MethodBatch(List<SyntaxNode> bodies, Path classes, List<String> expected) {
    static final String MAIN = "Main";

    private static final int METHODS_IN_CLASS = 250;
    private static final String PARAMETERS = "int a, long b, double c, int[] p, int[] q, Cell x, Cell y";
    private static final Pattern VARIABLE = Pattern.compile("\\b[zijfdro]\\d+\\b");
    private static final Map<String, String> LOCAL_ARRAYS = new TreeMap<>(Map.of(
            "bytes", "byte[] bytes = {1, -2, 127, -128};",
            "chars", "char[] chars = {'a', 0, 65535, 300};",
            "shorts", "short[] shorts = {1, -300, (short) a, 32767};",
            "flags", "boolean[] flags = {true, false, a > 0, true};",
            "grid", "int[][] grid = {p, q, new int[8], p};",
            "cells", "Cell[] cells = {x, y, y, x};",
            "text", "StringBuilder text = new StringBuilder();",
            "longs", "long[] longs = {b, 1, -1, 1L << 40};",
            "doubles", "double[] doubles = {0.5, -0d, 1e100, 3};"));

    static MethodBatch compile(List<SyntaxNode> bodies, Path directory) throws IOException {
        Path classes = Files.createTempDirectory(directory, "classes");
        StringBuilder source = new StringBuilder();
        StringBuilder main = new StringBuilder();
        for (int first = 0; first < bodies.size(); first += METHODS_IN_CLASS) {
            int end = Math.min(first + METHODS_IN_CLASS, bodies.size());
            source.append(formatClass(bodies, first, end));
            main.append("new Part%d().print(%d, %d);\n".formatted(first, first, end));
        }
        source.append("public class Main { public static void main(String[] args) {\n" + main + "} }\n");
        try (InputStream support = MethodBatch.class.getResourceAsStream("Support.java")) {
            source.append(new String(support.readAllBytes(), StandardCharsets.UTF_8));
        }
        Path file = Files.writeString(directory.resolve(MAIN + ".java"), source);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-g", "-nowarn", "-proc:none", "-d", classes.toString(), file.toString());
        assertThat(status).as(errors::toString).isZero();
        return new MethodBatch(bodies, classes, runOnHost(classes));
    }

    /** A batch whose methods are {@link BytecodeGenerator}s, with consecutive seeds. */
    static MethodBatch fromRandomBytecode(long firstSeed, int count, Path directory) throws IOException {
        MethodBatch empty = compile(Collections.nCopies(count, SyntaxNode.ofBlock(List.of())), directory);
        for (int first = 0; first < count; first += METHODS_IN_CLASS) {
            Path file = empty.classes.resolve("Part" + first + ".class");
            ClassNode part = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(part, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            for (MethodNode method : part.methods) {
                if (method.name.matches("m\\d+")) {
                    method.instructions.clear();
                    BytecodeGenerator.write(firstSeed + Integer.parseInt(method.name.substring(1)), method);
                }
            }
            part.version = Opcodes.V1_5; // which needs no stack map frames
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            part.accept(writer);
            Files.write(file, writer.toByteArray());
        }
        return new MethodBatch(empty.bodies, empty.classes, runOnHost(empty.classes));
    }

    /**
     * The translator has more information about a class's own fields than about others', so the class declares some.
     */
    private static String formatClass(List<SyntaxNode> bodies, int first, int end) {
        StringBuilder methods = new StringBuilder();
        StringBuilder cases = new StringBuilder();
        for (int number = first; number < end; number++) {
            methods.append(formatMethod("m" + number, bodies.get(number)));
            cases.append("case %d: return m%d(a, b, c, p, q, x, y);\n".formatted(number, number));
        }
        return """
                class Part# extends Support {
                static int total;
                int own;
                long wide;
                byte small;
                volatile int seen;
                final int[] table = new int[8];
                int[] row;
                Part# peer;
                void reset(int[] p, boolean aliased) {
                    total = own = seen = table[1] = p[0];
                    row = aliased ? p : table;
                    peer = aliased ? this : new Part#();
                    peer.row = p;
                    peer.peer = this;
                }
                long digest() { return total + 3L * own + 5 * peer.own + 7 * wide + small + seen + row[2] + table[1]; }
                private int bump() { total++; row[2]++; return peer.own += 2; }
                long call(int number, %s) {
                switch (number) {
                %sdefault: throw new AssertionError();
                } }
                %s}
                """.replace("#", Integer.toString(first)).formatted(PARAMETERS, cases, methods);
    }

    /** Declares the variables that the body mentions, so that shrinking the body shrinks the method. */
    static String formatMethod(String name, SyntaxNode body) {
        String text = body.toString();
        StringBuilder method = new StringBuilder("long " + name + "(" + PARAMETERS + ") {\nlong h = 0; ");
        VARIABLE.matcher(text).results().map(MatchResult::group).distinct().forEach(variable -> {
            NodeType type = NodeType.fromLetter(variable.substring(0, 1));
            String value = type.initialiser.replace("#", variable.substring(1));
            method.append(type.javaType + " " + variable + " = " + value + "; ");
        });
        LOCAL_ARRAYS.forEach((array, declaration) -> method.append(text.contains(array) ? declaration : ""));
        return method + "\n" + text + "return h;\n}\n";
    }

    static List<String> runOnHost(Path classes) throws IOException {
        Process process = HostJava.newProcessBuilder(List.of("-Xint", "-cp", classes.toString(), MAIN))
                .redirectErrorStream(true)
                .start();
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.onExit().join().exitValue()).as(lines::toString).isZero();
        return lines;
    }
}
