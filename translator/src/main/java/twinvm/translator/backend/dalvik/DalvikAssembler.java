package twinvm.translator.backend.dalvik;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jf.dexlib2.Format;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction10x;
import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.ir.InstructionDetail;
import twinvm.translator.ir.Op;

/** Encodes blocks in the given order: relaxes branches and appends the payloads. */
final class DalvikAssembler {
    private final InstructionSelection selection;
    private final RegisterFrame registers;
    private final List<AssembledInstruction> assembled = new ArrayList<>();
    private LinearCode code;

    /** The blocks whose {@code if} cannot encode its offset, and so branches to a trampoline {@code goto}. */
    private final Set<MachineBlock> farBranches = new HashSet<>();

    /** {@code blocks} are those of {@code selection}, in their final order. */
    DalvikAssembler(InstructionSelection selection, List<MachineBlock> blocks) {
        this.selection = selection;
        this.registers = selection.registers;
        this.code = new LinearCode(blocks);
    }

    TranslatedMethod assemble() {
        emitInstructions();
        while (findFarBranches()) {
            code = new LinearCode(insertTrampolines(code.blocks));
            emitInstructions();
        }
        for (int i = 0; i < code.size(); i++) {
            encodeAddresses(assembled.get(i));
        }
        return new DalvikMethod(selection, code, assembled);
    }

    private List<MachineBlock> insertTrampolines(List<MachineBlock> blocks) {
        List<MachineBlock> extended = new ArrayList<>();
        for (MachineBlock block : blocks) {
            extended.add(block);
            for (int edge = 0; edge < 2 && farBranches.contains(block); edge++) {
                MachineBlock trampoline = new MachineBlock(block.sourceOrder, block.terminator, 0);
                trampoline.successors.add(block.successors.set(edge, trampoline));
                extended.add(trampoline);
            }
        }
        farBranches.clear();
        return extended;
    }

    private void emitInstructions() {
        assembled.clear();
        for (int index = 0; index < code.size(); index++) {
            MachineInstruction instruction = code.get(index);
            AssembledInstruction emitted =
                    new AssembledInstruction(OpcodeSelector.selectOpcode(instruction), instruction.source());
            emitted.registers = registers.getFinalNumbers(instruction.registers());
            emitted.targets = code.getTargets(index);
            if (emitted.targets.isEmpty() && emitted.opcode != Opcode.FILL_ARRAY_DATA) {
                emitted.encoded = InstructionEncoder.encode(emitted.opcode, emitted.source, emitted.registers);
            } else if (emitted.source.op == Op.IF && !emitted.isGoto()) {
                emitted.opcode = OpcodeSelector.selectIf(code.getCondition(index), emitted.registers.length == 1);
            }
            assembled.add(emitted);
        }
        relaxBranches();
    }

    private void relaxBranches() {
        boolean grown;
        do {
            int address = 0;
            for (AssembledInstruction emitted : assembled) {
                emitted.address = address;
                address += emitted.getCodeUnits();
            }
            grown = false;
            for (AssembledInstruction emitted : assembled) {
                grown |= emitted.isGoto() && emitted.relaxGoto(getBranchOffset(emitted, 0));
            }
        } while (grown);
    }

    private boolean findFarBranches() {
        for (MachineBlock block : code.blocks) {
            if (block.isIf()) {
                int last = code.getEnd(block) - 1;
                int offset = getBranchOffset(assembled.get(assembled.get(last).isGoto() ? last - 1 : last), 0);
                if (offset == 0 || offset != (short) offset) {
                    farBranches.add(block);
                }
            }
        }
        return !farBranches.isEmpty();
    }

    private int getBranchOffset(AssembledInstruction from, int target) {
        return assembled.get(code.getStart(from.targets.get(target))).address - from.address;
    }

    private void encodeAddresses(AssembledInstruction emitted) {
        if (emitted.encoded != null) {
            return;
        }
        if (emitted.opcode.format != Format.Format31t) {
            emitted.encodeOffset(getBranchOffset(emitted, 0));
            return;
        }
        AssembledInstruction payload = new AssembledInstruction(Opcode.NOP, emitted.source);
        if (emitted.source.detail instanceof InstructionDetail.ArrayElements elements) {
            payload.encoded = Payloads.ofArray(elements);
        } else {
            int[] offsets = new int[emitted.targets.size()];
            for (int i = 0; i < offsets.length; i++) {
                offsets[i] = getBranchOffset(emitted, i);
            }
            payload.encoded = Payloads.ofSwitch(emitted.source.getSwitchCases(), offsets);
        }
        if (getEndAddress() % 2 != 0) {
            AssembledInstruction padding = new AssembledInstruction(Opcode.NOP, emitted.source);
            padding.encoded = new ImmutableInstruction10x(Opcode.NOP);
            append(padding);
        }
        append(payload);
        emitted.encodeOffset(payload.address - emitted.address);
    }

    private void append(AssembledInstruction emitted) {
        emitted.address = getEndAddress();
        assembled.add(emitted);
    }

    private int getEndAddress() {
        AssembledInstruction last = assembled.getLast();
        return last.address + last.getCodeUnits();
    }
}
