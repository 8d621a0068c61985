import module java.base;

import static java.lang.constant.ConstantDescs.*;
import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

/** The less common parts of reflection, handles, nominal descriptors, the class-file API and serialization. */
public class Metaprogramming {
    interface Expression {
        Object evaluate() throws Throwable;
    }

    static void show(Expression expression) {
        String text;
        try {
            Object value = expression.evaluate();
            text = value instanceof Object[] array ? Arrays.deepToString(array) : String.valueOf(value);
        } catch (Throwable thrown) {
            text = thrown + " <- " + thrown.getCause();
        }
        System.out.println(text.replaceAll("(0x|@)\\p{XDigit}+|\\$\\$Lambda[$\\d]*", "#"));
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
    @interface Tag {
        String value() default "none";
    }

    record Point(int x, @Tag List<@Tag("item") ? extends Number> history) implements Serializable {
        @Override
        public List<? extends Number> history() {
            return history;
        }
    }

    record Wrapper(Object content, float weight, char mark, byte[] data) {}

    enum Level { LOW, HIGH {} }

    public interface Greeter {
        default String greet(String name) {
            return "hello " + name;
        }
    }

    static class Base {
        int inherited = 7;

        Base() {
            System.out.println("Base sees " + describe());
        }

        String describe() {
            return "nothing";
        }
    }

    /** Assigns a field before it calls the superclass's constructor. */
    static class Derived extends Base implements Serializable {
        final String name;
        transient int cache = 5;

        Derived(String name, long count) {
            if (name.isEmpty()) {
                throw new IllegalArgumentException("empty name");
            }
            this.name = name.repeat((int) count);
            super();
        }

        @Override
        String describe() {
            return name;
        }
    }

    static class External implements Externalizable {
        int value;

        public External() {}

        public void writeExternal(ObjectOutput output) throws IOException {
            output.writeInt(41);
        }

        public void readExternal(ObjectInput input) throws IOException {
            value = input.readInt() + 1;
        }
    }

    static short counter;

    public static String getFrames(boolean unused, char letter, double number) {
        return Arrays.stream(new Throwable().getStackTrace()).limit(4).toList() + " "
                + StackWalker.getInstance().walk(frames -> frames.limit(2).map(StackWalker.StackFrame::getMethodName).toList());
    }

    void main() throws Throwable {
        checkReflection();
        checkHandles();
        checkBootstraps();
        checkDescriptors();
        checkSerialization();
    }

    static void checkReflection() throws Throwable {
        Method frames = Metaprogramming.class.getMethod("getFrames", boolean.class, char.class, double.class);
        show(() -> frames.invoke(null, true, 'a', 'b'));
        show(() -> frames.invoke(null, null, 'a', 1));
        show(() -> frames.invoke(null, true, 1, 1));
        show(() -> frames.invoke(null, true, 'a', null));
        Constructor<Derived> constructor = Derived.class.getDeclaredConstructor(String.class, long.class);
        show(() -> constructor.newInstance("ab", 2).inherited);
        show(() -> constructor.newInstance(1, 2));
        show(() -> constructor.newInstance("ab", 2.5));
        show(() -> constructor.newInstance(null, 2));
        show(() -> String.class.getMethod("length").invoke(null));
        show(() -> MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(zero(int.class), (Object) new Object[0]));
        show(() -> VarHandle.class.getMethod("get", Object[].class).invoke(arrayElementVarHandle(int[].class), (Object) new Object[0]));
        show(() -> MethodHandles.class.getMethod("lookup").invoke(null));
        show(() -> Point.class.getRecordComponents()[1].getAnnotatedType());
        show(() -> Point.class.getDeclaredConstructors()[0].getParameters());
        show(() -> List.of(Level.HIGH.getClass().accessFlags(), Point.class.accessFlags(), int[].class.accessFlags()));
        Runnable lambda = () -> {};
        show(() -> List.of(lambda.getClass().getSimpleName(), lambda.getClass().isHidden(), lambda.getClass().getNestHost(),
                lambda.getClass().accessFlags(), lambda.getClass().describeConstable(), lambda.getClass().descriptorString()));
        show(() -> lambda.getClass().getDeclaredMethods());
        show(() -> lambda.getClass().getDeclaredFields());
        show(() -> lambda.getClass().getDeclaredConstructors());
        show(() -> lambda.getClass().getMethod("run").invoke(lambda));
        show(() -> lambda.getClass().getProtectionDomain() == Metaprogramming.class.getProtectionDomain());
        show(() -> ((Greeter) java.lang.reflect.Proxy.newProxyInstance(Greeter.class.getClassLoader(), new Class<?>[] {Greeter.class},
                InvocationHandler::invokeDefault)).greet("proxy"));
        show(() -> java.lang.reflect.Array.newInstance(void.class, 1));
        show(() -> java.lang.reflect.Array.newInstance(int.class, 1, -1));
        show(() -> Point.class.getDeclaredField("x").get("text"));
        show(() -> Point.class.getDeclaredField("x").getInt(null));
    }

    static void checkHandles() throws Throwable {
        MethodHandle sum = lookup().findStatic(Integer.class, "sum", methodType(int.class, int.class, int.class));
        show(() -> countedLoop(constant(int.class, 5), zero(int.class), sum).invoke());
        show(() -> tableSwitch(identity(int.class), insertArguments(sum, 1, 10)).invoke(0));
        show(() -> explicitCastArguments(sum, methodType(byte.class, long.class, boolean.class)).invoke(0x19085L, true));
        show(() -> explicitCastArguments(sum, methodType(boolean.class, int.class, int.class)).invoke(1, 1));
        show(() -> MethodHandleProxies.asInterfaceInstance(IntBinaryOperator.class, sum).applyAsInt(2, 3));
        show(() -> lookup().revealDirect(sum) + " " + reflectAs(Method.class, sum) + " " + sum.describeConstable());
        SwitchPoint point = new SwitchPoint();
        MethodHandle guarded = point.guardWithTest(constant(int.class, 1), constant(int.class, 2));
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        show(() -> guarded.invoke());
        VarHandle shared = lookup().findStaticVarHandle(Metaprogramming.class, "counter", short.class);
        show(() -> shared.getAndAdd((short) -3) + " " + shared.getAndBitwiseXor((short) 0x7001) + " " + counter);
        show(() -> shared.withInvokeExactBehavior().get());
        show(() -> shared.toMethodHandle(VarHandle.AccessMode.GET_ACQUIRE).invoke());
        show(() -> lookup().findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[1]) instanceof int[]);
        show(() -> lookup().findVirtual(Greeter.class, "absent", methodType(void.class)));
        show(() -> lookup().findGetter(Base.class, "absent", int.class));
        show(() -> lookup().findStaticGetter(Base.class, "inherited", int.class));
        show(() -> lookup().findVirtual(Greeter.class, "hashCode", methodType(int.class)).type());
        show(() -> lookup().findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("Metaprogramming"));
    }

    static void checkBootstraps() throws Throwable {
        Object failing = new Object() {
            @Override
            public String toString() {
                return Arrays.stream(new Throwable().getStackTrace()).map(StackTraceElement::getMethodName).limit(3).toList().toString();
            }
        };
        show(() -> "text " + failing);
        show(() -> new Wrapper(1L, -0f, 'c', null));
        show(() -> new Wrapper("a", Float.NaN, 'c', null).hashCode());
        show(() -> SwitchBootstraps.typeSwitch(lookup(), "test", methodType(int.class, Object.class, int.class), "a", 7, Level.class)
                .dynamicInvoker().invoke((Object) Level.HIGH, 0));
        show(() -> StringConcatFactory.makeConcat(lookup(), "join", methodType(String.class, char.class, long.class))
                .dynamicInvoker().invoke('x', 3L));
        show(() -> ((IntSupplier) LambdaMetafactory.metafactory(lookup(), "getAsInt", methodType(IntSupplier.class, String.class),
                methodType(int.class), lookup().findVirtual(String.class, "length", methodType(int.class)), methodType(int.class))
                .dynamicInvoker().invoke("four")).getAsInt());
    }

    static void checkDescriptors() throws Throwable {
        show(() -> Level.HIGH.describeConstable().get().resolveConstantDesc(lookup()));
        show(() -> arrayElementVarHandle(long[].class).describeConstable().get().resolveConstantDesc(lookup()).varType());
        byte[] bytes = ClassFile.of().build(ClassDesc.of("Built"), type -> type.withMethodBody("get", MethodTypeDesc.of(CD_Object),
                ClassFile.ACC_STATIC, code -> code.ldc(Level.LOW.describeConstable().get()).areturn()));
        show(() -> ClassFile.of().parse(bytes).methods().getFirst().code().get().elementList());
        show(() -> lookup().defineClass(bytes).getDeclaredMethod("get").invoke(null));
    }

    static Object copy(Object original) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(original);
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static void checkSerialization() {
        show(() -> copy(new Point(1, List.of(2.5))));
        show(() -> copy(new Derived("x", 1)) instanceof Derived copy ? copy.name + copy.cache + copy.inherited : null);
        show(() -> ((External) copy(new External())).value);
        show(() -> copy(EnumSet.of(Level.HIGH)));
        show(() -> copy(methodType(int.class, Level[].class)));
        show(() -> ObjectStreamClass.lookup(Derived.class).getSerialVersionUID());
        show(() -> ObjectStreamClass.lookup(Throwable[].class).getSerialVersionUID());
        int offset = 3;
        show(() -> ((IntUnaryOperator) copy((IntUnaryOperator & Serializable) value -> value + offset)).applyAsInt(4));
        show(() -> ((Throwable) copy(new Error("copied"))).getStackTrace()[0]);
    }
}
