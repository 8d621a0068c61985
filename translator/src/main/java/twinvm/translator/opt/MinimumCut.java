package twinvm.translator.opt;

import java.util.Arrays;

/** The minimum cut of a flow network, found with the Edmonds-Karp algorithm. */
final class MinimumCut {
    static final int SOURCE = 0;
    static final int SINK = 1;
    static final int FIRST_NODE = 2;

    private static final int NONE = -1;
    private static final double EPSILON = 1e-9;

    // Edges are added in pairs, so that edge ^ 1 is the reverse edge.
    private final int[] firstEdge;
    private final int[] nextEdge;
    private final int[] target;
    private final double[] residualCapacity;
    private int edgeCount;

    MinimumCut(int nodes, int maxEdges) {
        firstEdge = new int[FIRST_NODE + nodes];
        nextEdge = new int[2 * maxEdges];
        target = new int[2 * maxEdges];
        residualCapacity = new double[2 * maxEdges];
        Arrays.fill(firstEdge, NONE);
    }

    void connect(int from, int to, double capacity) {
        addEdge(from, to, capacity);
        addEdge(to, from, 0);
    }

    private void addEdge(int from, int to, double capacity) {
        target[edgeCount] = to;
        residualCapacity[edgeCount] = capacity;
        nextEdge[edgeCount] = firstEdge[from];
        firstEdge[from] = edgeCount++;
    }

    /** For each node, whether it is on the sink's side. Of several minimum cuts, takes the one nearest the sink. */
    boolean[] findSinkSide() {
        int[] towardsSink = new int[firstEdge.length];
        while (true) {
            boolean[] reached = searchFromSink(towardsSink);
            if (!reached[SOURCE]) {
                return reached;
            }
            double flow = Double.POSITIVE_INFINITY;
            for (int node = SOURCE; node != SINK; node = target[towardsSink[node]]) {
                flow = Math.min(flow, residualCapacity[towardsSink[node]]);
            }
            for (int node = SOURCE; node != SINK; node = target[towardsSink[node]]) {
                residualCapacity[towardsSink[node]] -= flow;
                residualCapacity[towardsSink[node] ^ 1] += flow;
            }
        }
    }

    private boolean[] searchFromSink(int[] towardsSink) {
        boolean[] reached = new boolean[firstEdge.length];
        int[] queue = new int[firstEdge.length];
        int length = 0;
        queue[length++] = SINK;
        reached[SINK] = true;
        for (int i = 0; i < length && !reached[SOURCE]; i++) {
            for (int edge = firstEdge[queue[i]]; edge != NONE; edge = nextEdge[edge]) {
                if (!reached[target[edge]] && residualCapacity[edge ^ 1] > EPSILON) {
                    reached[target[edge]] = true;
                    towardsSink[target[edge]] = edge ^ 1;
                    queue[length++] = target[edge];
                }
            }
        }
        return reached;
    }
}
