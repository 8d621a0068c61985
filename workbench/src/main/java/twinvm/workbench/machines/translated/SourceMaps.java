package twinvm.workbench.machines.translated;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.tree.MethodNode;
import twinvm.dispatch.isa.SourceMap;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.SourcePosition;
import twinvm.translator.Origin;
import twinvm.translator.backend.TranslatedCode;
import twinvm.workbench.machines.spi.GuestClassLookup;

/** Converts the origins of translated instructions to source positions. */
public final class SourceMaps {
    private SourceMaps() {}

    /** {@code classes} is the lookup with which {@code method} was translated. */
    public static SourceMap of(
            GuestMethod method, TranslatedCode translated, int instructionCount, GuestClassLookup classes) {
        int[] offsets = new int[instructionCount];
        int[] lines = new int[instructionCount];
        Map<Integer, List<SourcePosition>> inlined = new HashMap<>();
        for (int index = 0; index < instructionCount; index++) {
            Origin origin = translated.getOrigin(index);
            offsets[index] = origin.getBytecodeOffset();
            lines[index] = origin.line();
            if (origin.caller() != null) {
                inlined.put(index, listSourcePositions(origin, classes));
            }
        }
        return new SourceMap(method, offsets, lines, inlined);
    }

    private static List<SourcePosition> listSourcePositions(Origin innermost, GuestClassLookup classes) {
        List<SourcePosition> positions = new ArrayList<>();
        for (Origin origin = innermost; origin != null; origin = origin.caller()) {
            MethodNode node = origin.method().node();
            GuestMethod method = classes.findMethod(origin.method().owner(), node.name + node.desc);
            positions.add(
                    new SourcePosition(Objects.requireNonNull(method), origin.getBytecodeOffset(), origin.line()));
        }
        return positions;
    }
}
