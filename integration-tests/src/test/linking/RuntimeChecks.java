import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.Consumer;
import org.objectweb.asm.*;
import org.objectweb.asm.Type;

/** Rules of JVMS 6.5 that javac's code never exercises.  Each case repeats, to see that its outcome stays. */
public class RuntimeChecks extends Linkage {
    static final int WIDE_VALUE = 0x19086;
    static final int REPEAT_COUNT = 3;
    public static final Object FIRST = new Object();
    public static final Object SECOND = new Object();
    public static byte stored;

    public static void main(String[] args) throws Throwable {
        for (String type : List.of("Z", "B", "C", "S")) {
            checkNarrowing(type);
        }
        checkMonitors();
        checkUnusedResults();
    }

    public static void store(byte value, long other, boolean flag) {
        stored = flag ? value : -1;
    }

    /** Prints the distinct outcomes of calling a static method of Use repeatedly. */
    static void printOutcomes(String label, Case loader, String name, Object... arguments) throws Exception {
        Set<String> outcomes = new LinkedHashSet<>();
        Method method = Arrays.stream(loader.loadClass("Use").getMethods()).filter(m -> m.getName().equals(name)).findAny().get();
        for (int i = 0; i < REPEAT_COUNT; i++) {
            try {
                Object result = method.invoke(null, arguments);
                outcomes.add(String.valueOf(result instanceof Character c ? (Object) (int) c : result));
            } catch (InvocationTargetException e) {
                outcomes.add(e.getCause().toString().replaceAll(" @[0-9a-f]+|(Inconsistent constant pool|Method .Use Use).*", ""));
            }
        }
        System.out.println(label + " " + name + ": " + outcomes + (Thread.holdsLock(FIRST) || Thread.holdsLock(SECOND) ? " held" : ""));
    }

    static void checkNarrowing(String type) throws Throwable {
        Case loader = new Case();
        ClassWriter use = loader.type(ACC_PUBLIC, "Use", OBJECT);
        use.visitField(ACC_PUBLIC | ACC_STATIC, "shared", type, null, null);
        use.visitField(ACC_PUBLIC | ACC_STATIC, "constant", type, null, WIDE_VALUE + 1);
        use.visitField(ACC_PUBLIC, "own", type, null, null);
        int flags = ACC_PUBLIC | ACC_STATIC;
        int kind = "ZBCS".indexOf(type);
        Map<String, Consumer<MethodVisitor>> bodies = new LinkedHashMap<>();
        bodies.put("static", code -> {
            code.visitFieldInsn(PUTSTATIC, "Use", "shared", type);
            code.visitFieldInsn(GETSTATIC, "Use", "shared", type);
        });
        bodies.put("field", code -> {
            create(code, "Use");
            instructions(DUP_X1, SWAP).accept(code);
            code.visitFieldInsn(PUTFIELD, "Use", "own", type);
            code.visitFieldInsn(GETFIELD, "Use", "own", type);
        });
        bodies.put("element", code -> {
            instructions(POP, ICONST_1, ICONST_1).accept(code);
            code.visitMultiANewArrayInsn("[[" + type, 2);
            instructions(ICONST_0, AALOAD, ICONST_0, DUP2).accept(code);
            code.visitVarInsn(ILOAD, 0);
            instructions(Type.getType(type).getOpcode(IASTORE), Type.getType(type).getOpcode(IALOAD)).accept(code);
        });
        bodies.put("result", code -> code.visitMethodInsn(INVOKESTATIC, "Use", "convert", "(I)" + type, false));
        bodies.put("argument", code -> code.visitMethodInsn(INVOKESTATIC, "Use", "widen", "(" + type + ")I", false));
        bodies.put("echoed", code -> code.visitMethodInsn(INVOKESTATIC, "Use", "echo", "(" + type + ")" + type, false));
        bodies.put("initial", code -> code.visitFieldInsn(GETSTATIC, "Use", "constant", type));
        bodies.put("setter", code -> {
            instructions(LCONST_1, ICONST_3).accept(code);
            code.visitMethodInsn(INVOKESTATIC, "RuntimeChecks", "store", "(BJZ)V", false);
            code.visitFieldInsn(GETSTATIC, "RuntimeChecks", "stored", "B");
        });
        Consumer<MethodVisitor> load = code -> code.visitVarInsn(ILOAD, 0);
        method(use, flags, "convert", "(I)" + type, load);
        method(use, flags, "widen", "(" + type + ")I", load);
        method(use, flags, "echo", "(" + type + ")" + type, load);
        bodies.forEach((name, body) -> method(use, flags, name, "(I)I", load.andThen(body)));
        for (String name : bodies.keySet()) {
            printOutcomes(type, loader, name, WIDE_VALUE + kind / 3);
        }
        printOutcomes(type, loader, "convert", WIDE_VALUE);
    }

    /** In a script, + and - enter and exit FIRST, > and < SECOND, ( and ) the class; 0 exits null and ! throws. */
    static void checkMonitors() throws Throwable {
        for (String script : List.of("+-", "+", "-", "+>-<", "++-", "+--", "+!", "+-!", "0", ")", ")(", "(", ")!", "()", "!")) {
            Case loader = new Case();
            ClassWriter use = loader.type(ACC_PUBLIC, "Use", OBJECT);
            Consumer<MethodVisitor> body = code -> script.chars().forEach(step -> {
                switch (step) {
                    case '+', '-' -> code.visitFieldInsn(GETSTATIC, "RuntimeChecks", "FIRST", "Ljava/lang/Object;");
                    case '>', '<' -> code.visitFieldInsn(GETSTATIC, "RuntimeChecks", "SECOND", "Ljava/lang/Object;");
                    case '(', ')' -> code.visitLdcInsn(Type.getObjectType("Use"));
                    case '!' -> create(code, "java/lang/Error");
                    default -> code.visitInsn(ACONST_NULL);
                }
                code.visitInsn(step == '!' ? ATHROW : "+>(".indexOf(step) >= 0 ? MONITORENTER : MONITOREXIT);
            });
            method(use, ACC_PUBLIC | ACC_STATIC, "plain", "()V", body);
            method(use, ACC_PUBLIC | ACC_STATIC | ACC_SYNCHRONIZED, "locked", "()V", body);
            printOutcomes(script, loader, "plain");
            printOutcomes(script, loader, "locked");
            synchronized (FIRST) {
                printOutcomes(script, loader, "plain");
            }
            System.out.println(Thread.holdsLock(loader.loadClass("Use")));
        }
    }

    /** An instruction must link, and fail, even if its result is unused. A type test of null resolves nothing. */
    static void checkUnusedResults() throws Throwable {
        Map<String, Consumer<MethodVisitor>> bodies = new LinkedHashMap<>();
        for (String name : List.of("Absent", "[LAbsent;", "p/Private")) {
            String suffix = name.replaceAll("\\W", "");
            bodies.put("literal" + suffix, code -> code.visitLdcInsn(Type.getObjectType(name)));
            bodies.put("array" + suffix, instructions(ICONST_0).andThen(code -> code.visitTypeInsn(ANEWARRAY, name)));
            for (int opcode : new int[] {CHECKCAST, INSTANCEOF}) {
                Consumer<MethodVisitor> test = code -> code.visitTypeInsn(opcode, name);
                bodies.put("null" + opcode + suffix, instructions(ACONST_NULL).andThen(test));
                bodies.put("object" + opcode + suffix, code -> {
                    code.visitLdcInsn("text");
                    test.accept(code);
                });
            }
        }
        bodies.put("unfilledArray", code -> {
            code.visitInsn(ICONST_M1);
            code.visitMultiANewArrayInsn("[[LAbsent;", 1);
        });
        bodies.put("instance", code -> code.visitTypeInsn(NEW, "p/Private"));
        bodies.put("absentField", code -> code.visitFieldInsn(GETSTATIC, "Use", "absent", "I"));
        bodies.put("instanceField", code -> code.visitFieldInsn(GETSTATIC, "Use", "own", "I"));
        bodies.put("finalField", code -> {
            code.visitFieldInsn(GETSTATIC, "Use", "fixed", "I");
            code.visitFieldInsn(PUTSTATIC, "Use", "fixed", "I");
        });
        bodies.put("wrongReference", code -> code.visitMethodInsn(INVOKESTATIC, "Use", "createUse", "()LUse;", true));
        bodies.put("rightReference", code -> code.visitMethodInsn(INVOKESTATIC, "Use", "createUse", "()LUse;", false));
        bodies.put("methodType", code -> code.visitLdcInsn(Type.getMethodType("(LAbsent;)V")));
        bodies.put("handle", code -> code.visitLdcInsn(new Handle(H_INVOKESTATIC, "Use", "absent", "()V", false)));
        bodies.put("wrongHandle", code -> code.visitLdcInsn(new Handle(H_INVOKESTATIC, "Use", "createUse", "()LUse;", true)));
        Case loader = new Case().version(V11).with(0, "p/Private", OBJECT, type -> {});
        ClassWriter use = loader.type(ACC_PUBLIC, "Use", OBJECT);
        use.visitField(0, "own", "I", null, null);
        use.visitField(ACC_STATIC | ACC_FINAL, "fixed", "I", null, null);
        method(use, ACC_STATIC, "createUse", "()LUse;", code -> create(code, "Use"));
        bodies.forEach((name, body) -> method(use, ACC_PUBLIC | ACC_STATIC, name, "()V", body));
        for (String name : bodies.keySet()) {
            printOutcomes("unused", loader, name);
        }
    }
}
