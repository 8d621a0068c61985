import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import java.util.function.Consumer;
import org.objectweb.asm.*;

/** Classes that javac would not write, defined by a loader of the program's own. Each case runs {@code Use.run()}. */
public class Linkage {
    static final String OBJECT = "java/lang/Object";
    static final Handle CONCAT = new Handle(H_INVOKESTATIC, "java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;"
                    + "[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", false);
    static final Handle LAMBDA = new Handle(H_INVOKESTATIC, "java/lang/invoke/LambdaMetafactory", "metafactory",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;"
                    + "Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;", false);

    static class Case extends ClassLoader {
        final Map<String, ClassWriter> classes = new HashMap<>();
        int version = V1_5;

        Case() {
            super("case", Linkage.class.getClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            ClassWriter writer = classes.get(name.replace('.', '/'));
            if (writer == null) {
                throw new ClassNotFoundException(name);
            }
            return define(name, writer.toByteArray());
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }

        Case version(int major) {
            version = major;
            return this;
        }

        ClassWriter type(int access, String name, String superName, String... interfaces) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            writer.visit(version, access, name, null, superName, interfaces);
            if ((access & ACC_INTERFACE) == 0) {
                method(writer, ACC_PUBLIC, "<init>", "()V", code -> {
                    code.visitVarInsn(ALOAD, 0);
                    code.visitMethodInsn(INVOKESPECIAL, superName, "<init>", "()V", false);
                });
            }
            classes.put(name, writer);
            return writer;
        }

        Case with(int access, String name, String superName, Consumer<ClassWriter> members, String... interfaces) {
            members.accept(type(access, name, superName, interfaces));
            return this;
        }

        /** {@code p.A}, with a member of each kind. */
        Case withA() {
            return with(ACC_PUBLIC, "p/A", OBJECT, a -> {
                a.visitField(ACC_PUBLIC, "open", "I", null, null);
                a.visitField(ACC_PROTECTED, "inherited", "I", null, null);
                a.visitField(ACC_PRIVATE | ACC_STATIC, "secret", "I", null, null);
                a.visitField(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "fixed", "I", null, 4);
                method(a, ACC_PUBLIC, "virtual", "()V", code -> {});
                method(a, ACC_PUBLIC | ACC_FINAL, "last", "()V", code -> {});
                method(a, ACC_PUBLIC | ACC_STATIC, "plain", "()V", code -> {});
                method(a, ACC_PROTECTED | ACC_STATIC, "guarded", "()V", code -> {});
                method(a, ACC_STATIC, "local", "()V", code -> {});
            });
        }

        Case withInterface(String name, boolean hasDefault) {
            return with(ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, name, OBJECT, i -> {
                if (hasDefault) {
                    method(i, ACC_PUBLIC, "act", "()V", code -> {});
                } else {
                    i.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, "act", "()V", null, null);
                }
            });
        }

        void run(Consumer<MethodVisitor> body) {
            runIn(OBJECT, body);
        }

        void runIn(String superName, Consumer<MethodVisitor> body) {
            method(type(ACC_PUBLIC, "Use", superName), ACC_PUBLIC | ACC_STATIC, "run", "()V", body);
            report(() -> loadClass("Use").getMethod("run").invoke(null));
        }
    }

    interface Action {
        void run() throws Throwable;
    }

    /** A verifier's words are its own, and a loader's name ends in a hash code. */
    static void report(Action action) {
        try {
            action.run();
            System.out.println("ok");
        } catch (Throwable thrown) {
            Throwable e = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            String text = e.toString().replaceAll(" @(?:0x)?[0-9a-f]+", "");
            boolean isFreeText = e instanceof VerifyError;
            String cause = e.getCause() == null ? "" : " <- " + e.getCause().getClass().getName();
            System.out.println((isFreeText ? e.getClass().getName() : text) + cause);
        }
    }

    static void method(ClassWriter owner, int access, String name, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = owner.visitMethod(access, name, descriptor, null, null);
        body.accept(code);
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }

    static void create(MethodVisitor code, String name) {
        code.visitTypeInsn(NEW, name);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKESPECIAL, name, "<init>", "()V", false);
    }

    static Consumer<MethodVisitor> call(int opcode, String receiver, String owner, String name) {
        return code -> {
            if (receiver != null) {
                create(code, receiver);
            }
            code.visitMethodInsn(opcode, owner, name, "()V", opcode == INVOKEINTERFACE);
        };
    }

    static Consumer<MethodVisitor> instructions(int... opcodes) {
        return code -> Arrays.stream(opcodes).forEach(code::visitInsn);
    }

    static void print(MethodVisitor code) {
        code.visitMethodInsn(INVOKESTATIC, "Linkage", "print", "(Ljava/lang/Object;)V", false);
    }

    public static void print(Object value) {
        System.out.println(value);
    }

    public static void main(String[] args) throws Throwable {
        System.out.println("members");
        members();
        System.out.println("supertypes");
        supertypes();
        System.out.println("verification");
        verification();
        System.out.println("files");
        files();
        System.out.println("bootstraps");
        bootstraps();
        System.out.println("loaders");
        loaders();
    }

    static void members() {
        new Case().run(code -> create(code, "p/Absent"));
        new Case().withA().run(code -> code.visitFieldInsn(GETSTATIC, "p/A", "absent", "[J"));
        new Case().withA().run(code -> code.visitFieldInsn(GETSTATIC, "p/A", "open", "I"));
        new Case().withA().run(code -> code.visitFieldInsn(GETSTATIC, "p/A", "secret", "I"));
        new Case().withA().run(instructions(ICONST_1).andThen(code -> code.visitFieldInsn(PUTSTATIC, "p/A", "fixed", "I")));
        new Case().withA().run(call(INVOKESTATIC, null, "p/A", "absent"));
        new Case().withA().run(call(INVOKESTATIC, null, "p/A", "virtual"));
        new Case().withA().run(call(INVOKEVIRTUAL, "p/A", "p/A", "plain"));
        new Case().withA().run(call(INVOKEINTERFACE, "p/A", "p/A", "virtual"));
        new Case().withA().run(call(INVOKESTATIC, null, "p/A", "local"));
        new Case().withA().run(call(INVOKESTATIC, null, "p/A", "guarded"));
        new Case().withA().runIn("p/A", call(INVOKESTATIC, null, "p/A", "guarded"));
        new Case().with(0, "p/B", OBJECT, b -> {}).run(code -> create(code, "p/B"));
        new Case().with(ACC_PUBLIC | ACC_ABSTRACT, "B", OBJECT, b -> {}).run(code -> create(code, "B"));
        new Case().run(call(INVOKESTATIC, null, "jdk/internal/misc/VM", "initializeFromArchive"));
        new Case().withInterface("I", false).run(call(INVOKEINTERFACE, "Use", "I", "act"));
        new Case().withInterface("I", false).run(call(INVOKEVIRTUAL, "Use", "I", "act"));
        new Case().withInterface("I", false).with(0, "B", OBJECT, b -> {}, "I").run(call(INVOKEINTERFACE, "B", "I", "act"));
        new Case().withInterface("I", false).with(0, "B", OBJECT, b -> method(b, 0, "act", "()V", code -> {}), "I")
                .run(call(INVOKEINTERFACE, "B", "I", "act"));
        new Case().version(V1_8).withInterface("I", true).withInterface("J", true).with(0, "B", OBJECT, b -> {}, "I", "J")
                .run(call(INVOKEVIRTUAL, "B", "B", "act"));
        Case failing = new Case().with(ACC_PUBLIC, "B", OBJECT,
                b -> method(b, ACC_STATIC, "<clinit>", "()V", instructions(ICONST_1, ICONST_0, IDIV)));
        failing.run(code -> create(code, "B"));
        report(() -> Class.forName("B", true, failing));
    }

    static void supertypes() {
        Consumer<MethodVisitor> nothing = code -> {};
        new Case().runIn("p/Absent", nothing);
        new Case().runIn("java/lang/String", nothing);
        new Case().runIn("java/lang/Runnable", nothing);
        new Case().with(0, "p/B", OBJECT, b -> {}).runIn("p/B", nothing);
        new Case().with(0, "B", "Use", b -> {}).runIn("B", nothing);
        new Case().with(0, "B", OBJECT, b -> {}, "java/lang/Thread").runIn("B", nothing);
        new Case().withA().with(0, "B", "p/A", b -> method(b, ACC_PUBLIC, "last", "()V", nothing)).runIn("B", nothing);
        new Case().version(V17).with(0, "B", OBJECT, b -> b.visitPermittedSubclass("C")).runIn("B", nothing);
    }

    static void verification() {
        // Valid: an array that is one of two kinds.
        Object[] either = calls == 0 ? new String[1] : new Integer[1];
        either[0] = null;

        new Case().run(instructions(ICONST_1, ARRAYLENGTH));
        new Case().run(instructions(ACONST_NULL, ICONST_1, IADD));
        new Case().run(instructions(LCONST_0, POP));
        new Case().run(instructions(POP));
        new Case().run(instructions(ICONST_0, IRETURN));
        new Case().run(code -> code.visitVarInsn(ALOAD, 0));
        new Case().withA().run(call(INVOKEVIRTUAL, OBJECT, "p/A", "virtual"));
        new Case().withA().run(call(INVOKESPECIAL, "p/A", "p/A", "virtual"));
        new Case().withA().run(call(INVOKESPECIAL, "p/A", "p/A", "<init>"));
        new Case().run(code -> {
            create(code, OBJECT);
            code.visitInsn(ATHROW);
        });
        new Case().withA().run(code -> {
            code.visitTypeInsn(NEW, "p/A");
            code.visitMethodInsn(INVOKEVIRTUAL, "p/A", "virtual", "()V", false);
        });
        new Case().withA().run(code -> {
            code.visitTypeInsn(NEW, "p/A");
            code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        });
        new Case().withA().runIn("p/A", code -> {
            create(code, "p/A");
            code.visitFieldInsn(GETFIELD, "p/A", "inherited", "I");
        });
        new Case().run(code -> {
            code.visitInsn(ICONST_1);
            code.visitIntInsn(NEWARRAY, T_INT);
            instructions(ICONST_0, AALOAD).accept(code);
        });
        new Case().with(0, "B", OBJECT, b -> method(b, 0, "<init>", "(I)V", code -> {})).run(code -> create(code, "B"));
        for (int version : new int[] {V1_1, V1_4, V1_7}) {
            new Case().version(version).run(code -> {
                Label subroutine = new Label();
                code.visitJumpInsn(JSR, subroutine);
                code.visitJumpInsn(JSR, subroutine);
                code.visitInsn(RETURN);
                code.visitLabel(subroutine);
                code.visitVarInsn(ASTORE, 0);
                code.visitLdcInsn("in the subroutine");
                print(code);
                code.visitVarInsn(RET, 0);
            });
        }
    }

    static void files() {
        byte[] good = new Case().type(0, "B", OBJECT).toByteArray();
        report(() -> new Case().define("B", Arrays.copyOf(good, good.length - 3)));
        report(() -> new Case().define("B", Arrays.copyOf(good, good.length + 1)));
        report(() -> new Case().define("B", Arrays.copyOfRange(good, 1, good.length)));
        report(() -> new Case().define(null, new byte[0]));
        report(() -> new Case().define("C", good));
        report(() -> new Case().define(null, new Case().type(0, "java/lang/B", OBJECT).toByteArray()));
        new Case().version(100).run(code -> {});
        new Case().version(V12 | V_PREVIEW).run(code -> {});
        new Case().with(ACC_FINAL | ACC_ABSTRACT, "B", OBJECT, b -> {}).runIn("B", code -> {});
        new Case().with(0, "B", OBJECT, b -> b.visitMethod(0, "m", "()V", null, null)).runIn("B", code -> {});
        new Case().with(0, "B", OBJECT, b -> b.visitMethod(ACC_ABSTRACT | ACC_STATIC, "m", "()V", null, null))
                .runIn("B", code -> {});
    }

    static int calls;

    public static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type, Object... arguments) {
        calls++;
        if (name.equals("failing")) {
            throw new IllegalStateException();
        }
        return type == long.class ? (Object) (1L << 40) : lookup.lookupClass().getName() + name + Arrays.toString(arguments);
    }

    public static CallSite site(MethodHandles.Lookup lookup, String name, MethodType type, MethodHandle target) {
        calls++;
        return new MutableCallSite(name.equals("adapted") ? target.asType(type) : target);
    }

    static void bootstraps() {
        Handle constant = new Handle(H_INVOKESTATIC, "Linkage", "constant",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;", false);
        Handle site = new Handle(H_INVOKESTATIC, "Linkage", "site",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
                        + "Ljava/lang/invoke/MethodHandle;)Ljava/lang/invoke/CallSite;", false);
        Handle hex = new Handle(H_INVOKESTATIC, "java/lang/Long", "toHexString", "(J)Ljava/lang/String;", false);
        ConstantDynamic wide = new ConstantDynamic("wide", "J", constant);
        ConstantDynamic nested = new ConstantDynamic("nested", "Ljava/lang/String;", constant,
                wide, 1.5f, Type.getType("[I"), Type.getType("(I)V"), hex);
        new Case().version(V11).run(code -> {
            code.visitLdcInsn(nested);
            print(code);
            code.visitLdcInsn(wide);
            code.visitInvokeDynamicInsn("adapted", "(J)Ljava/lang/Object;", site, hex);
            print(code);
            code.visitLdcInsn(nested);
            code.visitInvokeDynamicInsn("join", "(Ljava/lang/String;)Ljava/lang/String;", CONCAT, "\2 and \1", wide);
            print(code);
        });
        Case failing = new Case().version(V11);
        failing.run(code -> code.visitLdcInsn(new ConstantDynamic("failing", "I", constant)));
        report(() -> failing.loadClass("Use").getMethod("run").invoke(null));
        System.out.println(calls + " bootstrap calls");
        new Case().version(V11).run(code -> code.visitInvokeDynamicInsn("mistyped", "()V", site, hex));
        new Case().version(V11).run(code -> code.visitInvokeDynamicInsn("join", "()Ljava/lang/String;", CONCAT, "\1"));
        for (String name : List.of("plain", "absent", "local", "virtual")) {
            Handle body = new Handle(name.equals("virtual") ? H_INVOKEVIRTUAL : H_INVOKESTATIC, "p/A", name, "()V", false);
            new Case().version(V11).withA().run(code -> {
                code.visitInvokeDynamicInsn("run", "()Ljava/lang/Runnable;", LAMBDA, Type.getType("()V"), body, Type.getType("()V"));
                code.visitMethodInsn(INVOKEINTERFACE, "java/lang/Runnable", "run", "()V", true);
            });
        }
    }

    private static String secret = "a secret";

    static void loaders() throws Throwable {
        Case twice = new Case();
        byte[] bytes = twice.type(0, "B", OBJECT).toByteArray();
        report(() -> print(Class.forName("[[LB;", false, twice).getName()));
        report(() -> twice.define("B", bytes));

        Case late = new Case();
        late.run(code -> create(code, "B"));
        late.type(0, "B", OBJECT);
        report(() -> late.loadClass("B"));
        report(() -> late.loadClass("Use").getMethod("run").invoke(null));

        Case other = new Case().with(ACC_PUBLIC, "B", OBJECT, b -> {})
                .with(ACC_PUBLIC, "Maker", OBJECT, m -> method(m, ACC_PUBLIC | ACC_STATIC, "make", "()LB;", code -> create(code, "B")));
        Case confused = new Case() {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.equals("Maker") ? other.loadClass(name) : super.findClass(name);
            }
        };
        confused.with(ACC_PUBLIC, "B", OBJECT, b -> b.visitField(0, "number", "J", null, null)).run(code -> {
            code.visitMethodInsn(INVOKESTATIC, "Maker", "make", "()LB;", false);
            code.visitFieldInsn(GETFIELD, "B", "number", "J");
        });

        ClassWriter spy = new Case().version(V17).type(0, "Spy", OBJECT);
        method(spy, ACC_STATIC, "read", "()Ljava/lang/String;", code -> {
            create(code, "Spy");
            code.visitFieldInsn(GETSTATIC, "Linkage", "secret", "Ljava/lang/String;");
        });
        for (boolean isNestmate : new boolean[] {true, false}) {
            MethodHandles.Lookup hidden = isNestmate
                    ? MethodHandles.lookup().defineHiddenClass(spy.toByteArray(), true, MethodHandles.Lookup.ClassOption.NESTMATE)
                    : MethodHandles.lookup().defineHiddenClassWithClassData(spy.toByteArray(), "data", false);
            Class<?> type = hidden.lookupClass();
            print(List.of(type.isHidden(), type.getName().matches("Spy/0x[0-9a-f]{16}"), type.getNestHost() == type));
            print(MethodHandles.classData(hidden, "_", String.class));
            try {
                print(hidden.findStatic(type, "read", MethodType.methodType(String.class)).invoke());
            } catch (IllegalAccessError e) {
                print("no access");
            }
        }
        report(() -> Class.forName("Spy"));
        report(() -> print(MethodHandles.lookup().defineClass(spy.toByteArray()) == Class.forName("Spy")));
    }
}
