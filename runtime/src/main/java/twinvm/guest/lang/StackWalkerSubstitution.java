package twinvm.guest.lang;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code java.lang.StackWalker}.
 */
final class StackWalkerSubstitution {
    @Alias
    private native boolean hasOption(StackWalker.Option option);

    @Substitute
    <T> T walk(Function<? super Stream<StackWalker.StackFrame>, ? extends T> function) {
        StackWalk walk = beginWalk();
        try {
            return function.apply(StreamSupport.stream(walk, false));
        } finally {
            walk.close();
        }
    }

    @Substitute
    void forEach(Consumer<? super StackWalker.StackFrame> action) {
        StackWalk walk = beginWalk();
        for (WalkedFrame frame = walk.readFrame(); frame != null; frame = walk.readFrame()) {
            action.accept(frame);
        }
    }

    @Substitute
    Class<?> getCallerClass() {
        if (!hasOption(StackWalker.Option.RETAIN_CLASS_REFERENCE)) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
        StackWalk walk = new StackWalk(true, false);
        walk.readFrame();
        WalkedFrame caller = walk.readFrame();
        if (caller == null) {
            throw new IllegalCallerException("no caller");
        }
        return caller.owner;
    }

    private StackWalk beginWalk() {
        return new StackWalk(
                hasOption(StackWalker.Option.RETAIN_CLASS_REFERENCE),
                hasOption(StackWalker.Option.SHOW_REFLECT_FRAMES) || hasOption(StackWalker.Option.SHOW_HIDDEN_FRAMES));
    }
}
