package twinvm.workbench.trace.recorder;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.program.ClassPath;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.SourceText;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceStep;

/** The distinct source files of a trace, shared by its machine traces. */
final class SourceFileTable {
    private final ProgramCode code;
    private final List<Trace.SourceFile> files = new ArrayList<>();
    private final Map<String, Integer> indexByClassName = new HashMap<>();

    SourceFileTable(ProgramCode code) {
        this.code = code;
    }

    ClassPath getClassPath() {
        return code.classPath();
    }

    List<Trace.SourceFile> getFiles() {
        return files;
    }

    /** Returns the index of the source file of {@code type}, or {@link TraceStep#NONE} if it is unavailable. */
    int getFileIndex(GuestClass type) {
        return indexByClassName.computeIfAbsent(type.getName(), name -> {
            Trace.SourceFile file = isSmali(type)
                    ? readSmaliFile(Path.of(type.getDefinition().getLocation()))
                    : new Trace.SourceFile(
                            Objects.requireNonNullElse(type.getNode().sourceFile, type.getJavaName()),
                            code.readSourceLines(name));
            if (!file.lines().isEmpty() && !files.contains(file)) {
                files.add(file);
            }
            return files.indexOf(file);
        });
    }

    /** Returns the {@code instructions} of {@code method}, with line numbers that refer to its file in this table. */
    List<InstructionView> assignLines(GuestMethod method, List<InstructionView> instructions) {
        int index = getFileIndex(method.getOwner());
        return index != TraceStep.NONE && isSmali(method.getOwner())
                ? SmaliLineMapper.assignLines(
                        instructions,
                        method.getName() + method.getDescriptor(),
                        files.get(index).lines())
                : instructions;
    }

    private static boolean isSmali(GuestClass type) {
        return String.valueOf(type.getDefinition().getLocation()).endsWith(".smali");
    }

    private Trace.SourceFile readSmaliFile(Path file) {
        String text = SourceText.read(file, Charset.forName(code.encoding()));
        return new Trace.SourceFile(file.getFileName().toString(), text.lines().toList());
    }
}
