package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.machines.view.PassAttribution;
import twinvm.workbench.machines.view.SymbolFormatter;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.TraceStep;
import twinvm.workbench.trace.TraceWindow;
import twinvm.workbench.trace.TracedMethod;

/** The methods that a recorder has encountered. Those that the trace references get an index. */
final class TracedMethodTable {
    /** One method. Its {@link CodeView} is created on first use. */
    final class Entry {
        final DecodedMethod code;
        final GuestMethod method;
        final boolean isNative;

        /** Whether its instructions are recorded as steps inside the window. */
        final boolean isTraced;

        /** Whether the window's method filter selects it, and therefore its callees. */
        final boolean isSelected;

        private @Nullable CodeView view;
        private AlignmentRole[] roles = {};
        private List<Set<Integer>> rootCells = List.of();
        private final Map<Integer, String> typesBefore = new HashMap<>();
        private boolean hasBranchToEntry;
        private int tableIndex = TraceStep.NONE;

        private Entry(DecodedMethod code) {
            this.code = code;
            method = code.getMethod();
            isNative = code.getCodeSize() == 0;
            GuestClass owner = method.getOwner();
            boolean hasCode = !isNative && !owner.isGenerated();
            isSelected = hasCode
                    && (window.methods().matchesAll()
                            ? owner.isApplication()
                            : window.methods().matches(method.toString()));
            // The library's instruction count includes generated code, so a trace of the library includes it too.
            isTraced = isSelected || (hasCode && owner.isApplication()) || (!isNative && window.includesLibrary());
        }

        CodeView getView() {
            if (view == null) {
                view = views.apply(method);
                roles = view.getInstructions().stream().map(AlignmentRole::of).toArray(AlignmentRole[]::new);
                rootCells = Stream.<Set<Integer>>generate(TreeSet::new)
                        .limit(roles.length)
                        .toList();
                hasBranchToEntry = view.hasBranchToEntry();
            }
            return view;
        }

        /** Memoizes {@link CodeView#getTypesBefore}, which every step reads several times. */
        String getTypesBefore(int index) {
            return typesBefore.computeIfAbsent(index, getView()::getTypesBefore);
        }

        boolean hasBranchToEntry() {
            getView();
            return hasBranchToEntry;
        }

        /** Returns the index of the instruction that contains the code address {@code pc}. */
        int getInstructionIndex(int pc) {
            return Math.max(0, code.getInstructionAt(pc).getIndex());
        }

        InstructionView getInstruction(int index) {
            return getView().getInstructions().get(index);
        }

        /** Returns the mutable set of cells that are GC roots before the instruction at {@code index}. */
        Set<Integer> getRootCells(int index) {
            getView();
            return rootCells.get(index);
        }

        /** Returns the offset of {@code cell} from the frame pointer. */
        int getSlot(int cell) {
            return code.getMetadata().getSlot(cell);
        }

        AlignmentRole getRole(int index) {
            getView();
            return roles[index];
        }

        /** Only a jump can execute twice in succession without having been restarted. */
        boolean isJump(int index) {
            return getRole(index) == AlignmentRole.BRANCH || getRole(index) == AlignmentRole.GOTO;
        }

        /** Returns the index in {@link MachineTrace#methods}, which is assigned on first use. */
        int getIndex() {
            if (tableIndex == TraceStep.NONE) {
                tableIndex = indexedEntries.size();
                indexedEntries.add(this);
            }
            return tableIndex;
        }
    }

    private final Vm vm;
    private final TraceWindow window;
    private final Function<GuestMethod, CodeView> views;
    private final Map<DecodedMethod, Entry> entries = new IdentityHashMap<>();
    private final List<Entry> indexedEntries = new ArrayList<>();

    TracedMethodTable(Vm vm, TraceWindow window, Function<GuestMethod, CodeView> views) {
        this.vm = vm;
        this.window = window;
        this.views = views;
    }

    Entry getEntryAt(int pc) {
        return entries.computeIfAbsent((DecodedMethod) vm.getEngine().getCodeAt(pc), Entry::new);
    }

    List<TracedMethod> createTracedMethods(SourceFileTable sources) {
        return indexedEntries.stream()
                .map(entry -> createTracedMethod(entry, sources))
                .toList();
    }

    private static TracedMethod createTracedMethod(Entry entry, SourceFileTable sources) {
        GuestClass owner = entry.method.getOwner();
        String name = SymbolFormatter.formatSimpleName(owner) + "." + entry.method.getName();
        if (!entry.isTraced) {
            return new TracedMethod(
                    name,
                    owner.getJavaName(),
                    TraceStep.NONE,
                    entry.isNative,
                    0,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    PassAttribution.NONE);
        }
        CodeView view = entry.getView();
        return new TracedMethod(
                name,
                owner.getJavaName(),
                sources.getFileIndex(owner),
                false,
                view.getLocalCount(),
                view.getVariables(),
                sources.assignLines(entry.method, view.getInstructions()),
                entry.rootCells,
                view.formatExceptionTable(),
                view.getPassAttribution());
    }
}
