package twinvm.stackvm.verify;

import java.util.Collections;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import twinvm.bootstraps.BlockAnalyzer;

/** Verifies the types in one method's frames, by inference or by type checking. */
final class MethodVerifier extends BlockAnalyzer {
    private final VerifierHierarchy hierarchy;
    private final MethodNode method;
    private final TypeRules rules;

    MethodVerifier(VerifierHierarchy hierarchy, MethodNode method) {
        this(hierarchy, method, new TypeRules(hierarchy, method));
    }

    private MethodVerifier(VerifierHierarchy hierarchy, MethodNode method, TypeRules rules) {
        super(method, rules);
        this.hierarchy = hierarchy;
        this.method = method;
        this.rules = rules;
    }

    /** Infers the types (JVMS §4.10.2), and ignores any stack map frames. */
    void inferTypes() throws AnalyzerException {
        prepare();
        analyze(hierarchy.getCurrentName());
    }

    /** Checks the types against the stack map frames (JVMS §4.10.1). */
    void checkAgainstFrames() throws AnalyzerException {
        prepare();
        new StackMapChecker(hierarchy, method, rules).check((TypeFrame) createEntryFrame(hierarchy.getCurrentName()));
    }

    private void prepare() throws AnalyzerException {
        if (hierarchy.getCurrentClass().getHost() != null) {
            renameSelf(hierarchy.getCurrentClass().getName(), hierarchy.getCurrentName());
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            rules.checkCatch(block);
        }
    }

    /** In a hidden class, its name means the class itself as an operand, and any other in a descriptor. */
    private void renameSelf(String name, String self) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FieldInsnNode field && field.owner.equals(name)) {
                field.owner = self;
            } else if (instruction instanceof MethodInsnNode call && call.owner.equals(name)) {
                call.owner = self;
            } else if (instruction instanceof TypeInsnNode type && type.desc.equals(name)) {
                type.desc = instruction.getOpcode() == Opcodes.ANEWARRAY ? name : self;
            } else if (instruction instanceof FrameNode frame) {
                Collections.replaceAll(frame.local, name, self);
                Collections.replaceAll(frame.stack, name, self);
            }
        }
    }

    @Override
    protected Frame<BasicValue> createFrame() {
        return new TypeFrame(method);
    }
}
