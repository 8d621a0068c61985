package twinvm.runtime.hostio;

import java.util.Locale;

/** The operations that a guest can request. The comment on each group names the class that implements it. */
public enum HostOperation {
    // LiveHostIo
    GET_START_TIME(Kind.QUERY),
    IS_TERMINAL(Kind.QUERY),
    MEASURE(Kind.MEASUREMENT),
    GENERATE_RANDOM_BYTES(Kind.ENTROPY),
    GENERATE_SEED(Kind.ENTROPY),
    READ_INPUT(Kind.INPUT),
    GET_AVAILABLE_INPUT(Kind.INPUT),

    // IoFileOperations: java.io.File
    CANONICALIZE(Kind.QUERY),
    GET_BOOLEAN_ATTRIBUTES(Kind.QUERY),
    CHECK_ACCESS(Kind.QUERY),
    GET_LAST_MODIFIED_TIME(Kind.QUERY),
    GET_LENGTH(Kind.QUERY),
    GET_SPACE(Kind.QUERY),
    LIST(Kind.QUERY),
    LIST_ROOTS(Kind.QUERY),
    CREATE_FILE_EXCLUSIVELY(Kind.CHANGE),
    CREATE_DIRECTORY(Kind.CHANGE),
    DELETE(Kind.CHANGE),
    RENAME(Kind.CHANGE),
    SET_PERMISSION(Kind.CHANGE),
    SET_LAST_MODIFIED_TIME(Kind.CHANGE),
    SET_READ_ONLY(Kind.CHANGE),

    // FileDescriptorTable: streams and channels
    OPEN_INPUT(Kind.QUERY),
    OPEN_OUTPUT(Kind.CHANGE),
    OPEN_RANDOM_ACCESS(Kind.CHANGE),
    OPEN_TO_READ(Kind.QUERY),
    OPEN_TO_WRITE(Kind.CHANGE),
    READ(Kind.OPEN_FILE),
    GET_AVAILABLE(Kind.OPEN_FILE),
    GET_POSITION(Kind.OPEN_FILE),
    SEEK(Kind.OPEN_FILE),
    GET_SIZE(Kind.OPEN_FILE),
    IS_OTHER(Kind.OPEN_FILE),
    GET_FILE_KEY(Kind.OPEN_FILE),
    MAP(Kind.OPEN_FILE),
    FORCE(Kind.OPEN_FILE),
    LOCK(Kind.OPEN_FILE),
    UNLOCK(Kind.OPEN_FILE),
    CLOSE(Kind.OPEN_FILE),
    WRITE(Kind.CHANGE),
    RESIZE(Kind.CHANGE),
    TRANSFER_TO(Kind.CHANGE),
    TRANSFER_FROM(Kind.CHANGE),

    // NioFileOperations: java.nio.file
    PROBE_CONTENT_TYPE(Kind.QUERY),
    GET_ATTRIBUTE_VIEWS(Kind.QUERY),
    CHECK_PATH(Kind.QUERY),
    READ_BASIC_ATTRIBUTES(Kind.QUERY),
    READ_NAMED_ATTRIBUTES(Kind.QUERY),
    LIST_ENTRIES(Kind.QUERY),
    IS_SAME_FILE(Kind.QUERY),
    IS_HIDDEN(Kind.QUERY),
    TO_REAL_PATH(Kind.QUERY),
    TO_URI(Kind.QUERY),
    READ_LINK(Kind.QUERY),
    GET_FILE_STORE(Kind.QUERY),
    FIND_PRINCIPAL(Kind.QUERY),
    SET_ATTRIBUTE(Kind.CHANGE),
    MAKE_DIRECTORY(Kind.CHANGE),
    MAKE_LINK(Kind.CHANGE),
    REMOVE(Kind.CHANGE),
    COPY(Kind.CHANGE),
    MOVE(Kind.CHANGE);

    /** Selects the section of the replay log, and how a replay handles a request without a recorded response. */
    enum Kind {
        /** Reads host state and has no side effect. */
        QUERY,
        /** Uses a file that is already open, and leaves its content as it was. */
        OPEN_FILE,
        /** Modifies the file system, so only the recorded run executes it. */
        CHANGE,
        /** Records a value that the VM has measured on the host, such as a CPU time. */
        MEASUREMENT,
        ENTROPY,
        INPUT
    }

    private final Kind kind;

    HostOperation(Kind kind) {
        this.kind = kind;
    }

    Kind getKind() {
        return kind;
    }

    /** Converts a method name to its operation: {@code getLength} gives {@link #GET_LENGTH}. */
    public static HostOperation fromMethodName(String name) {
        StringBuilder constant = new StringBuilder();
        for (char letter : name.toCharArray()) {
            constant.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toUpperCase(letter));
        }
        return valueOf(constant.toString());
    }

    /** Whether the first argument is a path and the response is a descriptor. */
    boolean opensFile() {
        return switch (this) {
            case OPEN_INPUT, OPEN_OUTPUT, OPEN_RANDOM_ACCESS, OPEN_TO_READ, OPEN_TO_WRITE -> true;
            default -> false;
        };
    }

    /** Whether the first argument is a descriptor. */
    boolean usesOpenFile() {
        return switch (this) {
            case WRITE, RESIZE, TRANSFER_TO, TRANSFER_FROM -> true;
            default -> kind == Kind.OPEN_FILE;
        };
    }

    String toDisplayName() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
