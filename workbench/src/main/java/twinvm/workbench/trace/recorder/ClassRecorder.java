package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.linking.MemberLookup;
import twinvm.workbench.machines.view.SymbolFormatter;
import twinvm.workbench.program.ClassBytes;
import twinvm.workbench.program.ClassPath;
import twinvm.workbench.trace.ClassHistory;
import twinvm.workbench.trace.ClassHistory.Constant;
import twinvm.workbench.trace.ClassHistory.StateChange;
import twinvm.workbench.trace.ContentSnapshot;
import twinvm.workbench.trace.TraceStep;

/** Records the method area: class loading and initialization, static fields, and constant pool resolution. */
final class ClassRecorder {
    /** The mutable history of an application class. */
    private static final class TrackedClass {
        final GuestClass type;
        final List<GuestField> staticFields;
        final List<StateChange> stateChanges = new ArrayList<>();
        final List<ContentSnapshot> statics = new ArrayList<>();
        final Map<String, Constant> resolved = new LinkedHashMap<>();
        int unloadedPosition = TraceStep.NONE;

        TrackedClass(GuestClass type) {
            this.type = type;
            staticFields = type.getLayout().getFields().stream()
                    .filter(field -> field.hasAnyFlag(Opcodes.ACC_STATIC))
                    .toList();
        }

        Constant createConstant(int poolIndex, String symbol) {
            Constant entry = resolved.get(symbol);
            return entry == null
                    ? new Constant(poolIndex, symbol, TraceStep.NONE, "")
                    : new Constant(poolIndex, symbol, entry.resolvedPosition(), entry.target());
        }
    }

    private final TraceClock clock;
    private final ObjectReader reader;
    private final Map<GuestClass, TrackedClass> trackedClasses = new LinkedHashMap<>();
    private final Set<TrackedClass> initializing = new LinkedHashSet<>();
    private final List<ClassHistory> libraryClasses = new ArrayList<>();

    ClassRecorder(Vm vm, TraceClock clock, ObjectReader reader) {
        this.clock = clock;
        this.reader = reader;
        vm.getMethodArea().getApplicationLoader().getDefinedClasses().forEach(this::recordDefinition);
        vm.getMethodArea().addDefinitionListener(this::recordDefinition);
        vm.getMethodArea().addUnloadListener(this::recordUnloading);
    }

    private void recordUnloading() {
        for (TrackedClass tracked : trackedClasses.values()) {
            if (tracked.type.isUnloaded() && tracked.unloadedPosition == TraceStep.NONE) {
                tracked.unloadedPosition = clock.getPosition();
                initializing.remove(tracked);
            }
        }
    }

    private void recordDefinition(GuestClass type) {
        StateChange loaded = new StateChange(clock.getPosition(), GuestClass.State.LINKED);
        if (type.isApplication() && !type.isArray()) {
            TrackedClass added = new TrackedClass(type);
            added.stateChanges.add(loaded);
            trackedClasses.put(type, added);
            initializing.add(added);
        } else if (!type.isGenerated()) {
            libraryClasses.add(new ClassHistory(
                    type.getJavaName(), false, "", List.of(loaded), List.of(), List.of(), List.of(), TraceStep.NONE));
        }
    }

    /** Records state changes and, if {@code includeStatics} is true, changes of static fields. */
    void update(boolean includeStatics) {
        for (TrackedClass pending : List.copyOf(initializing)) {
            GuestClass.State state = pending.type.getState();
            if (state != pending.stateChanges.getLast().state()) {
                pending.stateChanges.add(new StateChange(clock.getPosition(), state));
                readStatics(pending);
            }
            if (state == GuestClass.State.INITIALIZED || state == GuestClass.State.FAILED) {
                initializing.remove(pending);
            }
        }
        if (includeStatics) {
            trackedClasses.values().forEach(this::readStatics);
        }
    }

    private void readStatics(TrackedClass owner) {
        int holder = owner.type.getStatics().ref;
        if (holder != 0 && !owner.type.isUnloaded() && !owner.staticFields.isEmpty()) {
            ContentSnapshot snapshot =
                    new ContentSnapshot(clock.getPosition(), "", 0, reader.readFields(holder, owner.staticFields));
            snapshot.appendIfChanged(owner.statics);
        }
    }

    /** Records that an instruction of {@code referrer} has been linked, which resolves {@code symbol}. */
    void recordResolution(GuestClass referrer, String symbol) {
        TrackedClass owner = trackedClasses.get(referrer);
        if (owner != null && !symbol.isEmpty()) {
            owner.resolved.computeIfAbsent(
                    symbol, _ -> new Constant(0, symbol, clock.getPosition(), describeTarget(referrer, symbol)));
        }
    }

    /**
     * Records the resolution of {@code symbol} by an instruction that has not completed. Resolution precedes class
     * initialization and null checks, so it has succeeded if the class or member exists (JVMS §5.5).
     */
    void recordEarlyResolution(GuestClass referrer, String symbol) {
        boolean isClass = symbol.startsWith(SymbolFormatter.CLASS)
                && referrer.getLoader().findLoadedClass(symbol.substring(SymbolFormatter.CLASS.length())) != null;
        if (isClass || findMember(referrer, symbol) != null) {
            recordResolution(referrer, symbol);
        }
    }

    /** Returns the {@link GuestField} or {@link GuestMethod} that {@code symbol} names, if its class is loaded. */
    private static @Nullable Object findMember(GuestClass referrer, String symbol) {
        int dot = symbol.lastIndexOf('.');
        if (dot < 0 || !(symbol.startsWith(SymbolFormatter.FIELD) || symbol.startsWith(SymbolFormatter.METHOD))) {
            return null;
        }
        GuestClass owner = referrer.getLoader().findLoadedClass(symbol.substring(symbol.indexOf(' ') + 1, dot));
        String member = symbol.substring(dot + 1);
        if (owner == null) {
            return null;
        }
        return symbol.startsWith(SymbolFormatter.FIELD)
                ? owner.findField(member.substring(0, member.indexOf(':')))
                : MemberLookup.findMethod(owner, member);
    }

    /**
     * Returns a field's offset or a method's dispatch table entry; empty if there is none or the class is not loaded.
     */
    private static String describeTarget(GuestClass referrer, String symbol) {
        Object member = findMember(referrer, symbol);
        if (member instanceof GuestField field) {
            return "+" + ObjectLayout.toBytes(field.offset());
        }
        if (!(member instanceof GuestMethod method)
                || method.getTableIndex() < 0
                || method.hasAnyFlag(Opcodes.ACC_FINAL)
                || method.getOwner().hasAnyFlag(Opcodes.ACC_FINAL)) {
            return "";
        }
        return method.getOwner().isInterface() ? "itable" : "vtable[" + method.getTableIndex() + "]";
    }

    List<ClassHistory> createHistories(ClassPath classPath) {
        return Stream.concat(
                        trackedClasses.values().stream().map(tracked -> createHistory(tracked, classPath)),
                        libraryClasses.stream())
                .toList();
    }

    private static ClassHistory createHistory(TrackedClass tracked, ClassPath classPath) {
        GuestClass type = tracked.type;
        ClassBytes file =
                type.getDefinition() instanceof BytecodeDefinition ? classPath.readClassBytes(type.getName()) : null;
        List<Constant> constants = file == null
                ? Stream.concat(findBytecodeSymbols(type), tracked.resolved.keySet().stream())
                        .distinct()
                        .map(symbol -> tracked.createConstant(0, symbol))
                        .toList()
                : ConstantPoolReader.readSymbols(file.bytes()).entrySet().stream()
                        .map(entry -> tracked.createConstant(entry.getKey(), entry.getValue()))
                        .toList();
        return new ClassHistory(
                type.getJavaName(),
                true,
                Objects.toString(type.getSuperclass(), ""),
                tracked.stateChanges,
                tracked.staticFields.stream().map(GuestField::getName).toList(),
                tracked.statics,
                constants,
                tracked.unloadedPosition);
    }

    private static Stream<String> findBytecodeSymbols(GuestClass type) {
        return type.getMethods().stream()
                .filter(method -> type.getDefinition() instanceof BytecodeDefinition)
                .filter(method -> !method.hasAnyFlag(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE))
                .flatMap(method ->
                        Arrays.stream(method.parseBytecode().node().instructions.toArray()))
                .map(SymbolFormatter::formatSymbol)
                .filter(symbol -> !symbol.isEmpty());
    }
}
