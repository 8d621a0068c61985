package twinvm.benchmarks.features;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Exceptions, stack traces and stack walks. */
final class StackFeatures {
    private static final RuntimeException PREALLOCATED = new IllegalStateException("preallocated");
    private static final int[][] ARRAYS = {null, {}};

    private StackFeatures() {}

    static void addTo(Catalog catalog) {
        catalog.add(
                "exception.create",
                _ -> new IllegalStateException("message").getMessage().length());
        addThrowing(catalog, "exception.preallocated", _ -> {
            throw PREALLOCATED;
        });
        addThrowing(catalog, "exception.throw", _ -> {
            throw new IllegalStateException("message");
        });
        addThrowing(
                catalog,
                "exception.unwind20",
                _ -> Catalog.<Long>callAtDepth(20, () -> {
                    throw new IOException("deep");
                }));
        addThrowing(catalog, "exception.nullMessage", index -> ARRAYS[0][index]);
        addThrowing(catalog, "exception.bounds", index -> ARRAYS[1][index]);
        addThrowing(catalog, "exception.division", index -> index / ARRAYS[1].length);
        addThrowing(catalog, "exception.cast", _ -> ((String) (Object) ARRAYS).length());
        addThrowing(catalog, "exception.parse", _ -> Integer.parseInt("12x"));
        addThrowing(
                catalog,
                "exception.missingClass",
                _ -> Class.forName("no.such.Type").getModifiers());
        addThrowing(catalog, "exception.missingFile", _ -> Files.size(Path.of("/no/such/file")));
        catalog.add("exception.stackOverflow", _ -> {
            try {
                return recurse(0);
            } catch (StackOverflowError _) {
                return 1;
            }
        });
        for (int depth : new int[] {0, 200}) {
            catalog.addLoop("trace.get" + depth, count -> Catalog.callAtDepth(depth, () -> sumLineNumbers(count)));
        }
        catalog.add(
                "trace.thread", _ -> Thread.currentThread().getStackTrace()[1].getLineNumber());
        catalog.add("trace.print", _ -> {
            StringWriter text = new StringWriter();
            new Exception("outer", new Error("inner")).printStackTrace(new PrintWriter(text));
            return text.toString().indexOf("at ");
        });
        catalog.add(
                "walker.first",
                _ -> StackWalker.getInstance()
                        .walk(Stream::findFirst)
                        .orElseThrow()
                        .getLineNumber());
        catalog.add(
                "walker.caller",
                _ -> StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                        .getCallerClass()
                        .getName()
                        .length());
        catalog.addLoop("walker.count200", count -> Catalog.callAtDepth(200, () -> countFrames(count)));
    }

    private static void addThrowing(Catalog catalog, String name, Catalog.Operation operation) {
        catalog.add(name, index -> {
            try {
                return operation.run(index);
            } catch (Exception e) {
                return e.getMessage().length();
            }
        });
    }

    private static int recurse(int depth) {
        return depth < 0 ? 0 : recurse(depth + 1) + 1;
    }

    private static long sumLineNumbers(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += new Throwable().getStackTrace()[0].getLineNumber();
        }
        return sum;
    }

    private static long countFrames(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += StackWalker.getInstance().walk(Stream::count);
        }
        return sum;
    }
}
