package twinvm.lecture.stepper;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;
import twinvm.dispatch.isa.FrameDisplay;
import twinvm.lecture.Language;
import twinvm.lecture.page.HtmlPage;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceUsage;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.trace.FrameSnapshot;
import twinvm.workbench.trace.HeapHistory;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceStep;
import twinvm.workbench.trace.TracedMethod;

/** Renders the stepper. {@code web/stepper/machine-trace.js} reads the trace's records under their component names. */
public final class StepperPage {
    private static final HtmlPage PAGE = new HtmlPage(
            "stepper/main.js", List.of("stepper/layout.css", "stepper/code.css", "stepper/heap.css"), List.of());

    private record PageData(
            @Nullable Object extensionData,
            String program,
            List<String> flags,
            List<String> methodPatterns,
            List<Trace.SourceFile> sources,
            List<MachineTraceData> machineTraces,
            List<Integer> syncPoints,
            boolean isUnsynchronized) {}

    /**
     * One column of the page.
     *
     * @param id identifies the column in URLs: the machine's name, with a suffix if both columns have that machine
     * @param codeLevel the optimization level or the producer of translated code
     * @param opcodes the opcodes in the traced methods, by mnemonic
     */
    private record MachineTraceData(
            String id,
            MachineData machine,
            @Nullable String codeLevel,
            int exitStatus,
            List<SpaceData> spaces,
            Map<String, OpcodeDescription> opcodes,
            MachineTrace trace) {}

    /** The labels are the {@link FrameDisplay#areas}; each has the message {@code frame.LABEL}. */
    private record MachineData(
            String name,
            String localLabel,
            String localPrefix,
            int accumulatorWidth,
            @Nullable String operandLabel) {}

    private record SpaceData(
            String id, SpaceDescriptor.Generation generation, SpaceDescriptor.Policy policy, List<UsageChange> usage) {}

    /** The usage of one space from {@code position} on. {@code order} is its index in {@link HeapHistory.Usage#spaces}. */
    private record UsageChange(int position, int order, int address, long used, long capacity) {}

    private StepperPage() {}

    /** Returns the HTML, with {@code language} selected initially. */
    public static String render(Trace trace, Language language) {
        return render(trace, language, PAGE, null);
    }

    /** Returns a stepper page with one more style sheet, and whose entry {@code module} imports the stepper's. */
    public static HtmlPage extendPage(String module, String style) {
        return new HtmlPage(
                module, Stream.concat(PAGE.styles().stream(), Stream.of(style)).toList(), PAGE.libraries());
    }

    /** Returns the HTML of a {@code page} from {@link #extendPage}, whose module reads {@code extensionData}. */
    public static String render(Trace trace, Language language, HtmlPage page, @Nullable Object extensionData) {
        List<MachineTraceData> columns = new ArrayList<>();
        for (MachineTrace machineTrace : trace.machineTraces()) {
            String name = machineTrace.getMachine().getName();
            boolean isDuplicate =
                    columns.stream().anyMatch(column -> column.id().equals(name));
            columns.add(createTraceData(isDuplicate ? name + "-2" : name, machineTrace));
        }
        PageData data = new PageData(
                extensionData,
                trace.program(),
                trace.flags(),
                trace.window().methods().patterns(),
                trace.sources(),
                columns,
                Arrays.stream(trace.syncPoints()).boxed().toList(),
                trace.isUnsynchronized());
        return page.render(trace.program(), language, data, createMapper());
    }

    private static MachineTraceData createTraceData(String id, MachineTrace trace) {
        FrameDisplay display = trace.getMachine().getInstructionSet().getFrameDisplay();
        MachineData machine = new MachineData(
                trace.getMachine().getName(),
                display.areas().getFirst(),
                display.cellPrefix(),
                display.getAccumulatorWidth(),
                display.areas().size() > 1 ? display.areas().getLast() : null);
        List<SpaceData> spaces = trace.heap().spaces().stream()
                .map(space -> new SpaceData(
                        space.id(), space.generation(), space.policy(), listUsageChanges(trace.heap(), space)))
                .toList();
        Map<String, OpcodeDescription> opcodes = new TreeMap<>();
        for (TracedMethod method : trace.methods()) {
            for (InstructionView instruction : method.instructions()) {
                opcodes.computeIfAbsent(instruction.getMnemonic(), _ -> OpcodeDescription.of(instruction.opcode()));
            }
        }
        return new MachineTraceData(
                id, machine, trace.run().configuration().code(), trace.run().exitStatus(), spaces, opcodes, trace);
    }

    /** An allocation changes one space, so a list for each space is much smaller than {@link HeapHistory#usage}. */
    private static List<UsageChange> listUsageChanges(HeapHistory heap, SpaceDescriptor space) {
        List<UsageChange> changes = new ArrayList<>();
        SpaceUsage previous = null;
        for (HeapHistory.Usage snapshot : heap.usage()) {
            int order =
                    snapshot.spaces().stream().map(SpaceUsage::space).toList().indexOf(space);
            SpaceUsage usage = snapshot.spaces().get(order);
            if (!usage.equals(previous) || order != changes.getLast().order()) {
                changes.add(
                        new UsageChange(snapshot.position(), order, usage.address(), usage.used(), usage.capacity()));
                previous = usage;
            }
        }
        return changes;
    }

    private static ObjectMapper createMapper() {
        JsonFormat.Value array = JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY);
        return JsonMapper.builder()
                // Steps and frames are most of the data, so they are arrays without component names.
                .withConfigOverride(
                        TraceStep.class, type -> type.setFormat(array).setIgnorals(ignoreProperties("counted")))
                .withConfigOverride(FrameSnapshot.class, type -> type.setFormat(array))
                .withConfigOverride(MachineTrace.class, type -> type.setIgnorals(ignoreProperties("run", "machine")))
                .withConfigOverride(HeapHistory.class, type -> type.setIgnorals(ignoreProperties("usage")))
                .withConfigOverride(InstructionView.class, type -> type.setIgnorals(ignoreProperties("opcode", "site")))
                // Host times would make the output nondeterministic.
                .withConfigOverride(CollectionReport.class, type -> type.setIgnorals(ignoreProperties("nanos")))
                .addModule(new SimpleModule().addSerializer(SpaceDescriptor.class, ToStringSerializer.instance))
                .build();
    }

    private static JsonIgnoreProperties.Value ignoreProperties(String... names) {
        return JsonIgnoreProperties.Value.forIgnoredProperties(names);
    }
}
