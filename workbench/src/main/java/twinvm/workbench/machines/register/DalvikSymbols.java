package twinvm.workbench.machines.register;

import org.jf.dexlib2.iface.reference.CallSiteReference;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jf.dexlib2.iface.reference.Reference;
import org.jf.dexlib2.iface.reference.StringReference;
import org.jf.dexlib2.iface.reference.TypeReference;
import org.jf.dexlib2.iface.value.EncodedValue;
import org.jf.dexlib2.iface.value.MethodHandleEncodedValue;
import org.jf.dexlib2.iface.value.StringEncodedValue;
import org.objectweb.asm.Type;
import twinvm.regvm.dalvik.code.DalvikDisassembler;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.workbench.machines.view.SymbolFormatter;

/** Formats the symbolic references of Dalvik instructions for traces. */
final class DalvikSymbols {
    private DalvikSymbols() {}

    /** Formats {@code reference} as {@link SymbolFormatter} formats the equivalent constant pool entry. */
    static String formatSymbol(Reference reference) {
        return switch (reference) {
            case FieldReference field ->
                SymbolFormatter.formatField(toInternalName(field.getDefiningClass()), field.getName(), field.getType());
            case MethodReference method ->
                SymbolFormatter.formatMethod(
                        toInternalName(method.getDefiningClass()), method.getName(), DexDescriptors.of(method));
            case TypeReference type -> SymbolFormatter.CLASS + toInternalName(type.getType());
            case CallSiteReference site ->
                SymbolFormatter.formatCallSite(
                        site.getMethodName(),
                        DexDescriptors.of(site.getMethodProto()),
                        site.getExtraArguments().stream().map(DalvikSymbols::formatBootstrapArgument));
            case StringReference string -> SymbolFormatter.STRING + string.getString();
            default -> "";
        };
    }

    private static String formatBootstrapArgument(EncodedValue argument) {
        return switch (argument) {
            case StringEncodedValue string -> string.getValue();
            case MethodHandleEncodedValue handle ->
                switch (handle.getValue().getMemberReference()) {
                    case FieldReference field -> field.getName();
                    case MethodReference method -> method.getName();
                    default -> "";
                };
            default -> "";
        };
    }

    /** Formats {@code reference} without packages and descriptors. */
    static String formatShortReference(Reference reference) {
        return switch (reference) {
            case FieldReference field -> formatSimpleName(field.getDefiningClass()) + "." + field.getName();
            case MethodReference method -> formatSimpleName(method.getDefiningClass()) + "." + method.getName();
            case TypeReference type -> formatSimpleName(type.getType());
            case CallSiteReference site -> site.getMethodName();
            case StringReference string ->
                '"' + string.getString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
            default -> DalvikDisassembler.formatReference(reference);
        };
    }

    static String formatSimpleName(String descriptor) {
        return SymbolFormatter.formatSimpleName(Type.getType(descriptor));
    }

    private static String toInternalName(String descriptor) {
        return Type.getType(descriptor).getInternalName();
    }
}
