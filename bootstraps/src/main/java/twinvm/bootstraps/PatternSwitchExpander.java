package twinvm.bootstraps;

import java.util.Arrays;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * Expands a {@code SwitchBootstraps} site to a chain of tests. The site takes a value and a restart index. It returns
 * the index of the first matching case from there on, -1 for null, or the number of cases if none matches.
 */
final class PatternSwitchExpander {
    private static final Type ENUM = Type.getType(Enum.class);

    private final Snippet code;
    private final int valueLocal;

    private PatternSwitchExpander(Snippet code, int valueLocal) {
        this.code = code;
        this.valueLocal = valueLocal;
    }

    /** Returns false for primitive patterns, a preview feature. */
    static boolean expand(InvokeDynamicInsnNode site, Snippet code) {
        if (!site.desc.endsWith(";I)I")
                || Type.getArgumentCount(site.desc) != 2
                || WrapperTypes.isPrimitive(Type.getArgumentTypes(site.desc)[0])
                || !Arrays.stream(site.bsmArgs).allMatch(PatternSwitchExpander::isSupportedLabel)) {
            return false;
        }
        int[] arguments = code.storeArguments(site.desc);
        PatternSwitchExpander expander = new PatternSwitchExpander(code, arguments[0]);
        boolean isEnumSwitch = site.bsm.getName().equals("enumSwitch");
        Label end = new Label();
        code.push(-1);
        code.loadLocal(arguments[0]);
        code.ifNull(end);
        code.pop();
        for (int index = 0; index < site.bsmArgs.length; index++) {
            Label next = new Label();
            code.loadLocal(arguments[1]);
            code.push(index);
            code.ifICmp(Snippet.GT, next);
            expander.emitCaseTest(site.bsmArgs[index], isEnumSwitch, next);
            code.push(index);
            code.goTo(end);
            code.mark(next);
        }
        code.push(site.bsmArgs.length);
        code.mark(end);
        return true;
    }

    private static boolean isSupportedLabel(Object label) {
        if (label instanceof ConstantDynamic constant) {
            return constant.getDescriptor().equals("Ljava/lang/Enum$EnumDesc;");
        }
        return (label instanceof Type type && type.getSort() != Type.METHOD)
                || label instanceof String
                || label instanceof Integer;
    }

    private void emitCaseTest(Object label, boolean isEnumSwitch, Label mismatch) {
        if (label instanceof Type type) {
            emitInstanceTest(type, mismatch);
        } else if (label instanceof Integer number) {
            emitIntegerTest(number, mismatch);
        } else if (label instanceof ConstantDynamic constant) {
            // javac writes invoke(EnumDesc::of, invoke(ClassDesc::of, "binary.Name"), "CONSTANT").
            ConstantDynamic type = (ConstantDynamic) constant.getBootstrapMethodArgument(1);
            String binaryName = (String) type.getBootstrapMethodArgument(1);
            emitInstanceTest(Type.getObjectType(binaryName.replace('.', '/')), mismatch);
            emitStringTest((String) constant.getBootstrapMethodArgument(2), true, mismatch);
        } else {
            emitStringTest((String) label, isEnumSwitch, mismatch);
        }
    }

    private void emitInstanceTest(Type type, Label mismatch) {
        code.loadLocal(valueLocal);
        code.instanceOf(type);
        code.ifZCmp(Snippet.EQ, mismatch);
    }

    private void emitStringTest(String text, boolean isEnumConstantName, Label mismatch) {
        code.push(text);
        code.loadLocal(valueLocal);
        if (isEnumConstantName) {
            code.checkCast(ENUM);
            code.callVirtual(ENUM.getInternalName(), "name", "()Ljava/lang/String;");
        }
        code.callVirtual("java/lang/String", "equals", "(Ljava/lang/Object;)Z");
        code.ifZCmp(Snippet.EQ, mismatch);
    }

    private void emitIntegerTest(int number, Label mismatch) {
        Label notCharacter = new Label();
        Label unboxed = new Label();
        emitInstanceTest(Type.getType(Character.class), notCharacter);
        code.loadLocal(valueLocal);
        code.unbox(Type.CHAR_TYPE);
        code.goTo(unboxed);
        code.mark(notCharacter);
        emitInstanceTest(Type.getType(Number.class), mismatch);
        code.loadLocal(valueLocal);
        code.unbox(Type.INT_TYPE);
        code.mark(unboxed);
        code.push(number);
        code.ifICmp(Snippet.NE, mismatch);
    }
}
