package twinvm.bootstraps;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * Expands an {@code ObjectMethods} site to the body of a record's {@code toString}, {@code hashCode} or {@code equals}.
 */
final class RecordMethodExpander {
    private static final int HASH_MULTIPLIER = 31;

    private final Snippet code;
    private final List<Handle> getters = new ArrayList<>();
    private final int[] arguments;

    private RecordMethodExpander(InvokeDynamicInsnNode site, Snippet code) {
        this.code = code;
        for (int i = 2; i < site.bsmArgs.length; i++) {
            getters.add((Handle) site.bsmArgs[i]);
        }
        this.arguments = code.storeArguments(site.desc);
    }

    static boolean expand(InvokeDynamicInsnNode site, ClassNode host, Snippet code) {
        RecordMethodExpander expander = new RecordMethodExpander(site, code);
        Type record = (Type) site.bsmArgs[0];
        if (!expander.isConsistent(site, record)) {
            return false;
        }
        switch (site.name) {
            case "toString" ->
                expander.emitToString(getSimpleName(record, host), ((String) site.bsmArgs[1]).split(";"));
            case "hashCode" -> expander.emitHashCode();
            default -> expander.emitEquals(record);
        }
        return true;
    }

    private boolean isConsistent(InvokeDynamicInsnNode site, Type record) {
        for (Handle getter : getters) {
            if (getter.getTag() != Opcodes.H_GETFIELD || !getter.getOwner().equals(record.getInternalName())) {
                return false;
            }
        }
        return switch (site.name) {
            case "toString" -> site.desc.equals("(" + record + ")Ljava/lang/String;");
            case "hashCode" -> site.desc.equals("(" + record + ")I");
            case "equals" -> site.desc.equals("(" + record + "Ljava/lang/Object;)Z");
            default -> false;
        };
    }

    private void emitToString(String simpleName, String[] names) {
        code.startString();
        code.append(simpleName + "[");
        for (int i = 0; i < getters.size(); i++) {
            code.append((i == 0 ? "" : ", ") + names[i] + "=");
            code.append(loadComponent(arguments[0], getters.get(i)));
        }
        code.append("]");
        code.finishString();
    }

    private void emitHashCode() {
        code.push(0);
        for (Handle getter : getters) {
            code.push(HASH_MULTIPLIER);
            code.math(Snippet.MUL, Type.INT_TYPE);
            Type type = loadComponent(arguments[0], getter);
            if (WrapperTypes.isPrimitive(type)) {
                code.callStatic(WrapperTypes.getWrapperName(type), "hashCode", "(" + type + ")I");
            } else {
                code.callStatic("java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
            }
            code.math(Snippet.ADD, Type.INT_TYPE);
        }
    }

    private void emitEquals(Type record) {
        Label different = new Label();
        Label end = new Label();
        code.loadLocal(arguments[1]);
        code.instanceOf(record);
        code.ifZCmp(Snippet.EQ, different);
        int other = code.newLocal(record);
        code.loadLocal(arguments[1]);
        code.checkCast(record);
        code.storeLocal(other);
        for (Handle getter : getters) {
            loadComponent(arguments[0], getter);
            Type type = loadComponent(other, getter);
            if (!WrapperTypes.isPrimitive(type)) {
                code.callStatic("java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
                code.ifZCmp(Snippet.EQ, different);
            } else if (type.getSort() == Type.FLOAT || type.getSort() == Type.DOUBLE) {
                code.callStatic(WrapperTypes.getWrapperName(type), "compare", "(" + type + type + ")I");
                code.ifZCmp(Snippet.NE, different);
            } else {
                code.ifCmp(type, Snippet.NE, different);
            }
        }
        code.push(true);
        code.goTo(end);
        code.mark(different);
        code.push(false);
        code.mark(end);
    }

    private Type loadComponent(int record, Handle getter) {
        code.loadLocal(record);
        code.emitHandleOperation(getter);
        return Type.getType(getter.getDesc());
    }

    private static String getSimpleName(Type record, ClassNode host) {
        String name = record.getInternalName();
        for (InnerClassNode inner : host.innerClasses) {
            if (inner.name.equals(name) && inner.innerName != null) {
                return inner.innerName;
            }
        }
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
