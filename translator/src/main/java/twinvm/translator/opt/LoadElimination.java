package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Removes redundant loads of fields, array elements and lengths. A load is removed if its value is available on every
 * path to it. If the value is available only on the frequent paths, such as a back edge, {@link LoadPlacement} moves
 * the load to the others.
 */
final class LoadElimination {
    /** The loads of one round are the addresses of the next, as in {@code this.rows[i].length}. */
    private static final int MAX_ROUNDS = 3;
    /** Limits the backward scan of a block, which keeps the time linear. */
    private static final int MAX_SCAN_DISTANCE = 200;

    /**
     * The content of a location after some instructions: {@code value} if known; {@code untouched} if they preserve it.
     */
    record Content(@Nullable SsaInstruction value, boolean untouched) {
        static final Content UNKNOWN = new Content(null, false);
        static final Content UNTOUCHED = new Content(null, true);
    }

    final SsaMethod method;
    boolean hasMonitors;

    /** For each block, the instructions that access or may modify memory. */
    private final List<List<SsaInstruction>> events = new ArrayList<>();

    private final Map<MemoryLocation, MemoryLocation> locations = new LinkedHashMap<>();
    private final @Nullable MemoryLocation[] locationOf;
    private final int[] eventIndex;
    private boolean replacedAnAddress;

    private LoadElimination(SsaMethod method) {
        this.method = method;
        locationOf = new MemoryLocation[method.getIdLimit()];
        eventIndex = new int[method.getIdLimit()];
    }

    static void run(SsaMethod method) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            LoadElimination elimination = new LoadElimination(method);
            elimination.findAccesses();
            elimination.eliminate();
            if (!elimination.replacedAnAddress) {
                return;
            }
        }
    }

    private void findAccesses() {
        for (SsaBlock block : method.getBlocks()) {
            List<SsaInstruction> blockEvents = new ArrayList<>();
            events.add(blockEvents);
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (MemoryLocation.canChangeAny(current)) {
                    eventIndex[current.id] = blockEvents.size();
                    blockEvents.add(current);
                    hasMonitors |= current.op.isMonitor();
                }
                if (MemoryLocation.isAccess(current) && !method.fieldAssumptions.isVolatile(current)) {
                    MemoryLocation named = new MemoryLocation(method, current);
                    MemoryLocation earlier = locations.putIfAbsent(named, named);
                    MemoryLocation location = earlier == null ? named : earlier;
                    location.accesses.add(current);
                    locationOf[current.id] = location;
                }
            }
        }
    }

    private void eliminate() {
        if (locations.isEmpty()) {
            return;
        }
        LoadPlacement placement = method.getBlocks().size() > 1 ? new LoadPlacement(this) : null;
        for (MemoryLocation location : locations.keySet()) {
            boolean stale = (location.object != null && location.object.isRemoved())
                    || (location.index != null && location.index.isRemoved());
            if (!stale) {
                List<SsaInstruction> exposed = eliminateWithinBlocks(location);
                if (placement != null && !exposed.isEmpty()) {
                    placement.placeLoads(location, exposed);
                }
            }
        }
        method.removeGuardsOfRemoved();
    }

    /** Returns the upward-exposed loads, which read the value that {@code location} has on entry to their blocks. */
    private List<SsaInstruction> eliminateWithinBlocks(MemoryLocation location) {
        List<SsaInstruction> exposed = new ArrayList<>(0);
        for (SsaInstruction access : location.accesses) {
            if (MemoryLocation.isLoad(access)) {
                Content content = findContentBefore(location, access.getBlock(), eventIndex[access.id]);
                if (content.value != null) {
                    if (ReuseCosts.isProfitable(method, access, content.value, location.accesses.size() - 1)) {
                        replace(access, content.value);
                    }
                } else if (content.untouched) {
                    exposed.add(access);
                }
            }
        }
        return exposed;
    }

    void replace(SsaInstruction load, SsaInstruction value) {
        for (SsaInstruction user : load.getUsers()) {
            replacedAnAddress |= MemoryLocation.isAccess(user);
        }
        load.replaceUsesWith(value);
        method.remarks.add(load, "its value is already in a register");
        load.remove();
    }

    Content findContentAtEnd(MemoryLocation location, SsaBlock block) {
        return findContentBefore(location, block, events.get(block.index).size());
    }

    private Content findContentBefore(MemoryLocation location, SsaBlock block, int eventCount) {
        List<SsaInstruction> blockEvents = events.get(block.index);
        for (int i = eventCount - 1; i >= 0; i--) {
            SsaInstruction event = blockEvents.get(i);
            if (event.isRemoved()) {
                continue;
            }
            if (locationOf[event.id] == location) {
                return new Content(location.findValueAfter(event), false);
            }
            if (eventCount - i > MAX_SCAN_DISTANCE || location.isChangedBy(event)) {
                return Content.UNKNOWN;
            }
        }
        // A call that throws may have changed anything first.
        return block == method.entry || block.isHandler() || location.isAddressDefinedIn(block)
                ? Content.UNKNOWN
                : Content.UNTOUCHED;
    }
}
