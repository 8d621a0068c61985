/**
 * Builds a linked list of args[0] million nodes of 16 bytes, and then makes short-lived garbage beside it. The log shows
 * that a full collection's cost follows the length of the list, and a minor collection's does not.
 *
 * <pre>twinvm run -Xmn16m -Xlog:gc samples/memory/LongList.java 10</pre>
 */
public class LongList {
    record Node(int value, Node next) {}

    static Object garbage;

    public static void main(String[] args) {
        int length = 1_000_000 * (args.length == 0 ? 10 : Integer.parseInt(args[0]));
        Node list = null;
        for (int i = 0; i < length; i++) {
            list = new Node(i, list);
        }
        System.gc();
        for (int i = 0; i < 1_000_000; i++) {
            garbage = new byte[1000];
        }
        long sum = 0;
        for (Node node = list; node != null; node = node.next()) {
            sum += node.value();
        }
        System.out.println(length + " nodes sum to " + sum);
    }
}
