package twinvm.workbench.machines.view;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import twinvm.runtime.classes.GuestClass;

/**
 * Formats symbolic references as a kind and a name, such as {@code Field Man.age:I}, so that they compare equal whether
 * they come from a constant pool or from the code of any machine.
 */
public final class SymbolFormatter {
    public static final String FIELD = "Field ";
    public static final String METHOD = "Method ";
    public static final String CLASS = "Class ";
    public static final String STRING = "String ";
    public static final String DYNAMIC = "InvokeDynamic ";

    private SymbolFormatter() {}

    /** Returns the symbol that {@code instruction} references, or the empty string. */
    public static String formatSymbol(AbstractInsnNode instruction) {
        return switch (instruction) {
            case FieldInsnNode field -> formatField(field.owner, field.name, field.desc);
            case MethodInsnNode method -> formatMethod(method.owner, method.name, method.desc);
            case TypeInsnNode type -> CLASS + type.desc;
            case MultiANewArrayInsnNode array -> CLASS + array.desc;
            case InvokeDynamicInsnNode site -> formatCallSite(site.name, site.desc, List.of(site.bsmArgs));
            case LdcInsnNode load when load.cst instanceof String text -> STRING + text;
            case LdcInsnNode load
            when load.cst instanceof Type type && type.getSort() != Type.METHOD -> CLASS + type.getInternalName();
            case LdcInsnNode load
            when load.cst instanceof Number number -> number.getClass().getSimpleName() + " " + number;
            default -> "";
        };
    }

    /**
     * Formats a call site. {@code arguments} has the text of each string and the member name of each method handle
     * among its bootstrap arguments, which distinguish call sites of one name and descriptor.
     */
    public static String formatCallSite(String name, String descriptor, Stream<String> arguments) {
        return arguments
                .filter(argument -> !argument.isEmpty())
                .map(argument -> " " + argument)
                .collect(Collectors.joining("", DYNAMIC + name + descriptor, ""));
    }

    /** Formats a call site whose bootstrap arguments are constants as ASM has them. */
    public static String formatCallSite(String name, String descriptor, List<Object> arguments) {
        return formatCallSite(name, descriptor, arguments.stream().map(argument -> switch (argument) {
            case String text -> text;
            case Handle handle -> handle.getName();
            default -> "";
        }));
    }

    public static String formatSimpleName(GuestClass type) {
        return formatSimpleName(Type.getType(type.getDescriptor()));
    }

    public static String formatSimpleName(Type type) {
        String name = type.getClassName();
        return stripOuterClasses(name.substring(name.lastIndexOf('.') + 1));
    }

    /** Shortens {@code Main$Node} to {@code Node}, and a lambda's class to {@code Lambda}. */
    public static String stripOuterClasses(String text) {
        return text.replaceFirst("\\S*\\$\\$Lambda[^\\[]*", "Lambda").replaceAll("[\\p{L}\\d_$]+\\$(?=\\p{Lu})", "");
    }

    public static String formatField(String owner, String name, String descriptor) {
        return FIELD + owner + "." + name + ":" + descriptor;
    }

    public static String formatMethod(String owner, String name, String descriptor) {
        return METHOD + owner + "." + name + descriptor;
    }
}
