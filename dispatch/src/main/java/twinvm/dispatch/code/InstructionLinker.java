package twinvm.dispatch.code;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.TypeInsnNode;
import twinvm.dispatch.isa.SymbolicReference.ArrayType;
import twinvm.dispatch.isa.SymbolicReference.ClassConstant;
import twinvm.dispatch.isa.SymbolicReference.ClassReference;
import twinvm.dispatch.isa.SymbolicReference.ComputedConstant;
import twinvm.dispatch.isa.SymbolicReference.DeclaringClass;
import twinvm.dispatch.isa.SymbolicReference.DynamicCallSite;
import twinvm.dispatch.isa.SymbolicReference.Field;
import twinvm.dispatch.isa.SymbolicReference.InstanceType;
import twinvm.dispatch.isa.SymbolicReference.Method;
import twinvm.dispatch.isa.SymbolicReference.PrimitiveClassConstant;
import twinvm.dispatch.isa.SymbolicReference.StringConstant;
import twinvm.dispatch.isa.SymbolicReference.Unlinkable;
import twinvm.dispatch.operations.Operation;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.Root;
import twinvm.runtime.linking.CallTarget;
import twinvm.runtime.linking.ClassInitializer;
import twinvm.runtime.linking.InvokeKind;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.objects.Mirrors;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.GuestFault;

/**
 * Links each instruction on its first execution: resolves its symbolic reference, initializes the class if the
 * instruction requires that, and writes the result into the code. The linked instruction repeats none of this.
 *
 * <p>A static initializer may use its class before other threads may. Such links are provisional. They are undone if
 * another thread runs before the class is initialized, or if the initializer fails.
 */
public final class InstructionLinker {
    private final Linker linker;
    private final ClassInitializer initializer;
    private final Mirrors mirrors;
    private final CodeSpace codeSpace;
    private final Map<GuestClass, List<DecodedInstruction>> provisionalLinks = new LinkedHashMap<>();

    public InstructionLinker(Linker linker, ClassInitializer initializer, Mirrors mirrors, CodeSpace codeSpace) {
        this.linker = linker;
        this.initializer = initializer;
        this.mirrors = mirrors;
        this.codeSpace = codeSpace;
    }

    /** Links {@code instruction}. Traps if guest code must run first, or if resolution fails. */
    public void link(GuestThread thread, DecodedInstruction instruction) {
        GuestMethod from = getOriginMethod(instruction);
        GuestClass owner = from.getOwner();
        switch (Objects.requireNonNull(instruction.reference)) {
            case Field field -> linkField(thread, instruction, field);
            case Method(InvokeKind kind, String className, String name, String descriptor) ->
                linkCall(thread, instruction, linker.resolveCall(from, kind, className, name, descriptor));
            case DynamicCallSite site -> {
                Object[] arguments = site.arguments().toArray();
                GuestMethod target = linker.resolveDynamic(
                        from, site.key(), site.name(), site.descriptor(), site.bootstrap(), arguments);
                linkCall(thread, instruction, new CallTarget.Static(target));
            }
            case ComputedConstant(Object constant) ->
                linkCall(thread, instruction, new CallTarget.Static(linker.resolveConstant(from, constant)));
            case InstanceType(String name) -> {
                GuestClass type = linker.resolveInstantiable(owner, name);
                requireInitialized(thread, instruction, type);
                instruction.constant = type.getLayout().getShape();
            }
            case ArrayType(String name) -> {
                if (linker.tryResolveClass(owner, name) == null) {
                    resolveComponent(instruction, from);
                }
                instruction.constant =
                        linker.resolveClass(owner, name).getLayout().getShape();
            }
            case ClassReference(String name) -> {
                if (hasNullOperand(thread, instruction) && deferTypeTest(instruction, owner, name)) {
                    return;
                }
                instruction.constant = linker.resolveClass(owner, name);
            }
            case StringConstant(String text) -> instruction.constant = linker.resolveString(owner, text);
            case ClassConstant(String name) -> instruction.constant = linker.resolveMirror(owner, name);
            case PrimitiveClassConstant(String descriptor) ->
                instruction.constant = createMirrorRoot(linker.loadType(owner, Type.getType(descriptor)));
            case DeclaringClass() -> instruction.constant = createMirrorRoot(owner);
            case Unlinkable unlinkable -> throw new GuestFault(unlinkable.error(), unlinkable.message());
        }
        instruction.linked = true;
        codeSpace.writeOperands(instruction);
    }

    /** Whether the instruction is a cast or an {@code instanceof} whose operand is null. */
    private static boolean hasNullOperand(GuestThread thread, DecodedInstruction instruction) {
        for (int parameter = 0; parameter < instruction.handler.getTemplate().getParameterCount(); parameter++) {
            if (instruction.handler.getSource(parameter) != null) {
                return (int) thread.stack[thread.fp + instruction.getParameterSlot(parameter)] == 0;
            }
        }
        return false;
    }

    /**
     * A type test of null does not resolve its class (JVMS §6.5). Where resolving it would be observable, this prepares
     * the instruction to run unlinked, against any class, and returns true.
     */
    private boolean deferTypeTest(DecodedInstruction instruction, GuestClass from, String name) {
        boolean wasDeferred = instruction.constant != null;
        if ((!wasDeferred || from.getLoader().findLoadedClass(name) != null)
                && linker.tryResolveClass(from, name) != null) {
            return false;
        }
        instruction.constant = from;
        codeSpace.writeOperands(instruction);
        return true;
    }

    /** Inlined code resolves names, and has the access rights, of the method that it came from. */
    private static GuestMethod getOriginMethod(DecodedInstruction instruction) {
        GuestMethod inlined = instruction.method.getMetadata().findInlinedMethod(instruction.index);
        return inlined == null ? instruction.method.getMethod() : inlined;
    }

    /** {@code anewarray} names the component class, which is therefore the one that a linkage error must name. */
    private void resolveComponent(DecodedInstruction instruction, GuestMethod from) {
        int offset = instruction
                .method
                .getMetadata()
                .getSourcePositions(instruction.index)
                .getFirst()
                .offset();
        if (from.findInstructionAt(offset) instanceof TypeInsnNode original) {
            linker.resolveClass(from.getOwner(), original.desc);
        }
    }

    private Root createMirrorRoot(GuestClass type) {
        mirrors.getMirror(type);
        return type.getMirror();
    }

    private void linkField(GuestThread thread, DecodedInstruction instruction, Field reference) {
        GuestMethod from = getOriginMethod(instruction);
        GuestField field = linker.resolveField(
                from,
                reference.owner(),
                reference.name(),
                reference.descriptor(),
                reference.isStatic(),
                reference.isWrite());
        if (reference.isStatic()) {
            requireInitialized(thread, instruction, field.owner());
            instruction.constant = field.owner().getStatics();
        }
        instruction.operands[instruction.operands.length - 1] = field.offset();
    }

    private void linkCall(GuestThread thread, DecodedInstruction call, CallTarget target) {
        switch (target) {
            case CallTarget.Static(GuestMethod method) -> {
                requireInitialized(thread, call, method.getOwner());
                bindCall(call, Operation.CALL_STATIC, method);
            }
            case CallTarget.Direct(GuestMethod method) -> bindCall(call, Operation.CALL_DIRECT, method);
            case CallTarget.Virtual(GuestMethod method) -> {
                bindCall(call, Operation.CALL_VIRTUAL, method);
                call.operands[0] = method.getTableIndex();
            }
            case CallTarget.Interface(GuestMethod method) -> bindCall(call, Operation.CALL_INTERFACE, method);
            case CallTarget.Computed _ -> bindCall(call, Operation.CALL_COMPUTED, target);
        }
    }

    private static void bindCall(DecodedInstruction call, Operation operation, Object constant) {
        call.handler = call.method.instructionSet.getCommonHandler(operation);
        call.constant = constant;
    }

    private void requireInitialized(GuestThread thread, DecodedInstruction instruction, GuestClass type) {
        initializer.requireInitialized(thread, type);
        if (type.getState() != GuestClass.State.INITIALIZED) {
            provisionalLinks.computeIfAbsent(type, _ -> new ArrayList<>()).add(instruction);
        }
    }

    /** Drops the provisional links in the code of unloaded classes. */
    public void removeUnloadedLinks() {
        for (List<DecodedInstruction> instructions : provisionalLinks.values()) {
            instructions.removeIf(instruction -> instruction.method.isUnloaded());
        }
    }

    /** Undoes the provisional links that {@code thread} may not use, and returns their instructions. */
    public List<DecodedInstruction> unlinkProvisional(GuestThread thread) {
        if (provisionalLinks.isEmpty()) {
            return List.of();
        }
        List<DecodedInstruction> unlinked = new ArrayList<>();
        for (var entries = provisionalLinks.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<GuestClass, List<DecodedInstruction>> entry = entries.next();
            if (!initializer.isUsableBy(thread, entry.getKey())) {
                unlinked.addAll(entry.getValue());
                entries.remove();
            } else if (entry.getKey().getState() == GuestClass.State.INITIALIZED) {
                entries.remove();
            }
        }
        for (DecodedInstruction instruction : unlinked) {
            instruction.linked = false;
        }
        return unlinked;
    }
}
