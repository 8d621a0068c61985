import java.lang.ref.WeakReference;

/**
 * One array grows older with each minor collection, until the sixteenth promotes it. Give it more kilobytes as an
 * argument: 1200 is over half a survivor space and lowers the threshold, and 3000 does not fit in one at all.
 *
 * <pre>twinvm run -Xms40m -Xmx40m -Xmn20m -Xlog:gc+heap,gc+age=trace samples/memory/Tenuring.java</pre>
 */
public class Tenuring {
    static byte[] survivor;
    static byte[] garbage;

    public static void main(String[] args) {
        System.gc();
        survivor = new byte[(args.length == 0 ? 400 : Integer.parseInt(args[0])) << 10];
        for (int i = 0; i < 17; i++) {
            allocateUntilCollection();
        }
    }

    static void allocateUntilCollection() {
        WeakReference<Object> sentinel = new WeakReference<>(new Object());
        while (!sentinel.refersTo(null)) {
            garbage = new byte[8 << 10];
            garbage = null;
        }
    }
}
