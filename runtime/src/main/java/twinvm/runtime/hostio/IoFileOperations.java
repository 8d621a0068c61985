package twinvm.runtime.hostio;

import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operations of {@code java.io.FileSystem}, which also defines the constants below. */
final class IoFileOperations {
    static final Set<HostOperation> OPERATIONS =
            Collections.unmodifiableSet(EnumSet.range(HostOperation.CANONICALIZE, HostOperation.SET_READ_ONLY));

    private static final long EXISTS = 1;
    private static final long REGULAR = 2;
    private static final long DIRECTORY = 4;
    private static final long HIDDEN = 8;

    private static final int ACCESS_WRITE = 2;
    private static final int ACCESS_READ = 4;

    private static final int SPACE_TOTAL = 0;
    private static final int SPACE_FREE = 1;

    private IoFileOperations() {}

    static @Nullable Object execute(HostRequest request) throws IOException {
        if (request.operation() == HostOperation.LIST_ROOTS) {
            return getDriveMask();
        }
        File file = new File(request.getString(0));
        return switch (request.operation()) {
            case CANONICALIZE -> file.getCanonicalPath();
            case GET_BOOLEAN_ATTRIBUTES -> getBooleanAttributes(file);
            case CHECK_ACCESS -> checkAccess(file, (int) request.getLong(1));
            case GET_LAST_MODIFIED_TIME -> file.lastModified();
            case GET_LENGTH -> file.length();
            case GET_SPACE -> getSpace(file, (int) request.getLong(1));
            case LIST -> file.list();
            case CREATE_FILE_EXCLUSIVELY -> file.createNewFile();
            case CREATE_DIRECTORY -> file.mkdir();
            case DELETE -> file.delete();
            case RENAME -> file.renameTo(new File(request.getString(1)));
            case SET_PERMISSION ->
                setPermission(file, (int) request.getLong(1), request.getBoolean(2), request.getBoolean(3));
            case SET_LAST_MODIFIED_TIME -> file.setLastModified(request.getLong(1));
            case SET_READ_ONLY -> file.setReadOnly();
            default -> throw new AssertionError(request);
        };
    }

    /** Requested only on Windows. Bit 0 is drive A. */
    private static long getDriveMask() {
        long letters = 0;
        for (File root : File.listRoots()) {
            letters |= 1L << (root.getPath().charAt(0) - 'A');
        }
        return letters;
    }

    private static long getBooleanAttributes(File file) {
        long hidden = file.isHidden() ? HIDDEN : 0;
        if (!file.exists()) {
            return hidden;
        }
        return hidden | EXISTS | (file.isFile() ? REGULAR : 0) | (file.isDirectory() ? DIRECTORY : 0);
    }

    private static boolean checkAccess(File file, int access) {
        return switch (access) {
            case ACCESS_READ -> file.canRead();
            case ACCESS_WRITE -> file.canWrite();
            default -> file.canExecute();
        };
    }

    private static boolean setPermission(File file, int access, boolean enable, boolean ownerOnly) {
        return switch (access) {
            case ACCESS_READ -> file.setReadable(enable, ownerOnly);
            case ACCESS_WRITE -> file.setWritable(enable, ownerOnly);
            default -> file.setExecutable(enable, ownerOnly);
        };
    }

    private static long getSpace(File file, int kind) {
        return switch (kind) {
            case SPACE_TOTAL -> file.getTotalSpace();
            case SPACE_FREE -> file.getFreeSpace();
            default -> file.getUsableSpace();
        };
    }
}
