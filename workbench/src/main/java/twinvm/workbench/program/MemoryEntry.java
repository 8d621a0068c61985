package twinvm.workbench.program;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Classes that were compiled or read ahead. */
record MemoryEntry(Map<String, ClassBytes> classes) implements ClassPathEntry, Serializable {

    @Override
    public @Nullable ClassBytes readClassBytes(String name) {
        return classes.get(name);
    }

    @Override
    public List<String> listClassNames() {
        return List.copyOf(classes.keySet());
    }
}
