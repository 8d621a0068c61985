/**
 * Recurses until the thread's stack is full. The depth follows -Xss and the size of a frame, which differs between the
 * two VMs.
 *
 * <pre>twinvm run -Xss128k samples/memory/StackOverflow.java</pre>
 */
public class StackOverflow {
    static int depth;

    public static void main(String[] args) {
        try {
            recurse();
        } catch (StackOverflowError e) {
            System.out.println(e);
        }
        System.out.println("Depth reached: " + depth);
    }

    static void recurse() {
        depth++;
        recurse();
    }
}
