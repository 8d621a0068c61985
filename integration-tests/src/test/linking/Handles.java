import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;
import java.util.function.*;

/** Method handles, variable handles and call sites. */
public class Handles {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    interface Named {
        default String name() {
            return "named";
        }
    }

    static class Cell implements Named {
        static String shared = "shared";
        int count;
        long total;
        byte small;
        boolean flag;
        float share;
        String text = "a";
        final int fixed = Integer.parseInt("3");

        private long twice(long value) {
            return 2 * value;
        }
    }

    static class Late {
        static int value = announce();

        static int announce() {
            System.out.println("Late initialised");
            return 9;
        }
    }

    interface Question {
        Object ask() throws Throwable;
    }

    static void show(Question question) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {question.ask()}));
        } catch (NullPointerException e) {
            System.out.println("NullPointerException");
        } catch (Throwable e) {
            System.out.println(e);
        }
    }

    @Override
    public String toString() {
        return "handles";
    }

    public static void main(String[] args) throws Throwable {
        direct();
        combined();
        variables();
    }

    static void direct() throws Throwable {
        Cell cell = new Cell();
        MethodHandle twice = LOOKUP.findVirtual(Cell.class, "twice", methodType(long.class, long.class));
        show(() -> (long) twice.invokeExact(cell, 1L << 40));
        show(() -> twice.invoke(cell, 4));
        show(() -> (long) twice.invokeExact(cell, 4));
        show(() -> twice.invoke(null, 4));
        show(() -> twice.invoke("text", 4));
        show(() -> ((MethodHandle) null).invoke());
        show(() -> LOOKUP.findVirtual(Cell.class, "name", methodType(String.class)).invoke(cell));
        show(() -> LOOKUP.findVirtual(Named.class, "name", methodType(String.class)).invoke(cell));
        show(() -> LOOKUP.findVirtual(Object.class, "toString", methodType(String.class)).invoke(new Handles()));
        show(() -> LOOKUP.findVirtual(List.class, "toString", methodType(String.class)).invoke(List.of(1)));
        show(() -> MethodHandles.publicLookup().findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[2]));
        show(() -> LOOKUP.findSpecial(Object.class, "toString", methodType(String.class), Handles.class)
                .invoke(new Handles()).toString().startsWith("Handles@"));
        show(() -> LOOKUP.findConstructor(StringBuilder.class, methodType(void.class, String.class)).invoke("made"));
        show(() -> LOOKUP.findStatic(Cell.class, "twice", methodType(long.class, long.class)));
        show(() -> LOOKUP.findVirtual(Cell.class, "absent", methodType(void.class)));
        show(() -> LOOKUP.findGetter(Cell.class, "absent", int.class));
        show(() -> LOOKUP.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, 2));
        show(() -> LOOKUP.unreflect(String.class.getMethod("length")).invoke("four"));
        show(() -> LOOKUP.unreflectGetter(Cell.class.getDeclaredField("text")).invoke(cell));
        show(() -> LOOKUP.revealDirect(twice));
        show(() -> MethodHandles.reflectAs(java.lang.reflect.Method.class, twice));
        show(() -> LOOKUP.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("Handles"));
        MethodHandle late = LOOKUP.findStaticGetter(Late.class, "value", int.class);
        System.out.println("found");
        show(() -> (int) late.invokeExact());
    }

    static void combined() throws Throwable {
        MethodHandle sum = LOOKUP.findStatic(Integer.class, "sum", methodType(int.class, int.class, int.class));
        MethodHandle parse = LOOKUP.findStatic(Integer.class, "parseInt", methodType(int.class, String.class));
        MethodHandle fallback = MethodHandles.dropArguments(MethodHandles.constant(int.class, -1), 0, Exception.class);
        show(() -> MethodHandles.filterArguments(sum, 0, parse, parse).invokeWithArguments("20", "22"));
        show(() -> MethodHandles.catchException(parse, Exception.class, fallback).invoke("x"));
        show(() -> MethodHandles.countedLoop(MethodHandles.constant(int.class, 5), null, sum).invoke());
        show(() -> MethodHandles.invoker(sum.type()).invoke(sum, 1, 2));
        MutableCallSite site = new MutableCallSite(MethodHandles.insertArguments(sum, 0, 1));
        MethodHandle current = site.dynamicInvoker();
        show(() -> current.invoke(1));
        site.setTarget(MethodHandles.identity(int.class));
        show(() -> current.invoke(1));
        show(() -> ((IntBinaryOperator) LambdaMetafactory.metafactory(
                        LOOKUP, "applyAsInt", methodType(IntBinaryOperator.class), sum.type(), sum, sum.type())
                .getTarget().invokeExact()).applyAsInt(3, 4));
        show(() -> MethodHandleProxies.asInterfaceInstance(IntBinaryOperator.class, sum).applyAsInt(5, 6));
    }

    static void variables() throws Throwable {
        Cell cell = new Cell();
        VarHandle count = LOOKUP.findVarHandle(Cell.class, "count", int.class);
        VarHandle total = LOOKUP.findVarHandle(Cell.class, "total", long.class);
        VarHandle small = LOOKUP.findVarHandle(Cell.class, "small", byte.class);
        VarHandle flag = LOOKUP.findVarHandle(Cell.class, "flag", boolean.class);
        VarHandle share = LOOKUP.findVarHandle(Cell.class, "share", float.class);
        VarHandle text = LOOKUP.findVarHandle(Cell.class, "text", String.class);
        show(() -> count.compareAndSet(cell, 0, 5) + " " + count.compareAndSet(cell, 0, 6));
        show(() -> (int) count.getAndBitwiseOr(cell, 8) + " " + (long) count.getAcquire(cell));
        show(() -> (long) total.getAndAdd(cell, 1) + " " + (long) total.compareAndExchange(cell, 1L, 1L << 40));
        show(() -> (byte) small.getAndAdd(cell, (byte) -2) + " " + (boolean) flag.getAndSet(cell, true));
        show(() -> (float) share.getAndAdd(cell, 0.5f));
        show(() -> (String) text.getAndSet(cell, "b") + text.weakCompareAndSet(cell, "b", "c"));
        show(() -> List.of(cell.count, cell.total, cell.small, cell.flag, cell.share, cell.text));
        for (VarHandle each : List.of(count, total, text)) {
            show(() -> each.getVolatile(cell));
        }
        show(() -> {
            total.setRelease(cell, 3);
            text.setOpaque(cell, (Object) "set");
            small.setVolatile(cell, (byte) -7);
            count.getAndAddRelease(cell, 1);
            return List.of((long) total.getOpaque(cell), (String) text.get(cell), (byte) small.get(cell), cell.count);
        });
        show(() -> (String) text.compareAndExchangeAcquire(cell, "set", null) + text.compareAndSet(cell, null, "c"));
        show(() -> (int) count.get((Cell) null));
        show(() -> (int) count.get(null));
        show(() -> (int) count.get("text"));
        show(() -> (Integer) text.get(cell));
        show(() -> text.compareAndSet(cell, "c", 1));
        show(() -> text.compareAndSet(cell, "c", (Object) List.of()));
        show(() -> text.getAndAdd(cell, "d"));
        show(() -> count.compareAndSet(cell, 1L, 2L));
        show(() -> (long) count.withInvokeExactBehavior().get(cell));
        show(() -> (int) count.withInvokeExactBehavior().get(cell));
        show(() -> LOOKUP.findVarHandle(Cell.class, "fixed", int.class).compareAndSet(cell, 3, 4));
        show(() -> (String) LOOKUP.findStaticVarHandle(Cell.class, "shared", String.class).getAndSet("x") + Cell.shared);
        VarHandle elements = MethodHandles.arrayElementVarHandle(Object[].class);
        show(() -> elements.compareAndSet(new String[1], 0, null, "fits"));
        show(() -> elements.compareAndSet(new String[1], 0, null, cell));
        show(() -> elements.getAcquire(new String[1], 1));
        byte[] bytes = new byte[9];
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0x0102030405060708L);
        show(() -> bytes);
    }
}
