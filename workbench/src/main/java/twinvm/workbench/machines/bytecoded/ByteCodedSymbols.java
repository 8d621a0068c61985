package twinvm.workbench.machines.bytecoded;

import org.objectweb.asm.Type;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.bytecoded.ByteCodedDisassembler;
import twinvm.workbench.machines.view.SymbolFormatter;

/** Formats constant pool entries for traces. */
final class ByteCodedSymbols {
    private ByteCodedSymbols() {}

    /** Formats {@code reference} as {@link SymbolFormatter} formats the equivalent entry of a class file. */
    static String formatSymbol(SymbolicReference reference) {
        return switch (reference) {
            case SymbolicReference.Field field ->
                SymbolFormatter.formatField(field.owner(), field.name(), field.descriptor());
            case SymbolicReference.Method method ->
                SymbolFormatter.formatMethod(method.owner(), method.name(), method.descriptor());
            case SymbolicReference.DynamicCallSite site ->
                SymbolFormatter.formatCallSite(site.name(), site.descriptor(), site.arguments());
            case SymbolicReference.StringConstant(String text) -> SymbolFormatter.STRING + text;
            case SymbolicReference.ComputedConstant _ -> "";
            default -> SymbolFormatter.CLASS + ByteCodedDisassembler.findClassName(reference);
        };
    }

    /** Formats {@code reference} without packages and descriptors. */
    static String formatShortReference(SymbolicReference reference) {
        String className = ByteCodedDisassembler.findClassName(reference);
        return switch (reference) {
            case SymbolicReference.Field field -> formatSimpleName(field.owner()) + "." + field.name();
            case SymbolicReference.Method method -> formatSimpleName(method.owner()) + "." + method.name();
            case SymbolicReference.DynamicCallSite site -> site.name();
            default ->
                className == null ? ByteCodedDisassembler.formatReference(reference) : formatSimpleName(className);
        };
    }

    private static String formatSimpleName(String internalName) {
        return SymbolFormatter.formatSimpleName(Type.getObjectType(internalName));
    }
}
