package twinvm.runtime.classes;

import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.cache.CacheKey;
import twinvm.runtime.cache.CachePack;
import twinvm.runtime.cache.UserCache;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.ClassFile;

/**
 * Keeps one kind of result, such as verification, for each class file from run to run. The library's classes share one
 * {@link CachePack}, and so do those of each jar or directory. An instance serves one VM.
 */
public final class ClassCache {
    /** A user-defined loader can give each class a location of its own. Later locations share one pack. */
    private static final int MAX_PACK_COUNT = 128;

    /** The library's class files follow from the builds of the JDK and twinvm, which are part of every key. */
    private static final byte[] LIBRARY_INPUT = {};

    private static final String LIBRARY_CONTAINER = "jrt:";

    private final UserCache cache;
    private final String kind;
    private final String options;
    private final Map<String, CachePack> packsByContainer = new HashMap<>();
    private final Map<GuestClass, CachePack.Section> sections = new WeakHashMap<>();

    /** {@code kind} is that of a {@link CacheKey}. {@code options} describes the settings that the results depend on. */
    public ClassCache(UserCache cache, String kind, String options) {
        this.cache = cache;
        this.kind = kind;
        this.options = options;
    }

    /** The results for the class file of {@code type}, or null if none can be cached. */
    public CachePack.@Nullable Section findSection(GuestClass type) {
        if (!cache.isEnabled() || !(type.getDefinition() instanceof BytecodeDefinition)) {
            return null;
        }
        CachePack.Section section = sections.get(type);
        if (section == null) {
            byte[] input =
                    type.getDefinition() instanceof ClassFile file && (!file.isTrusted() || type.getHost() != null)
                            ? file.getBytes()
                            : LIBRARY_INPUT;
            section = openPack(findContainer(type)).openSection(type.getName(), input);
            if (section != null) {
                sections.put(type, section);
            }
        }
        return section;
    }

    private CachePack openPack(String container) {
        CachePack pack = packsByContainer.get(container);
        if (pack == null) {
            if (packsByContainer.size() >= MAX_PACK_COUNT && !container.isEmpty()) {
                return openPack("");
            }
            pack = new CachePack(cache, new CacheKey(kind).add(options).add(container));
            packsByContainer.put(container, pack);
        }
        return pack;
    }

    /** The jar, directory or source file of {@code type}. It only groups classes, so it need not be unique. */
    private static String findContainer(GuestClass type) {
        if (type.getLoader().getKind() == ClassLoaderData.Kind.BOOT) {
            return LIBRARY_CONTAINER;
        }
        if (type.getHost() instanceof GuestClass host) {
            return findContainer(host);
        }
        String location = type.getDefinition().getLocation();
        int pathLength = type.getName().length() + ".class".length();
        return location.endsWith(".class")
                ? location.substring(0, Math.max(0, location.length() - pathLength))
                : location;
    }

    /** Writes the packs to which this run has added results. */
    public void save() {
        for (CachePack pack : packsByContainer.values()) {
            pack.save();
        }
    }
}
