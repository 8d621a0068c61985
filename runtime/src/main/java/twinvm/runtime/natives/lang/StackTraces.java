package twinvm.runtime.natives.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.modules.BuiltInLoader;
import twinvm.runtime.modules.GuestModule;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.SourcePosition;

/** Converts source positions to guest {@code StackTraceElement}s. */
public final class StackTraces {

    // The bits of StackTraceElement.format.
    private static final int OMIT_LOADER_NAME = 1;
    private static final int OMIT_MODULE_VERSION = 2;

    private StackTraces() {}

    /** Returns a guest {@code StackTraceElement[]} for the first {@code maxDepth} of {@code positions}. */
    public static int toElements(NativeCall call, List<SourcePosition> positions, int maxDepth) {
        List<SourcePosition> innermost = positions.subList(0, Math.min(positions.size(), maxDepth));
        return call.getObjects()
                .newArray("[Ljava/lang/StackTraceElement;", innermost, position -> toElement(call, position));
    }

    static int toElement(NativeCall call, SourcePosition position) {
        GuestObjects objects = call.getObjects();
        GuestClass owner = position.method().getOwner();
        int element = objects.allocate(call.loadInitializedClass("java/lang/StackTraceElement"));
        objects.setReference(element, "declaringClass", intern(call, owner.getJavaName()));
        objects.setReference(
                element, "methodName", intern(call, position.method().getName()));
        objects.setReference(element, "fileName", intern(call, owner.getNode().sourceFile));
        objects.setInt(element, "lineNumber", position.line());
        BuiltInLoader builtInLoader = ClassLoaderData.findBuiltInLoader(owner);
        GuestModule module = ClassLoaderData.getModule(owner);
        objects.setReference(element, "classLoaderName", getLoaderName(call, owner, builtInLoader));
        objects.setReference(element, "moduleName", intern(call, module.getName()));
        objects.setReference(element, "moduleVersion", intern(call, module.getVersion()));
        int format = (builtInLoader != null ? OMIT_LOADER_NAME : 0) | (module.showsVersion() ? 0 : OMIT_MODULE_VERSION);
        objects.setInt(element, "format", format);
        return element;
    }

    private static int getLoaderName(NativeCall call, GuestClass type, @Nullable BuiltInLoader builtInLoader) {
        return switch (builtInLoader) {
            case BOOT -> 0;
            case PLATFORM -> intern(call, "platform");
            case APPLICATION -> intern(call, "app");
            case null -> call.getObjects().getInt(type.getLoader().getObject().ref, "name");
        };
    }

    private static int intern(NativeCall call, @Nullable String text) {
        return text == null ? 0 : call.getStrings().intern(text);
    }
}
