package twinvm.regvm.dalvik.input;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jf.dexlib2.dexbacked.DexBackedDexFile;
import org.jf.dexlib2.iface.ClassDef;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import twinvm.regvm.dalvik.code.DexDescriptors;

/**
 * The classes of some dex files, by internal name. Of two with one name the first wins, as on a class path.
 *
 * <p>A class is in a nest if its annotations say so. D8 and R8 without desugaring keep the private accesses between
 * nestmates but drop the nests, so in their files a nest is an outermost class with all whose names extend its own by a
 * {@code $}.
 */
public final class DexClasses {
    private record Entry(DexImage image, ClassDef definition, int sizeInBytes, boolean isFromD8) {}

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Map<String, List<String>> nestMembers = new HashMap<>();

    public DexClasses(List<DexImage> images) {
        for (DexImage image : images) {
            addClasses(image);
        }
        for (String name : entries.keySet()) {
            String host = findNestHost(name);
            if (host != null) {
                nestMembers.computeIfAbsent(host, key -> new ArrayList<>()).add(name);
            }
        }
    }

    private void addClasses(DexImage image) {
        List<DexBackedDexFile> files = image.open();
        boolean isFromD8 = image.read("its strings", () -> files.stream().anyMatch(DexClasses::hasD8Marker));
        List<ClassDef> definitions = new ArrayList<>();
        for (DexBackedDexFile dex : files) {
            definitions.addAll(image.read("its list of classes", () -> List.copyOf(dex.getClasses())));
        }
        for (ClassDef definition : definitions) {
            String type = image.read("a class's name", definition::getType);
            if (type.charAt(0) != 'L') {
                throw image.createMalformedError("it defines " + type + " as a class");
            }
            entries.putIfAbsent(
                    DexDescriptors.toInternalName(type),
                    new Entry(image, definition, image.bytes().length / definitions.size(), isFromD8));
        }
    }

    /** D8 and R8 identify themselves by a string such as <code>~~D8{"backend":"dex",...}</code>. Strings are sorted. */
    private static boolean hasD8Marker(DexBackedDexFile dex) {
        return dex.getStringSection().reversed().stream()
                .takeWhile(string -> string.compareTo("~~") > 0)
                .anyMatch(string -> string.startsWith("~~D8{") || string.startsWith("~~R8{"));
    }

    public List<String> getNames() {
        return List.copyOf(entries.keySet());
    }

    public boolean contains(String name) {
        return entries.containsKey(name);
    }

    /** Reads the class {@code name}, without caching it; null if no file defines it. */
    public @Nullable DexClass findClass(String name) {
        Entry entry = entries.get(name);
        if (entry == null) {
            return null;
        }
        return entry.image().read("the class " + name.replace('/', '.'), () -> {
            ClassNode node = new DexClassConverter(entry.image(), entry.definition(), this::findDefinition).getNode();
            if (entry.isFromD8()) {
                node.nestHostClass = findNestHost(name);
                node.nestMembers = nestMembers.get(name);
            }
            return new DexClass(entry.image(), entry.definition(), node, entry.sizeInBytes());
        });
    }

    private @Nullable ClassDef findDefinition(String name) {
        Entry entry = entries.get(name);
        return entry == null ? null : entry.definition();
    }

    private @Nullable String findNestHost(String name) {
        for (int end = name.indexOf('$', name.lastIndexOf('/') + 2); end >= 0; end = name.indexOf('$', end + 1)) {
            if (entries.containsKey(name.substring(0, end))) {
                return name.substring(0, end);
            }
        }
        return null;
    }
}
