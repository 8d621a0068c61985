import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Builds trees of many depths beside a long-lived one, and reports the collector's share of the time. Deep trees outlive
 * Eden, so the share grows with the depth, which is the argument.
 *
 * <pre>twinvm run samples/memory/BinaryTrees.java 18</pre>
 */
public class BinaryTrees {
    static class Node {
        Node left;
        Node right;
    }

    public static void main(String[] args) {
        int maxDepth = args.length == 0 ? 16 : Integer.parseInt(args[0]);
        long start = System.nanoTime();
        long nodes = countNodes(buildTree(maxDepth + 1));
        Node longLived = buildTree(maxDepth);
        for (int depth = 4; depth <= maxDepth; depth += 4) {
            for (int i = 0; i < 1 << (maxDepth - depth + 4); i++) {
                nodes += countNodes(buildTree(depth));
            }
        }
        nodes += countNodes(longLived);
        long millis = (System.nanoTime() - start) / 1_000_000;

        long collectionMillis = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            collectionMillis += collector.getCollectionTime();
        }
        System.out.println(nodes + " nodes");
        System.err.println(collectionMillis + " of " + millis + " ms went on collection");
    }

    static Node buildTree(int depth) {
        Node node = new Node();
        if (depth > 0) {
            node.left = buildTree(depth - 1);
            node.right = buildTree(depth - 1);
        }
        return node;
    }

    static int countNodes(Node node) {
        return node.left == null ? 1 : 1 + countNodes(node.left) + countNodes(node.right);
    }
}
