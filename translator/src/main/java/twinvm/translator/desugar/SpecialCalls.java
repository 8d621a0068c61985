package twinvm.translator.desugar;

import static org.objectweb.asm.Opcodes.*;

import java.util.LinkedHashSet;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.ClassNodes;

/**
 * {@code invokespecial} can call a class's own virtual method without dispatch. Dalvik cannot: {@code invoke-direct}
 * requires a private method. So such a call goes to a private copy, which unlike a bridge costs the virtual calls nothing.
 */
public final class SpecialCalls {
    private static final String COPY_PREFIX = "$invoke$special$";

    private SpecialCalls() {}

    /** Changes the class in place. */
    public static void rewriteClass(ClassNode owner, ProgramClasses classes) {
        Set<MethodNode> targets = new LinkedHashSet<>();
        for (MethodNode method : owner.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call
                        && call.getOpcode() == INVOKESPECIAL
                        && call.owner.equals(owner.name)
                        && !call.name.equals("<init>")) {
                    MethodNode target = ClassNodes.findDeclaredMethod(owner, call.name, call.desc);
                    if (target == null) {
                        redirectToSupertype(call, owner, classes);
                    } else if ((target.access & (ACC_PRIVATE | ACC_STATIC)) == 0) {
                        call.name = COPY_PREFIX + call.name;
                        targets.add(target);
                    }
                }
            }
        }
        targets.forEach(target -> owner.methods.add(copyMethod(target)));
    }

    /** An inherited method is reached by {@code invoke-super}, which must name the direct supertype that supplies it. */
    private static void redirectToSupertype(MethodInsnNode call, ClassNode owner, ProgramClasses classes) {
        call.owner = owner.superName;
        call.itf = false;
        if (classes.hasClassMethod(owner, call.name, call.desc)) {
            return;
        }
        ClassNode selected = classes.findDefaultMethodOwner(owner, call.name, call.desc);
        for (String name : owner.interfaces) {
            ClassNode implemented = classes.findClass(name);
            if (implemented != null && classes.getInterfaces(implemented).contains(selected)) {
                call.owner = name;
                call.itf = true;
            }
        }
    }

    private static MethodNode copyMethod(MethodNode original) {
        if ((original.access & (ACC_ABSTRACT | ACC_NATIVE)) != 0) {
            throw new UnsupportedFeatureException("dex cannot call the abstract or native method " + original.name
                    + original.desc + " without virtual dispatch (invokespecial)");
        }
        int access = ACC_PRIVATE | ACC_SYNTHETIC | (original.access & ACC_SYNCHRONIZED);
        MethodNode copy = new MethodNode(access, COPY_PREFIX + original.name, original.desc, null, null);
        original.instructions.resetLabels();
        original.accept(copy);
        copy.visibleAnnotations = null;
        copy.invisibleAnnotations = null;
        return copy;
    }
}
