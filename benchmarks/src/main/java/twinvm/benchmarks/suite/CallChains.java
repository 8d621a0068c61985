package twinvm.benchmarks.suite;

/** Feeds each call's result to the next, which suits a stack: the result is already in place, while Dalvik needs a {@code move-result} after every call. */
public final class CallChains {
    private CallChains() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        Link first = new Link(0);
        Link link = first;
        for (int value = 1; value < 7; value++) {
            link = link.append(value % 2 == 0 ? new Link(value) : new Detour(value));
        }
        link.append(first);
        long sum = 0;
        for (int i = 0; i < 60_000; i++) {
            link = link.next().next().next().next().next().next().next().next();
            sum += link.next().next().next().value;
        }
        return Checksum.expect(140_000L, sum);
    }

    private static class Link {
        final int value;
        Link successor = this;

        Link(int value) {
            this.value = value;
        }

        Link append(Link link) {
            successor = link;
            return link;
        }

        Link next() {
            return successor;
        }
    }

    /** A second implementation, so that {@code next} stays a virtual call. */
    private static final class Detour extends Link {
        Detour(int value) {
            super(value);
        }

        @Override
        Link next() {
            return value == 3 ? successor.next() : successor;
        }
    }
}
