package twinvm.lecture.stepper;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import twinvm.lecture.MessageCatalog;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.flags.ByteSizes;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.workbench.trace.ClassHistory;
import twinvm.workbench.trace.HeapHistory;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.ObjectHistory;
import twinvm.workbench.trace.TraceStep;

/** The events between a trace's instructions, as lines of text ordered by position. */
final class TraceEventQueue {
    private static final int MAX_OBJECTS = 4;

    /** An event with {@code detail} set is printed only together with the instructions. */
    private record Event(int position, int order, String text, boolean detail) {}

    private final MachineTrace trace;
    private final MessageCatalog messages;
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingInt(Event::position).thenComparingInt(Event::order));

    TraceEventQueue(MachineTrace trace, MessageCatalog messages) {
        this.trace = trace;
        this.messages = messages;
        addCollections();
        for (ClassHistory type : trace.classes()) {
            type.stateChanges().stream()
                    .filter(change -> change.state() == GuestClass.State.INITIALIZED && change.position() > 0)
                    .forEach(change ->
                            addEvent(change.position(), true, "text.initialises", Map.of("name", type.name())));
        }
        for (int position = 1; position <= trace.steps().size(); position++) {
            int thrown = trace.steps().get(position - 1).thrown();
            if (thrown != 0) {
                addEvent(position, true, "text.throws", Map.of("exception", trace.formatValue(thrown, position)));
            }
        }
        for (MachineTrace.OutputChunk chunk : trace.output()) {
            chunk.text()
                    .lines()
                    .forEach(line ->
                            addEvent(chunk.position(), false, "text.prints", Map.of("text", line.replace('\t', ' '))));
        }
    }

    /** Removes the events up to and including {@code position}, and returns their lines. */
    List<String> drainUpTo(int position, boolean withDetails) {
        List<String> lines = new ArrayList<>();
        while (!events.isEmpty() && events.element().position() <= position) {
            Event event = events.remove();
            if (withDetails || !event.detail()) {
                lines.add(event.text());
            }
        }
        return lines;
    }

    private void addEvent(int position, boolean detail, String key, Map<String, ?> values) {
        events.add(new Event(position, events.size(), messages.formatMessage(key, values), detail));
    }

    private void addCollections() {
        Map<Integer, List<String>> relocations = new HashMap<>();
        Map<Integer, List<String>> reclaimed = new HashMap<>();
        for (ObjectHistory object : trace.heap().objects()) {
            String name = object.name();
            if (object.isAllocatedByApplication()) {
                reclaimed
                        .computeIfAbsent(object.reclaimedIn(), _ -> new ArrayList<>())
                        .add(name);
                object.locations().stream()
                        .filter(location -> location.collection() != TraceStep.NONE
                                && (location.promotionReason() != null
                                        || trace.heap()
                                                .collections()
                                                .get(location.collection())
                                                .report()
                                                .isMinor()))
                        .forEach(location -> relocations
                                .computeIfAbsent(location.collection(), _ -> new ArrayList<>())
                                .add(describeRelocation(name, location)));
            }
        }
        List<HeapHistory.Pause> pauses = trace.heap().collections();
        for (int index = 0; index < pauses.size(); index++) {
            addCollection(
                    pauses.get(index),
                    relocations.getOrDefault(index, List.of()),
                    reclaimed.getOrDefault(index, List.of()));
        }
    }

    private String describeRelocation(String object, ObjectHistory.Location location) {
        return messages.formatMessage(
                location.promotionReason() == null ? "text.copied" : "text.promoted",
                Map.of(
                        "object",
                        object,
                        "space",
                        messages.getMessage("space." + location.space()),
                        "age",
                        location.age()));
    }

    private void addCollection(HeapHistory.Pause pause, List<String> relocations, List<String> reclaimed) {
        CollectionReport report = pause.report();
        String fullCollectionKey =
                trace.heap().spaces().stream().anyMatch(space -> space.policy() == SpaceDescriptor.Policy.FREE_LIST)
                        ? "gc.markSweep"
                        : "gc.full";
        addEvent(
                pause.position(),
                false,
                "text.collection",
                Map.of(
                        "number", report.number(),
                        "kind", messages.getMessage(report.isMinor() ? "gc.minor" : fullCollectionKey),
                        "cause", messages.getMessage("cause." + report.cause()),
                        "before", ByteSizes.formatRounded(report.before().used()),
                        "after", ByteSizes.formatRounded(report.after().used())));
        List<String> lines = new ArrayList<>(truncateList(relocations));
        if (!reclaimed.isEmpty()) {
            lines.add(messages.formatMessage(
                    "text.reclaimed", Map.of("objects", String.join(", ", truncateList(reclaimed)))));
        }
        lines.forEach(line -> events.add(new Event(pause.position(), events.size(), "    " + line, false)));
    }

    private List<String> truncateList(List<String> items) {
        if (items.size() <= MAX_OBJECTS) {
            return items;
        }
        String more = messages.formatMessage("text.more", Map.of("count", items.size() - MAX_OBJECTS));
        return Stream.concat(items.stream().limit(MAX_OBJECTS), Stream.of(more)).toList();
    }
}
