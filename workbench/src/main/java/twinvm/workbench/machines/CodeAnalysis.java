package twinvm.workbench.machines;

import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.DexSource;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.regvm.dalvik.input.DexInputException;
import twinvm.runtime.Vm;
import twinvm.runtime.cache.UserCache;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.BytecodeAnalysis;
import twinvm.runtime.linking.Linker;
import twinvm.stackvm.verify.ClassVerifier;
import twinvm.workbench.InputException;

/** Applies HotSpot's rules and messages to class files, and ART's to dex. */
public final class CodeAnalysis implements BytecodeAnalysis {
    private final ClassVerifier classFiles;
    private @Nullable DexSource dexFiles;

    public CodeAnalysis(UserCache cache) {
        classFiles = new ClassVerifier(cache);
    }

    /** See {@link ClassVerifier#saveCache}. */
    public void saveCache() {
        classFiles.saveCache();
    }

    /** Called for a VM whose machine runs Dalvik input. */
    public void enableDalvikInput(Vm vm) {
        dexFiles = new DexSource(vm);
    }

    @Override
    public void verify(Linker linker, GuestClass type) {
        if (!(type.getDefinition() instanceof DexClass dex)) {
            classFiles.verify(linker, type);
        } else if (dexFiles == null) {
            throw Machines.newDalvikInputException(dex.getLocation());
        } else {
            try {
                dexFiles.verifyClass(type);
            } catch (DexInputException e) {
                throw new InputException(String.valueOf(e.getMessage()));
            }
        }
    }

    @Override
    public @Nullable String explainNull(GuestMethod method, int offset) {
        return method.getOwner().getDefinition() instanceof DexClass
                ? DexSource.describeNullPointer(method, offset)
                : classFiles.explainNull(method, offset);
    }
}
