package twinvm.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import twinvm.workbench.host.AotCache;

@Command(
        name = "aot",
        description = "Create the start-up cache now, not in the background, and print its file.",
        customSynopsis = "twinvm aot [DIRECTORY]",
        footer = {"%nExamples:", "  twinvm aot", "  bin/twinvm aot lib/aot"})
final class AotCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIRECTORY",
            description = "Default: the user's cache directory. The launcher also searches aot/ beside the jar.")
    @Nullable
    Path directory;

    AotCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        terminal.getOut().println(AotCache.create(AotTraining.class, directory));
        return 0;
    }
}
