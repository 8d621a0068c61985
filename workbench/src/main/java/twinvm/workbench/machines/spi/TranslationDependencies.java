package twinvm.workbench.machines.spi;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.Vm;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;
import twinvm.runtime.classes.GuestClass;

/**
 * What the latest translation in one VM has learned from its {@link GuestClassLookup}, beyond its own class file. That
 * is usually only which methods of the class run their bytecode, rather than a native.
 */
public final class TranslationDependencies {
    private final Vm vm;
    private ByteWriter bodyQueries = new ByteWriter();
    private boolean dependsOnOtherClasses;

    public TranslationDependencies(Vm vm) {
        this.vm = vm;
    }

    /** A lookup for the methods of {@code owner}, which records its queries here. */
    public GuestClassLookup createLookup(GuestClass owner) {
        return new GuestClassLookup(vm, owner, this);
    }

    /** Starts the record of the next translation. */
    public void clear() {
        bodyQueries = new ByteWriter();
        dependsOnOtherClasses = false;
    }

    void recordBodyQuery(String signature, boolean runsItsBytecode) {
        bodyQueries.writeString(signature).writeBoolean(runsItsBytecode);
    }

    void recordOtherClassQuery() {
        dependsOnOtherClasses = true;
    }

    /**
     * The record, for {@link #check}. Null if the translation queried another class, as escape analysis does: the result
     * then depends on which classes were loaded at the time, and cannot be reused.
     */
    public @Nullable ByteReader encode() {
        return dependsOnOtherClasses ? null : bodyQueries.toReader();
    }

    /** Repeats the {@code encoded} queries for {@code owner}, and returns whether each has the same result. */
    public boolean check(ByteReader encoded, GuestClass owner) {
        while (encoded.hasRemaining()) {
            if (createLookup(owner).runsItsBytecode(owner.findDeclaredMethod(encoded.readString()))
                    != encoded.readBoolean()) {
                return false;
            }
        }
        return true;
    }
}
