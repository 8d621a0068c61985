package twinvm.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** What a command, run in this process, printed and returned. */
record CommandResult(int status, String out, String err) {
    /** Runs {@code twinvm} with no input. A word may be a path. */
    static CommandResult of(Object... arguments) {
        return withInput("", arguments);
    }

    static CommandResult withInput(String input, Object... arguments) {
        return execute(input, new ByteArrayOutputStream(), arguments);
    }

    static CommandResult execute(String input, OutputStream out, Object... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err);
        int status = Twinvm.execute(
                terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new CommandResult(
                status, out instanceof ByteArrayOutputStream bytes ? decodeText(bytes) : "", decodeText(err));
    }

    private static String decodeText(ByteArrayOutputStream bytes) {
        return bytes.toString(StandardCharsets.UTF_8).replace(System.lineSeparator(), "\n");
    }
}
