package twinvm.workbench.machines.cache;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.CodeListing;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;
import twinvm.runtime.cache.CachePack;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.SourcePosition;

/**
 * The metadata of a cached method. Few instructions are ever on a stack during a collection or an exception, so the
 * cache holds only the results that some run has requested. For any other, the method is decoded again, and the result
 * is appended to its entry.
 *
 * <pre>
 * metadata = holdsMonitor, (index * QUERY_COUNT + query, result)*
 * </pre>
 */
final class CachedMetadata implements MethodMetadata {
    private static final int REFERENCE_MAP = 0;
    private static final int REFERENCE_MAP_DURING_CALL = 1;
    private static final int SOURCE_POSITION = 2;
    private static final int QUERY_COUNT = 3;
    private static final Object[] NO_RESULTS = {};

    private final GuestMethod method;
    private final CachePack.Section section;
    private final ByteReader entry;
    private final ByteReader unreadResults;
    private final Supplier<MethodMetadata> sourceFactory;
    private final boolean holdsMonitor;
    private @Nullable Object[] results = NO_RESULTS;
    private @Nullable MethodMetadata source;
    private @Nullable ByteWriter extendedEntry;

    /** {@code entry} is the method's whole value in {@code section}, and {@code metadata} its last part. */
    CachedMetadata(
            GuestMethod method,
            CachePack.Section section,
            ByteReader entry,
            ByteReader metadata,
            Supplier<MethodMetadata> sourceFactory) {
        this.method = method;
        this.section = section;
        this.entry = entry;
        this.holdsMonitor = metadata.readBoolean();
        this.unreadResults = metadata;
        this.sourceFactory = sourceFactory;
    }

    @Override
    public BitSet getReferenceMap(int index) {
        return (BitSet) getResult(index * QUERY_COUNT + REFERENCE_MAP);
    }

    @Override
    public BitSet getReferenceMapDuringCall(int index) {
        return (BitSet) getResult(index * QUERY_COUNT + REFERENCE_MAP_DURING_CALL);
    }

    @Override
    @SuppressWarnings("unchecked")
    public List<SourcePosition> getSourcePositions(int index) {
        return (List<SourcePosition>) getResult(index * QUERY_COUNT + SOURCE_POSITION);
    }

    @Override
    public boolean holdsMonitor() {
        return holdsMonitor;
    }

    @Override
    public int getSlot(int cell) {
        return getSource().getSlot(cell);
    }

    @Override
    public CodeListing disassemble() {
        return getSource().disassemble();
    }

    private Object getResult(int key) {
        Object result = key < results.length ? results[key] : null;
        if (result != null) {
            return result;
        }
        while (unreadResults.hasRemaining()) {
            int storedKey = unreadResults.readInt();
            result = readResult(storedKey);
            setResult(storedKey, result);
            if (storedKey == key) {
                return result;
            }
        }
        result = computeResult(key);
        setResult(key, result);
        return result;
    }

    private Object readResult(int key) {
        return key % QUERY_COUNT == SOURCE_POSITION
                ? List.of(new SourcePosition(method, unreadResults.readInt(), unreadResults.readInt()))
                : BitSet.valueOf(unreadResults.readBytes());
    }

    private Object computeResult(int key) {
        int index = key / QUERY_COUNT;
        if (key % QUERY_COUNT == SOURCE_POSITION) {
            List<SourcePosition> positions = getSource().getSourcePositions(index);
            if (positions.size() == 1) {
                SourcePosition position = positions.getFirst();
                appendResult(key, new ByteWriter().writeInt(position.offset()).writeInt(position.line()));
            }
            return positions;
        }
        BitSet map = key % QUERY_COUNT == REFERENCE_MAP
                ? getSource().getReferenceMap(index)
                : getSource().getReferenceMapDuringCall(index);
        appendResult(key, new ByteWriter().writeBytes(map.toByteArray()));
        return map;
    }

    private void appendResult(int key, ByteWriter result) {
        if (extendedEntry == null) {
            extendedEntry = new ByteWriter().append(entry);
        }
        section.put(method.getSignature(), extendedEntry.writeInt(key).append(result.toReader()));
    }

    private void setResult(int key, Object result) {
        if (key >= results.length) {
            results = Arrays.copyOf(results, Math.max(key + 1, 2 * results.length));
        }
        results[key] = result;
    }

    private MethodMetadata getSource() {
        if (source == null) {
            source = sourceFactory.get();
        }
        return source;
    }
}
