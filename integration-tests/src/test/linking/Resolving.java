import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.Consumer;
import org.objectweb.asm.*;
import org.objectweb.asm.Type;

/** More cases in the manner of Linkage: method selection, nests, repeated failures, formats and stack map frames. */
public class Resolving extends Linkage {
    static final Consumer<MethodVisitor> NOTHING = code -> {};
    static final int INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;

    public static void main(String[] args) throws Throwable {
        checkSelection();
        checkNests();
        checkRepeatedFailures();
        checkConstraints();
        checkFormats();
        checkFrames();
    }

    static void declareAbstract(ClassWriter type) {
        type.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, "act", "()V", null, null);
    }

    static void checkSelection() {
        System.out.println("selection");
        for (boolean isInterface : new boolean[] {false, true}) {
            for (int access : new int[] {ACC_PUBLIC, INTERFACE}) {
                new Case().version(V11).with(access, "B", OBJECT, b -> method(b, ACC_PUBLIC | ACC_STATIC, "act", "()V", NOTHING))
                        .run(code -> code.visitMethodInsn(INVOKESTATIC, "B", "act", "()V", isInterface));
            }
            new Case().version(V11).withA().runIn("p/A", code -> {
                create(code, "Use");
                code.visitMethodInsn(INVOKESPECIAL, "p/A", "virtual", "()V", isInterface);
            });
        }
        for (int opcode : new int[] {INVOKESPECIAL, INVOKEVIRTUAL}) {
            new Case().with(ACC_ABSTRACT, "B", OBJECT, Resolving::declareAbstract).runIn("B", call(opcode, "Use", "B", "act"));
            new Case().withInterface("I", false).with(ACC_ABSTRACT, "B", OBJECT, b -> {}, "I").runIn("B", call(opcode, "Use", "B", "act"));
            new Case().version(V11).withInterface("I", true).withInterface("J", true).with(0, "B", OBJECT, b -> {}, "I", "J")
                    .runIn("B", call(opcode, "Use", "B", "act"));
        }
        new Case().withInterface("I", false).with(ACC_ABSTRACT, "B", OBJECT, Resolving::declareAbstract, "I")
                .runIn("B", call(INVOKEINTERFACE, "Use", "I", "act"));
        new Case().with(0, "A", OBJECT, a -> method(a, ACC_PUBLIC, "act", "()V", NOTHING))
                .with(ACC_ABSTRACT, "B", "A", Resolving::declareAbstract).runIn("B", call(INVOKEVIRTUAL, "Use", "A", "act"));
        new Case().version(V11).withInterface("I", true).withInterface("J", true).with(0, "B", OBJECT, b -> {}, "I", "J")
                .run(call(INVOKEINTERFACE, "B", "I", "act"));
        new Case().version(V11).with(INTERFACE, "I", OBJECT, i -> method(i, ACC_PUBLIC | ACC_STATIC, "act", "()V", NOTHING))
                .run(call(INVOKEINTERFACE, "Use", "I", "act"));
        new Case().withInterface("I", false).run(call(INVOKEINTERFACE, "Use", "I", "absent"));
        new Case().withInterface("I", false).run(call(INVOKEINTERFACE, "Use", "I", "finalize"));
        new Case().withInterface("I", false).run(code -> code.visitTypeInsn(NEW, "I"));
        new Case().with(0, "B", OBJECT, b -> b.visitMethod(ACC_STATIC | ACC_NATIVE, "act", "()V", null, null))
                .run(code -> code.visitMethodInsn(INVOKESTATIC, "B", "act", "()I", false));
        new Case().withA().with(0, "B", "p/A", b -> {}).run(code -> {
            create(code, "B");
            code.visitFieldInsn(GETFIELD, "B", "fixed", "I");
        });
    }

    static void checkNests() {
        System.out.println("nests");
        for (String host : List.of("Absent", "B", "p/A")) {
            Case loader = new Case().version(V11).withA()
                    .with(0, "B", OBJECT, b -> b.visitNestMember("Absent"))
                    .with(0, "C", OBJECT, c -> {
                        c.visitNestHost(host);
                        method(c, ACC_PRIVATE | ACC_STATIC, "act", "()V", NOTHING);
                    });
            report(() -> print(loader.loadClass("C").getNestHost() + " " + Arrays.toString(loader.loadClass("B").getNestMembers())));
            loader.run(call(INVOKESTATIC, null, "C", "act"));
        }
        report(() -> print(Arrays.toString(new Case().version(V17).with(0, "B", OBJECT, b -> b.visitPermittedSubclass("Absent"))
                .loadClass("B").getPermittedSubclasses())));
        new Case().version(V17).with(ACC_PUBLIC, "p/B", OBJECT, b -> b.visitPermittedSubclass("C"))
                .with(0, "C", "p/B", c -> {}).runIn("C", NOTHING);
    }

    static Throwable getFailure(Class<?> type) throws Exception {
        try {
            type.getMethod("run").invoke(null);
            return null;
        } catch (InvocationTargetException e) {
            return e.getCause();
        }
    }

    /** The application's loader must repeat a failure too, even once it has the class. */
    static void checkRepeatedFailures() throws Exception {
        System.out.println("repeated failures");
        ClassWriter early = new Case().type(ACC_PUBLIC, "Early", OBJECT);
        method(early, ACC_PUBLIC | ACC_STATIC, "run", "()V", code -> create(code, "Late"));
        Class<?> type = MethodHandles.lookup().defineClass(early.toByteArray());
        Throwable first = getFailure(type);
        MethodHandles.lookup().defineClass(new Case().type(ACC_PUBLIC, "Late", OBJECT).toByteArray());
        Throwable second = getFailure(type);
        print(List.of(first, first.getCause(), second, second.getCause(), first == second));
        report(() -> MethodHandles.lookup().defineClass(new Case().type(0, "Orphan", "Absent").toByteArray()));

        Case unverifiable = new Case();
        unverifiable.run(instructions(POP));
        report(() -> Class.forName("Use", true, unverifiable));
    }

    static void checkConstraints() throws Exception {
        System.out.println("constraints");
        List<Consumer<MethodVisitor>> uses = List.of(
                code -> code.visitMethodInsn(INVOKESTATIC, "Shared", "create", "()LB;", false),
                code -> code.visitFieldInsn(GETSTATIC, "Shared", "field", "LB;"),
                code -> create(code, "Sub"));
        for (int index = 0; index <= uses.size(); index++) {
            Case other = new Case().with(ACC_PUBLIC, "B", OBJECT, b -> {}).with(ACC_PUBLIC, "Shared", OBJECT, shared -> {
                shared.visitField(ACC_PUBLIC | ACC_STATIC, "field", "LB;", null, null);
                method(shared, ACC_PUBLIC | ACC_STATIC, "create", "()LB;", instructions(ACONST_NULL));
                method(shared, ACC_PUBLIC, "accept", "(LB;)V", NOTHING);
            });
            Case loader = new Case() {
                @Override
                protected Class<?> findClass(String name) throws ClassNotFoundException {
                    return name.equals("Shared") ? other.loadClass(name) : super.findClass(name);
                }
            }.with(ACC_PUBLIC, "B", OBJECT, b -> {}).with(0, "Sub", "Shared", sub -> method(sub, ACC_PUBLIC, "accept", "(LB;)V", NOTHING));
            other.loadClass("B");
            if (index < uses.size()) {
                loader.loadClass("B");
                loader.run(uses.get(index));
            } else {
                loader.run(uses.getFirst().andThen(code -> create(code, "B")));
            }
        }
    }

    static void define(int version, int access, Consumer<ClassWriter> members, String... interfaces) {
        report(() -> new Case().version(version).with(access, "B", OBJECT, members, interfaces).loadClass("B"));
    }

    static void checkFormats() throws Exception {
        System.out.println("formats");
        for (String[] field : new String[][] {{"a.b", "I"}, {"f", "V"}, {"f", "Lx"}, {"own", "I"}}) {
            define(V11, 0, b -> {
                b.visitField(0, "own", "I", null, null);
                b.visitField(0, field[0], field[1], null, null);
            });
        }
        for (String[] method : new String[][] {{"<m>", "()V"}, {"m", "(V)V"}, {"own", "()V"}, {"m", "(" + "J".repeat(128) + ")V"}}) {
            define(V11, 0, b -> {
                b.visitMethod(ACC_NATIVE, "own", "()V", null, null);
                b.visitMethod(ACC_NATIVE, method[0], method[1], null, null);
            });
        }
        define(V11, 0, b -> b.visitField(ACC_STATIC, "f", "I", null, 1L));
        define(V11, 0, b -> b.visitField(ACC_STATIC, "f", "Ljava/lang/String;", null, 1));
        define(V11, 0, b -> b.visitField(ACC_FINAL | ACC_VOLATILE, "f", "I", null, null));
        define(V11, 0, b -> method(b, 0, "<clinit>", "()V", NOTHING));
        define(V11, 0, b -> method(b, ACC_STATIC, "<clinit>", "(I)V", NOTHING));
        define(V11, 0, b -> method(b, 0, "<init>", "()I", instructions(ICONST_0)));
        define(V11, 0, b -> {}, "java/lang/Runnable", "java/lang/Runnable");
        define(V11, ACC_MODULE, b -> {});
        define(V11, ACC_ANNOTATION, b -> {});
        define(V11, INTERFACE | ACC_ENUM, b -> {});
        define(V11, INTERFACE, b -> method(b, ACC_PUBLIC, "<init>", "()V", NOTHING));
        define(V1_7, INTERFACE, b -> method(b, ACC_PUBLIC, "m", "()V", NOTHING));
        define(V17, ACC_FINAL, b -> b.visitPermittedSubclass("C"));
        define(V11, 0, b -> {
            b.visitNestHost("C");
            b.visitNestMember("D");
        });
        define(V1_6, 0, b -> b.newMethodType("()V"));
        define(V1_8, 0, b -> b.visitAttribute(createAttribute("SourceFile", 0, 1, 0)));
        report(() -> new Case().with(INTERFACE, "B", "java/lang/Thread", b -> {}).loadClass("B"));
        for (String name : List.of("RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations")) {
            for (int[] content : new int[][] {{0, 1, 0, 250, 0, 0}, {0, 1, 0, 2, 0, 0}, {0, 9, 0, 1, 0, 7, 0}}) {
                Case loader = new Case().with(ACC_PUBLIC, "B", OBJECT, b -> method(b, ACC_PUBLIC | ACC_STATIC, "m", "()V",
                        code -> code.visitAttribute(createAttribute(name, content))));
                report(() -> loader.loadClass("B").getMethod("m").invoke(null));
                report(() -> print(loader.loadClass("B").getMethod("m").getAnnotations().length));
            }
        }
        for (int nameIndex : new int[] {0, 2, 250}) {
            Case loader = new Case().with(ACC_PUBLIC, "B", OBJECT, b -> method(b, ACC_PUBLIC | ACC_STATIC, "m", "(I)V",
                    code -> code.visitAttribute(createAttribute("MethodParameters", 1, 0, nameIndex, 0, 0))));
            report(() -> loader.loadClass("B").getMethod("m", int.class).invoke(null, 1));
            report(() -> print(loader.loadClass("B").getMethod("m", int.class).getParameters()[0]));
        }
    }

    static Attribute createAttribute(String name, int... bytes) {
        return new Attribute(name) {
            @Override
            protected ByteVector write(ClassWriter writer, byte[] code, int length, int maxStack, int maxLocals) {
                ByteVector content = new ByteVector();
                Arrays.stream(bytes).forEach(content::putByte);
                return content;
            }
        };
    }

    /** Local 0 holds a string at a branch target, whose frame declares each type in turn, or is absent. */
    static void checkFrames() {
        System.out.println("frames");
        for (int version : new int[] {V1_6, V1_7}) {
            for (Object type : Arrays.asList(null, OBJECT, "java/lang/Runnable", "java/lang/Thread", INTEGER, TOP, NULL)) {
                new Case().version(version).run(code -> {
                    Label target = new Label();
                    code.visitLdcInsn("text");
                    code.visitVarInsn(ASTORE, 0);
                    code.visitJumpInsn(GOTO, target);
                    code.visitLabel(target);
                    if (type != null) {
                        code.visitFrame(F_NEW, 1, new Object[] {type}, 0, null);
                    }
                    code.visitVarInsn(ALOAD, 0);
                });
            }
            new Case().version(version).run(instructions(RETURN, NOP));
        }
    }
}
