import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Walks stacks of every depth around the boundaries of the walker's batches. */
public class StackWalks {
    public static void main(String[] args) throws Exception {
        for (int depth : new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 30, 900}) {
            System.out.println(recurse(depth));
        }
        Stream<StackWalker.StackFrame> escaped = StackWalker.getInstance().walk(frames -> frames);
        Checks.print("escaped", escaped::count);
        Checks.print("other thread", () -> StackWalker.getInstance().walk(frames -> CompletableFuture.supplyAsync(frames::count, task -> new Thread(task, "other").start()).join()));
        Checks.print("nested", () -> StackWalker.getInstance().walk(outer -> outer.map(frame -> frame.getMethodName() + " " + StackWalker.getInstance().walk(Stream::findFirst).isPresent()).toList()));
    }

    public static String recurse(int depth) throws Exception {
        if (depth == 0) {
            List<String> frames = new ArrayList<>();
            StackWalker.getInstance().forEach(frame -> frames.add(frame.getMethodName() + ":" + frame.getLineNumber()));
            List<String> shown = StackWalker.getInstance(StackWalker.Option.SHOW_REFLECT_FRAMES).walk(stream -> stream.map(Object::toString).toList());
            Class<?> caller = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
            return List.of(frames.size(), frames.hashCode(), shown.size(), shown.hashCode(), caller).toString();
        }
        Callable<String> next = () -> recurse(depth - 1);
        return switch (depth % 3) {
            case 0 -> (String) StackWalks.class.getMethod("recurse", int.class).invoke(null, depth - 1);
            case 1 -> next.call();
            default -> recurse(depth - 1);
        };
    }
}
