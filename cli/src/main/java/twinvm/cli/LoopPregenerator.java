package twinvm.cli;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import twinvm.dispatch.loop.LoopClass;
import twinvm.workbench.Machine;
import twinvm.workbench.machines.Machines;

/** A step of the build, which adds the {@link LoopClass}es of every machine to the jar, so that no run generates them. */
public final class LoopPregenerator {
    private LoopPregenerator() {}

    /** Takes the jar to add to. The class path must hold the classes that it was assembled from. */
    public static void main(String[] args) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]))) {
            writeLoops(jar.getPath("/"));
        }
    }

    static void writeLoops(Path root) throws IOException {
        for (Machine machine : Machine.values()) {
            for (LoopClass loop : LoopClass.listAll(Machines.get(machine).getInstructionSet())) {
                Files.write(root.resolve(loop.getName().replace('.', '/') + ".class"), loop.generateClassFile());
            }
        }
    }
}
