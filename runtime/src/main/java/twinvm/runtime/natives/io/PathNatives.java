package twinvm.runtime.natives.io;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.HostFailure;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;

/** The natives of the guest's {@code Path}. They are pure functions of their arguments, so they are not recorded. */
final class PathNatives {
    private PathNatives() {}

    static @Nullable NativeMethod bind(String name) {
        NativeMethod function = bindFunction(name);
        if (function == null) {
            return null;
        }
        return call -> {
            try {
                return function.invoke(call);
            } catch (IllegalArgumentException e) {
                throw HostCallMarshaller.createThrowUpcall(call, HostFailure.of(e));
            }
        };
    }

    private static @Nullable NativeMethod bindFunction(String name) {
        return switch (name) {
            case "fromUri" -> call -> toGuestString(call, Path.of(URI.create(call.getString(0))));
            case "parseText" -> call -> toGuestString(call, getPath(call, 0));
            case "getRootText" -> call -> toGuestString(call, getPath(call, 0).getRoot());
            case "getFileNameText" ->
                call -> toGuestString(call, getPath(call, 0).getFileName());
            case "getParentText" -> call -> toGuestString(call, getPath(call, 0).getParent());
            case "getSubpathText" ->
                call -> toGuestString(call, getPath(call, 0).subpath(call.getInt(1), call.getInt(2)));
            case "normalizeText" -> call -> toGuestString(call, getPath(call, 0).normalize());
            case "toAbsoluteText" ->
                call -> toGuestString(call, getPath(call, 0).toAbsolutePath());
            case "resolveText" -> call -> toGuestString(call, getPath(call, 0).resolve(getPath(call, 1)));
            case "relativizeText" ->
                call -> toGuestString(call, getPath(call, 0).relativize(getPath(call, 1)));
            case "isAbsolute" -> ofBoolean(call -> getPath(call, 0).isAbsolute());
            case "hasPrefix" -> ofBoolean(call -> getPath(call, 0).startsWith(getPath(call, 1)));
            case "hasSuffix" -> ofBoolean(call -> getPath(call, 0).endsWith(getPath(call, 1)));
            case "countNames" -> call -> getPath(call, 0).getNameCount();
            case "compare" -> call -> getPath(call, 0).compareTo(getPath(call, 1));
            case "hash" -> call -> getPath(call, 0).hashCode();
            default -> null;
        };
    }

    private static Path getPath(NativeCall call, int slot) {
        return Path.of(call.getString(slot));
    }

    private static int toGuestString(NativeCall call, @Nullable Path path) {
        return path == null ? 0 : call.newString(path.toString());
    }
}
