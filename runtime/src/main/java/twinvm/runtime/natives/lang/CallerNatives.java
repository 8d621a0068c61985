package twinvm.runtime.natives.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.substitutions.SubstitutedClass;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.SourcePosition;
import twinvm.runtime.threads.VisibleFrames;

/** The natives that inspect the call stack, for {@code Reflection}, {@code VM} and {@code StackWalker}. */
final class CallerNatives {
    static final String STACK_WALK = "twinvm/guest/lang/StackWalk";
    private static final String WALKED_FRAME = "twinvm/guest/lang/WalkedFrame";

    private CallerNatives() {}

    static @Nullable NativeMethod bind(String name) {
        return switch (name) {
            case "getCallerClass" -> call -> call.getMirror(findCallerClass(call.thread()));
            case "getClassAccessFlags" -> ClassNatives::getAccessFlags;
            case "latestUserDefinedLoader0" -> CallerNatives::findLatestUserLoader;
            case "readBatch" -> CallerNatives::readBatch;
            default -> null;
        };
    }

    /** The class that called the caller-sensitive method that called this native. */
    private static @Nullable GuestClass findCallerClass(GuestThread thread) {
        FrameCursor frames = new FrameCursor(thread);
        boolean isBelowSensitiveMethod = false;
        while (frames.moveToCaller()) {
            for (SourcePosition position : frames.getCode().getSourcePositions(frames.getPc())) {
                GuestMethod method = position.method();
                if (isBelowSensitiveMethod && !isReflectionFrame(method)) {
                    GuestClass owner = method.getOwner();
                    return owner.isGenerated() && owner.getHost() != null ? owner.getHost() : owner;
                }
                // The original body of a substituted method is an extra frame, which is skipped.
                isBelowSensitiveMethod |= !method.hasAnyFlag(SubstitutedClass.ACC_INJECTED);
            }
        }
        return null;
    }

    /** Whether the method is part of a reflective call or of a method handle. */
    private static boolean isReflectionFrame(GuestMethod method) {
        GuestClass owner = method.getOwner();
        if (owner.isGenerated() && owner.getHost() != null) {
            return !owner.getName().contains("$$Lambda");
        }
        return owner.getName().equals("jdk/internal/reflect/DirectMethodHandleAccessor")
                || (owner.getName().equals("java/lang/reflect/Method")
                        && method.getName().equals("invoke"))
                || (owner.getName().startsWith("java/lang/invoke/") && VisibleFrames.isHidden(method));
    }

    /** The library interprets null as the platform loader, so the application loader is created here if necessary. */
    private static long findLatestUserLoader(NativeCall call) {
        FrameCursor frames = new FrameCursor(call.thread());
        while (frames.moveToCaller()) {
            for (SourcePosition position : frames.getCode().getSourcePositions(frames.getPc())) {
                ClassLoaderData loader = position.method().getOwner().getLoader();
                if (loader.getKind() != ClassLoaderData.Kind.BOOT && !VisibleFrames.isHidden(position.method())) {
                    call.loadInitializedClass("jdk/internal/loader/ClassLoaders");
                    return loader.getObject().ref;
                }
            }
        }
        return 0;
    }

    /** Returns the frames below the last that a {@code StackWalk} has read. The argument is about how many. */
    private static long readBatch(NativeCall call) {
        GuestObjects objects = call.getObjects();
        int walk = call.getReference(0);
        long link = objects.getLong(walk, "lastFrameLink");
        FrameCursor frames = link == 0
                ? new FrameCursor(call.thread())
                : new FrameCursor(call.thread(), FrameCursor.unpackFp(link), FrameCursor.unpackPc(link));
        List<SourcePosition> positions =
                frames.moveToCaller() ? VisibleFrames.collect(frames, call.getInt(1)) : List.of();
        int batch =
                objects.newArray("[L" + WALKED_FRAME + ";", positions, position -> createWalkedFrame(call, position));
        objects.setLong(walk, "lastFrameLink", FrameCursor.packLink(frames.getFp(), frames.getPc()));
        return batch;
    }

    private static int createWalkedFrame(NativeCall call, SourcePosition position) {
        GuestObjects objects = call.getObjects();
        int frame = objects.allocate(call.loadInitializedClass(WALKED_FRAME));
        objects.setReference(frame, "element", StackTraces.toElement(call, position));
        objects.setReference(frame, "owner", call.getMirror(position.method().getOwner()));
        objects.setReference(
                frame, "descriptor", call.getStrings().intern(position.method().getDescriptor()));
        objects.setInt(frame, "offset", position.offset());
        return frame;
    }
}
