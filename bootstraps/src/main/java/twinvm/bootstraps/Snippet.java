package twinvm.bootstraps;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Bytecode under construction: a whole new method, or the replacement for one instruction. */
public final class Snippet extends GeneratorAdapter {
    public static final String OBJECT = "java/lang/Object";
    public static final Type OBJECT_TYPE = Type.getObjectType(OBJECT);

    private static final String HIDDEN = "Ljdk/internal/vm/annotation/Hidden;";
    private static final String STRING_BUILDER = "java/lang/StringBuilder";
    /** An upper bound on the stack slots that a snippet uses, besides the arguments of a call that it forwards. */
    private static final int MAX_EXTRA_STACK = 24;

    private static final int MAX_ARGUMENT_SLOTS = 255;

    private final MethodNode node;

    /** The locals that hold a site's arguments, if they are not on the stack. */
    private int @Nullable [] siteArguments;

    /** Starts a replacement, which may use the locals from {@code firstScratchLocal} on. */
    public Snippet(int firstScratchLocal) {
        this(new MethodNode(Opcodes.ACC_STATIC, "snippet", "()V", null, null), "()V");
        nextLocal = firstScratchLocal;
    }

    private Snippet(MethodNode node, String descriptor) {
        super(Opcodes.ASM9, node, node.access, node.name, descriptor);
        this.node = node;
    }

    /** Adds a method to {@code owner}, annotated as hidden from stack traces. {@link #finish} completes it. */
    public static Snippet newMethod(ClassNode owner, int access, String name, String descriptor) {
        MethodNode method = new MethodNode(access, name, descriptor, null, null);
        method.visitAnnotation(HIDDEN, true);
        owner.methods.add(method);
        return new Snippet(method, descriptor);
    }

    /** Starts a static method that a call site will call, so the site's arguments are its parameters. */
    public static Snippet newCallSiteMethod(ClassNode owner, String name, String descriptor) {
        MethodNode method = new MethodNode(Opcodes.ACC_STATIC, name, descriptor, null, null);
        owner.methods.add(method);
        Snippet code = new Snippet(method, Type.getMethodDescriptor(Type.getReturnType(descriptor)));
        code.siteArguments = code.newLocals(Type.getArgumentTypes(descriptor));
        return code;
    }

    /** Makes the method return what is on the stack. */
    public MethodNode finish() {
        returnValue();
        node.maxLocals = nextLocal;
        node.maxStack = MAX_ARGUMENT_SLOTS + MAX_EXTRA_STACK;
        return node;
    }

    public void replace(AbstractInsnNode instruction, MethodNode method, int stackInUse) {
        method.instructions.insert(instruction, node.instructions);
        method.instructions.remove(instruction);
        method.maxLocals = Math.max(method.maxLocals, nextLocal);
        method.maxStack = Math.max(method.maxStack, stackInUse + MAX_EXTRA_STACK);
    }

    /** Moves a call site's arguments from the stack to new locals. */
    public int[] storeArguments(String descriptor) {
        if (siteArguments != null) {
            return siteArguments;
        }
        int[] locals = newLocals(Type.getArgumentTypes(descriptor));
        for (int i = locals.length - 1; i >= 0; i--) {
            storeLocal(locals[i]);
        }
        return locals;
    }

    private int[] newLocals(Type[] types) {
        int[] locals = new int[types.length];
        for (int i = 0; i < types.length; i++) {
            locals[i] = newLocal(types[i]);
        }
        return locals;
    }

    public void callStatic(String owner, String name, String descriptor) {
        visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
    }

    public void callVirtual(String owner, String name, String descriptor) {
        visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, false);
    }

    public void callConstructor(String owner, String descriptor) {
        visitMethodInsn(Opcodes.INVOKESPECIAL, owner, "<init>", descriptor, false);
    }

    /**
     * Emits the field access or call that {@code handle} refers to. For a constructor, the new object must be on the
     * stack.
     */
    public void emitHandleOperation(Handle handle) {
        int opcode = switch (handle.getTag()) {
            case Opcodes.H_GETFIELD -> Opcodes.GETFIELD;
            case Opcodes.H_GETSTATIC -> Opcodes.GETSTATIC;
            case Opcodes.H_PUTFIELD -> Opcodes.PUTFIELD;
            case Opcodes.H_PUTSTATIC -> Opcodes.PUTSTATIC;
            case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKESPECIAL;
        };
        if (handle.getTag() <= Opcodes.H_PUTSTATIC) {
            visitFieldInsn(opcode, handle.getOwner(), handle.getName(), handle.getDesc());
        } else {
            visitMethodInsn(opcode, handle.getOwner(), handle.getName(), handle.getDesc(), handle.isInterface());
        }
    }

    /** Pushes an array of references; {@code element} pushes the one with a given index. */
    public void pushArray(Type type, int length, IntConsumer element) {
        push(length);
        newArray(type);
        for (int i = 0; i < length; i++) {
            dup();
            push(i);
            element.accept(i);
            arrayStore(type);
        }
    }

    /** Pushes the {@code MethodType} for a method descriptor. */
    public void pushMethodType(Type type) {
        Type[] parameters = type.getArgumentTypes();
        push(type.getReturnType());
        pushArray(Type.getType(Class.class), parameters.length, i -> push(parameters[i]));
        callStatic(
                "java/lang/invoke/MethodType",
                "methodType",
                "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;");
    }

    /** Casts, boxes, unboxes or widens the value on the stack. Converting to {@code void} drops it. */
    public void convert(Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (to.getSort() == Type.VOID) {
            visitInsn(from.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
        } else if (WrapperTypes.isPrimitive(from) && WrapperTypes.isPrimitive(to)) {
            cast(from, to);
        } else if (WrapperTypes.isPrimitive(from)) {
            valueOf(from);
            convert(Type.getObjectType(WrapperTypes.getWrapperName(from)), to);
        } else if (WrapperTypes.isPrimitive(to)) {
            Type boxed = WrapperTypes.findPrimitiveType(from);
            unbox(boxed == null ? to : boxed);
            cast(boxed == null ? to : boxed, to);
        } else {
            checkCast(to);
        }
    }

    void startString() {
        visitTypeInsn(Opcodes.NEW, STRING_BUILDER);
        dup();
        callConstructor(STRING_BUILDER, "()V");
    }

    void append(String text) {
        if (!text.isEmpty()) {
            push(text);
            append(Type.getType(String.class));
        }
    }

    /** Appends the value on the stack. */
    void append(Type type) {
        String parameter = switch (type.getSort()) {
            case Type.BYTE, Type.SHORT -> "I";
            case Type.OBJECT, Type.ARRAY ->
                type.equals(Type.getType(String.class)) ? type.getDescriptor() : OBJECT_TYPE.getDescriptor();
            default -> type.getDescriptor();
        };
        callVirtual(STRING_BUILDER, "append", "(" + parameter + ")L" + STRING_BUILDER + ";");
    }

    void finishString() {
        callVirtual(STRING_BUILDER, "toString", "()Ljava/lang/String;");
    }
}
