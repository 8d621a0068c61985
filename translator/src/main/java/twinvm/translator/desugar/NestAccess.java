package twinvm.translator.desugar;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.bootstraps.Snippet;
import twinvm.translator.ClassNodes;

/**
 * Android has no nests. So, as javac did before Java 11, a class reaches a nestmate's private member through a synthetic
 * accessor, and calls its own private methods with {@code invokespecial}.
 */
public final class NestAccess {
    private final ProgramClasses classes;
    /** For each class seen so far, the names and descriptors of its private members. */
    private final Map<ClassNode, Set<List<String>>> privateMembers = new HashMap<>();
    /** The accessor for each kind of access to a member, keyed by the equivalent method handle. */
    private final Map<Handle, MethodNode> accessors = new HashMap<>();

    public NestAccess(ProgramClasses classes) {
        this.classes = classes;
    }

    /** Changes {@code user} and its nestmates in place. */
    public void rewriteClass(ClassNode user) {
        for (MethodNode method : List.copyOf(user.methods)) {
            rewrite(user, method);
        }
    }

    /** The access flags for package access; a method of an interface must be public instead. */
    static int getPackageAccessFlags(ClassNode owner) {
        return (owner.access & ACC_INTERFACE) == 0 ? 0 : ACC_PUBLIC;
    }

    private static Set<List<String>> collectPrivateMembers(ClassNode owner) {
        return Stream.concat(
                        owner.fields.stream()
                                .filter(field -> (field.access & ACC_PRIVATE) != 0)
                                .map(field -> List.of(field.name, field.desc)),
                        owner.methods.stream()
                                .filter(method -> (method.access & ACC_PRIVATE) != 0)
                                .map(method -> List.of(method.name, method.desc)))
                .collect(Collectors.toSet());
    }

    private void rewrite(ClassNode user, MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            Handle use = describeUse(instruction);
            ClassNode owner = use == null ? null : findPrivateMemberOwner(user, use);
            if (use == null || owner == null) {
                continue;
            }
            if (!classes.isInProgram(owner.name)) {
                throw new UnsupportedFeatureException("it uses the private member " + use.getName()
                        + " of its nestmate " + owner.name.replace('/', '.')
                        + ", which needs an accessor: give both classes as inputs");
            } else if (owner != user) {
                MethodNode accessor = accessors.computeIfAbsent(use, key -> addAccessor(owner, key));
                redirect(method, instruction, use, accessor);
            } else if (use.getTag() == H_INVOKESPECIAL) {
                ((MethodInsnNode) instruction).setOpcode(INVOKESPECIAL);
            }
        }
    }

    /** The class in the nest of {@code user} that declares the member as private, or null. */
    private @Nullable ClassNode findPrivateMemberOwner(ClassNode user, Handle use) {
        boolean isInPackage = use.getOwner().lastIndexOf('/') == user.name.lastIndexOf('/');
        ClassNode owner = isInPackage ? classes.findClass(use.getOwner()) : null;
        if (owner == null && use.getOwner().equals(user.nestHostClass)) {
            throw new UnsupportedFeatureException("it may use private members of its nest host "
                    + use.getOwner().replace('/', '.') + ", which is missing: give both classes as inputs");
        }
        if (owner == null || !ClassNodes.getNestHost(owner).equals(ClassNodes.getNestHost(user))) {
            return null;
        }
        Set<List<String>> members = privateMembers.computeIfAbsent(owner, NestAccess::collectPrivateMembers);
        return members.contains(List.of(use.getName(), use.getDesc())) ? owner : null;
    }

    /** The member that an instruction names, and how it would be used if it were private. */
    private static @Nullable Handle describeUse(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode field) {
            int kind = switch (field.getOpcode()) {
                case GETFIELD -> H_GETFIELD;
                case GETSTATIC -> H_GETSTATIC;
                case PUTFIELD -> H_PUTFIELD;
                default -> H_PUTSTATIC;
            };
            return new Handle(kind, field.owner, field.name, field.desc, false);
        }
        if (instruction instanceof MethodInsnNode call) {
            int kind = call.getOpcode() == INVOKESTATIC ? H_INVOKESTATIC : H_INVOKESPECIAL;
            return new Handle(
                    call.name.equals("<init>") ? H_NEWINVOKESPECIAL : kind, call.owner, call.name, call.desc, call.itf);
        }
        return null;
    }

    private static void redirect(MethodNode method, AbstractInsnNode instruction, Handle use, MethodNode accessor) {
        int opcode = INVOKESTATIC;
        if (use.getTag() == H_NEWINVOKESPECIAL) {
            opcode = INVOKESPECIAL;
            for (int i = Type.getArgumentCount(use.getDesc()); i < Type.getArgumentCount(accessor.desc); i++) {
                method.instructions.insertBefore(instruction, new InsnNode(ACONST_NULL));
                method.maxStack++;
            }
        }
        method.instructions.set(
                instruction,
                new MethodInsnNode(opcode, use.getOwner(), accessor.name, accessor.desc, use.isInterface()));
    }

    private static MethodNode addAccessor(ClassNode owner, Handle use) {
        Snippet code;
        if (use.getTag() == H_NEWINVOKESPECIAL) {
            // A constructor cannot be renamed, so it gets parameters that it ignores.
            String descriptor = use.getDesc();
            while (ClassNodes.findDeclaredMethod(owner, "<init>", descriptor) != null) {
                descriptor = descriptor.replace(")", "Ljava/lang/Void;)");
            }
            code = Snippet.newMethod(owner, ACC_SYNTHETIC, "<init>", descriptor);
            code.loadThis();
            code.loadArgs(0, Type.getArgumentCount(use.getDesc()));
        } else {
            int access = getPackageAccessFlags(owner) | ACC_STATIC | ACC_SYNTHETIC;
            code = Snippet.newMethod(
                    owner, access, "access$" + use.getTag() + "$" + use.getName(), getStaticDescriptor(use));
            code.loadArgs();
        }
        code.emitHandleOperation(use);
        return code.finish();
    }

    /** The descriptor of a static method that has the instruction's effect on the operand stack. */
    private static String getStaticDescriptor(Handle use) {
        String receiver = "L" + use.getOwner() + ";";
        return switch (use.getTag()) {
            case H_GETFIELD -> "(" + receiver + ")" + use.getDesc();
            case H_GETSTATIC -> "()" + use.getDesc();
            case H_PUTFIELD -> "(" + receiver + use.getDesc() + ")V";
            case H_PUTSTATIC -> "(" + use.getDesc() + ")V";
            case H_INVOKESPECIAL -> "(" + receiver + use.getDesc().substring(1);
            default -> use.getDesc();
        };
    }
}
