package twinvm.workbench.trace.recorder;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.SpaceUsage;
import twinvm.runtime.threads.GuestThread;
import twinvm.workbench.machines.view.SymbolFormatter;
import twinvm.workbench.trace.ObjectHistory.Retainer;
import twinvm.workbench.trace.ObjectHistory.RetainerKind;

/** Decorates a recorder. Before each step, it follows each recorded root path through the real heap. */
final class HeapCheckingProbe implements Probe {
    final List<String> failures = new ArrayList<>();

    /** By position. */
    final Map<Integer, List<SpaceUsage>> usage = new TreeMap<>();

    int checkedPathCount;

    private final Vm vm;
    private final Heap heap;
    private final TraceRecorder recorder;
    private final Map<Object, String> holderNames = new IdentityHashMap<>();
    private final Map<String, Set<Integer>> rootsByHolder = new HashMap<>();

    /** The root at which a path last began. It is tried first, because a holder can have thousands. */
    private final Map<Retainer, Integer> lastRoots = new IdentityHashMap<>();

    private final BitSet likelyRoots = new BitSet();
    private final Map<Retainer, GuestClass> lastClasses = new IdentityHashMap<>();

    HeapCheckingProbe(Vm vm, TraceRecorder recorder) {
        this.vm = vm;
        this.heap = vm.getHeap();
        this.recorder = recorder;
    }

    @Override
    public void beforeLinking(GuestThread thread, DecodedInstruction instruction) {
        beforeInstruction(thread, instruction);
    }

    @Override
    public void beforeInstruction(GuestThread thread, DecodedInstruction instruction) {
        int previousPosition = recorder.getPosition();
        recorder.beforeInstruction(thread, instruction);
        if (recorder.getPosition() > previousPosition && recorder.getAllocation() != null) {
            checkHeap(recorder.getPosition() - 1);
        }
    }

    @Override
    public void afterInstruction(GuestThread thread, DecodedInstruction instruction) {
        recorder.afterInstruction(thread, instruction);
    }

    @Override
    public void afterException(DecodedInstruction instruction) {
        recorder.afterException(instruction);
    }

    private void checkHeap(int position) {
        usage.put(position, heap.getUsage().spaces());
        if (!recorder.getHeapRecorder().isScanCurrent()) {
            return;
        }
        recorder.getHeapRecorder().forEachRetainer((_, ref) -> {
            checkedPathCount++;
            likelyRoots.set(ref);
        });
        // Collecting all roots is slow, and needed only when a path begins at a new one.
        if (!findMissingPaths(likelyRoots::get).isEmpty()) {
            findMissingPaths(_ -> true).forEach(path -> failures.add("position " + position + ": " + path));
        }
    }

    private List<String> findMissingPaths(IntPredicate isRootUsed) {
        rootsByHolder.clear();
        heap.forEachRoot((holder, ref) -> {
            if (isRootUsed.test(ref)) {
                String name = holderNames.computeIfAbsent(holder, HeapCheckingProbe::formatHolder);
                rootsByHolder.computeIfAbsent(name, _ -> new HashSet<>()).add(ref);
            }
        });
        List<String> missing = new ArrayList<>();
        recorder.getHeapRecorder().forEachRetainer((retainer, ref) -> {
            if (!isPathInHeap(retainer, ref)) {
                missing.add(retainer + " of a " + vm.getObjects().getClassOf(ref));
            }
        });
        return missing;
    }

    private boolean isPathInHeap(Retainer retainer, int target) {
        List<String> links = retainer.links();
        return switch (retainer.kind()) {
            case UNREACHABLE -> rootsByHolder.values().stream().noneMatch(roots -> roots.contains(target));
            case OBJECT ->
                leadsTo(
                        recorder.getHeapRecorder().getAddress(retainer.objectId()),
                        links.isEmpty() ? List.of("…") : links,
                        target);
            case STATIC_FIELD ->
                Stream.concat(Stream.of(lastClasses.get(retainer)), Arrays.stream(vm.getMethodArea().classes))
                        .filter(type ->
                                type != null && type.findField(links.get(1).substring(1)) != null)
                        .filter(type -> formatClass(type).equals(links.getFirst()))
                        .anyMatch(type -> {
                            lastClasses.put(retainer, type);
                            int start = readField(type.getStatics().ref, type, links.get(1));
                            return leadsTo(start, links.subList(2, links.size()), target);
                        });
            case FRAME -> isPathFromHolder(retainer, links.getFirst(), links.subList(1, links.size()), target);
            case CLASS_LOADER, VM -> isPathFromHolder(retainer, retainer.kind().name(), links, target);
        };
    }

    private boolean isPathFromHolder(Retainer retainer, String holder, List<String> links, int target) {
        Set<Integer> roots = rootsByHolder.getOrDefault(holder, Set.of());
        return Stream.concat(Stream.of(lastRoots.getOrDefault(retainer, target)), roots.stream())
                .filter(root -> roots.contains(root) && leadsTo(root, links, target))
                .anyMatch(root -> {
                    lastRoots.put(retainer, root);
                    likelyRoots.set(root);
                    return true;
                });
    }

    private String formatClass(GuestClass type) {
        return holderNames.computeIfAbsent(type.getName(), _ -> SymbolFormatter.formatSimpleName(type));
    }

    private static String formatHolder(Object holder) {
        return switch (holder) {
            case GuestMethod method -> SymbolFormatter.formatSimpleName(method.getOwner()) + "." + method.getName();
            case ClassLoaderData _ -> RetainerKind.CLASS_LOADER.name();
            case null, default -> RetainerKind.VM.name();
        };
    }

    private boolean leadsTo(int start, List<String> links, int target) {
        int ref = start;
        for (String link : links) {
            if (ref == 0 || link.equals("…")) {
                return ref != 0 && isReachable(ref, target);
            }
            int number = link.charAt(0) == '.'
                    ? 0
                    : Integer.parseInt(link.substring(1).replace("]", ""));
            ref = switch (link.charAt(0)) {
                case '.' -> readField(ref, vm.getObjects().getClassOf(ref), link);
                case '[' -> heap.getShape(ref).isArray() ? readSlot(ref, ObjectLayout.ARRAY_HEADER + number) : 0;
                default -> readSlot(ref, number / ObjectLayout.WORD_BYTES);
            };
        }
        return ref == target;
    }

    private int readField(int ref, GuestClass type, String link) {
        GuestField field = type == null ? null : type.findField(link.substring(1));
        return field == null || ref == 0 ? 0 : readSlot(ref, field.offset());
    }

    /** Returns 0 unless the word at {@code offset} of {@code ref} holds a reference. */
    private int readSlot(int ref, int offset) {
        int[] value = {0};
        heap.forEachReferenceSlot(ref, slot -> value[0] = slot == ref + offset ? heap.getMemory()[slot] : value[0]);
        return value[0];
    }

    private boolean isReachable(int start, int target) {
        Set<Integer> visited = new HashSet<>(List.of(0, start));
        Deque<Integer> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty() && !visited.contains(target)) {
            heap.forEachReferenceSlot(queue.remove(), slot -> {
                if (visited.add(heap.getMemory()[slot])) {
                    queue.add(heap.getMemory()[slot]);
                }
            });
        }
        return visited.contains(target);
    }
}
