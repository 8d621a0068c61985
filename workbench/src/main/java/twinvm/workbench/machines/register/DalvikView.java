package twinvm.workbench.machines.register;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jf.dexlib2.iface.debug.DebugItem;
import org.jf.dexlib2.iface.debug.EndLocal;
import org.jf.dexlib2.iface.debug.LocalInfo;
import org.jf.dexlib2.iface.debug.RestartLocal;
import org.jf.dexlib2.iface.debug.StartLocal;
import org.jf.dexlib2.iface.instruction.ReferenceInstruction;
import org.jf.dexlib2.iface.instruction.WideLiteralInstruction;
import org.jf.dexlib2.iface.reference.CallSiteReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jf.dexlib2.iface.reference.Reference;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.operations.InstructionCategory;
import twinvm.regvm.dalvik.DalvikBody;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikDisassembler;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.dalvik.verify.DalvikValueTypes;
import twinvm.regvm.dalvik.verify.MethodHeader;
import twinvm.regvm.flow.RegisterValueTypes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.SourcePosition;
import twinvm.workbench.machines.translated.TranslatedView;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.machines.view.PassAttribution;
import twinvm.workbench.machines.view.VariableRange;

/** The tracer's view of Dalvik code, from the translator or from a dex file. */
final class DalvikView implements CodeView {
    private static final Pattern MNEMONIC_AND_REGISTERS = Pattern.compile("^\\S+ ?(\\{[^}]*}, |v\\d+, )*");

    private final GuestMethod method;
    private final DalvikBody body;
    private final DalvikCode code;
    /** Null for dex input. */
    private final @Nullable TranslatedView translation;

    private final IntFunction<String> typeHints;
    private final RegisterValueTypes types;
    private final List<InstructionView> instructions;

    DalvikView(GuestMethod method, DalvikBody body) {
        this.method = method;
        this.body = body;
        code = body.getCode();
        translation = body instanceof TranslatedBody translated
                ? new TranslatedView(method, translated.getTranslatedMethod())
                : null;
        typeHints = translation == null ? _ -> "" : translation::getTypeHint;
        types = DalvikValueTypes.analyze(
                MethodHeader.of(method), code, index -> typeHints.apply(index).replaceAll("[ZC]", "I"));
        instructions = IntStream.range(0, code.size())
                .mapToObj(this::describeInstruction)
                .toList();
    }

    private InstructionView describeInstruction(int index) {
        DalvikInstruction instruction = code.get(index);
        String text = DalvikDisassembler.formatInstruction(code, index);
        String symbol = "";
        if (instruction.encoded() instanceof ReferenceInstruction) {
            Reference reference = instruction.getReference();
            symbol = DalvikSymbols.formatSymbol(reference);
            text = text.replace(
                    DalvikDisassembler.formatReference(reference), DalvikSymbols.formatShortReference(reference));
        }
        if (instruction.getDefinition().getCategory() == InstructionCategory.CONSTANT
                && instruction.encoded() instanceof WideLiteralInstruction constant) {
            text += TranslatedView.formatFloatingPointComment(types.getResultType(index), constant.getWideLiteral());
        }
        List<SourcePosition> positions = body.getSourceMap().getSourcePositions(index);
        return new InstructionView(
                instruction.getDefinition(),
                DalvikDisassembler.formatOffset(instruction.offset()),
                text,
                MNEMONIC_AND_REGISTERS.matcher(text).replaceFirst(""),
                positions.isEmpty() ? -1 : positions.getLast().line(),
                formatSite(index),
                symbol,
                findReadRegisters(index),
                instruction.destination() == DalvikInstruction.NO_REGISTER
                        ? new int[0]
                        : new int[] {instruction.destination()});
    }

    private String formatSite(int index) {
        return translation == null
                ? InstructionView.formatSite(method.toString(), index)
                : translation.formatSite(index);
    }

    private int[] findReadRegisters(int index) {
        List<Integer> registers = Arrays.stream(code.get(index).sources())
                .filter(register -> types.getTypeBefore(index, register) != RegisterValueTypes.HIGH_HALF)
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        if (code.get(index).isStore()) {
            // A store encodes its value first, but the operation takes it last.
            Collections.rotate(registers, -1);
        }
        return registers.stream().mapToInt(Integer::intValue).toArray();
    }

    @Override
    public int getLocalCount() {
        return code.getRegisterCount();
    }

    @Override
    public List<InstructionView> getInstructions() {
        return instructions;
    }

    @Override
    public List<VariableRange> getVariables() {
        return translation == null ? readDebugVariables() : translation.getVariables();
    }

    @Override
    public PassAttribution getPassAttribution() {
        return translation == null ? PassAttribution.NONE : translation.getPassAttribution(code.size());
    }

    private List<VariableRange> readDebugVariables() {
        List<VariableRange> closedRanges = new ArrayList<>();
        Map<Integer, VariableRange> openRanges = new HashMap<>();
        for (DebugItem item : code.getDebugItems()) {
            if (item instanceof LocalInfo local) {
                int register = getRegister(item);
                int index = code.findFirstIndexFrom(item.getCodeAddress());
                VariableRange previous = openRanges.remove(register);
                if (previous != null) {
                    closedRanges.add(previous.withEnd(index));
                }
                if (!(item instanceof EndLocal) && local.getName() != null) {
                    String descriptor = Objects.requireNonNullElse(local.getType(), "");
                    openRanges.put(
                            register, new VariableRange(local.getName(), descriptor, register, index, code.size()));
                }
            }
        }
        closedRanges.addAll(openRanges.values());
        return closedRanges;
    }

    private static int getRegister(DebugItem item) {
        return switch (item) {
            case StartLocal start -> start.getRegister();
            case RestartLocal restart -> restart.getRegister();
            default -> ((EndLocal) item).getRegister();
        };
    }

    @Override
    public List<String> formatExceptionTable() {
        return code.getCatches().stream()
                .map(handler -> "catch "
                        + (handler.type() == null ? "any" : DalvikSymbols.formatSimpleName(handler.type()))
                        + " in " + getAddress(handler.start()) + " .. " + getAddress(handler.end() - 1) + " at "
                        + getAddress(handler.handler()))
                .toList();
    }

    private String getAddress(int index) {
        return instructions.get(index).address();
    }

    @Override
    public String getTypesBefore(int index) {
        StringBuilder cellTypes = new StringBuilder();
        for (int register = 0; register < code.getRegisterCount(); register++) {
            cellTypes.append(toCellType(types.getTypeBefore(index, register)));
        }
        if (index == 0 && !hasBranchToEntry()) {
            // The parameters are in the last registers.
            CodeView.markNarrowParameters(cellTypes, method.getDescriptor(), code.getRegisterCount());
        }
        return cellTypes.toString();
    }

    @Override
    public String getTypesWritten(int index) {
        if (code.get(index).destination() == DalvikInstruction.NO_REGISTER) {
            return "";
        }
        char type = toCellType(types.getResultType(index));
        String declaredType = type == 'I' ? findDeclaredType(index) : "";
        return declaredType.length() == 1 && CodeView.isNarrow(declaredType.charAt(0))
                ? declaredType
                : String.valueOf(type);
    }

    /** Returns the descriptor of an int result as the opcode, the callee or the source bytecode gives it, if any does. */
    private String findDeclaredType(int index) {
        return switch (code.get(index).opcode()) {
            case AGET_BOOLEAN, IGET_BOOLEAN, SGET_BOOLEAN, INSTANCE_OF -> "Z";
            case AGET_CHAR, IGET_CHAR, SGET_CHAR, INT_TO_CHAR -> "C";
            case MOVE_RESULT ->
                switch (code.get(index - 1).getReference()) {
                    case MethodReference callee -> callee.getReturnType();
                    case CallSiteReference site -> site.getMethodProto().getReturnType();
                    default -> "";
                };
            case CONST_4, CONST_16, CONST, AND_INT, AND_INT_2ADDR, AND_INT_LIT8 -> typeHints.apply(index);
            case OR_INT, OR_INT_2ADDR, OR_INT_LIT8, XOR_INT, XOR_INT_2ADDR, XOR_INT_LIT8 -> typeHints.apply(index);
            default -> "";
        };
    }

    private static char toCellType(char registerType) {
        return switch (registerType) {
            case RegisterValueTypes.UNKNOWN -> UNKNOWN;
            case RegisterValueTypes.HIGH_HALF -> SECOND_HALF;
            default -> registerType;
        };
    }

    @Override
    public boolean hasBranchToEntry() {
        return code.hasBranchToEntry();
    }
}
