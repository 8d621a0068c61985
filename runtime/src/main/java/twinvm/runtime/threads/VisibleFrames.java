package twinvm.runtime.threads;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.AnnotationNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.substitutions.SubstitutedClass;

/** Selects the frames that a program sees in stack traces and thread dumps. */
public final class VisibleFrames {
    private static final String HIDDEN = "Ljdk/internal/vm/annotation/Hidden;";

    private VisibleFrames() {}

    /** The visible frames of a thread, innermost first. It stops soon after {@code limit} of them. */
    public static List<SourcePosition> collect(GuestThread thread, int limit) {
        return thread.hasFrames() ? collect(new FrameCursor(thread), limit) : List.of();
    }

    /** The same from the frame at {@code frames} on. It leaves the cursor at the last frame that it has read. */
    public static List<SourcePosition> collect(FrameCursor frames, int limit) {
        List<SourcePosition> all = new ArrayList<>();
        int visibleCount = 0;
        boolean isComplete;
        do {
            all.addAll(frames.getCode().getSourcePositions(frames.getPc()));
            // A hidden frame may supply its caller's line, so the two are never separated.
            isComplete = !isHidden(frames.getCode().getMethod()) && ++visibleCount >= limit;
        } while (!isComplete && frames.moveToCaller());
        return filter(all);
    }

    /** Drops hidden frames. A substituted method shows the line of its original body, or that it was native. */
    public static List<SourcePosition> filter(List<SourcePosition> all) {
        List<SourcePosition> visible = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            SourcePosition position = all.get(i);
            GuestMethod method = position.method();
            if (isHidden(method)) {
                continue;
            }
            int line = position.line();
            if (line < 0 && method.getOwner().getDefinition() instanceof SubstitutedClass patched) {
                if (patched.wasNative(method.getNode())) {
                    line = SourcePosition.NATIVE_LINE;
                } else if (i > 0 && all.get(i - 1).method().hasAnyFlag(SubstitutedClass.ACC_INJECTED)) {
                    line = all.get(i - 1).line();
                }
            }
            visible.add(new SourcePosition(method, position.offset(), line));
        }
        return visible;
    }

    /** Whether {@code method} is the VM's own, or one of the library's that HotSpot hides too. */
    public static boolean isHidden(GuestMethod method) {
        GuestClass owner = method.getOwner();
        if (owner.isGenerated() || owner.getHost() != null || method.hasAnyFlag(SubstitutedClass.ACC_INJECTED)) {
            return true;
        }
        List<AnnotationNode> annotations = method.getNode().visibleAnnotations;
        for (int i = 0; annotations != null && i < annotations.size(); i++) {
            if (annotations.get(i).desc.equals(HIDDEN)) {
                return !owner.isApplication();
            }
        }
        return false;
    }
}
