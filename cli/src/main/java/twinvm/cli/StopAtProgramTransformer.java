package twinvm.cli;

import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;

/** Stops option parsing at PROGRAM: as for {@code java}, the remaining arguments belong to the guest. */
final class StopAtProgramTransformer implements IModelTransformer {

    @Override
    public CommandSpec transform(CommandSpec command) {
        command.parser().stopAtPositional(true);
        return command;
    }
}
