package twinvm.regvm.dalvik;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.regvm.dalvik.verify.ClassHierarchy;
import twinvm.regvm.dalvik.verify.LinkageChecks;
import twinvm.regvm.dalvik.verify.MethodHeader;
import twinvm.regvm.dalvik.verify.RegisterFlow;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.trap.GuestFault;

/**
 * Verifies and supplies the methods of dex files. As on Android, a method that needs a missing class does not
 * invalidate its class: it fails when it is called. A malformed file is a {@link
 * twinvm.regvm.dalvik.input.DexInputException}.
 */
public final class DexSource implements DalvikSource {
    private final MethodArea methodArea;

    public DexSource(Vm vm) {
        this.methodArea = vm.getMethodArea();
    }

    /** Traps with the guest's {@link VerifyError} if ART would reject the class. May load classes. */
    public void verifyClass(GuestClass type) {
        ClassHierarchy hierarchy = new ClassHierarchy(this::findClass);
        for (GuestMethod method : type.getMethods()) {
            if (!method.hasAnyFlag(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) {
                verifyMethod(method, readCode(method), hierarchy);
            }
        }
    }

    /** Verifies the method again, which costs less than keeping the results for all those that never run. */
    @Override
    public DalvikBody getBody(GuestMethod method) {
        ClassHierarchy hierarchy = new ClassHierarchy(this::findClass);
        DalvikCode code = readCode(method);
        String unresolvedClass = verifyMethod(method, code, hierarchy).getUnresolvedClass();
        if (unresolvedClass != null) {
            methodArea.loadClass(methodArea.getApplicationLoader(), unresolvedClass); // throws the linkage error
        }
        LinkageChecks checks = new LinkageChecks(method.getOwner().getName(), hierarchy);
        Map<Integer, SymbolicReference> unlinkableCalls = new HashMap<>();
        for (int index = 0; index < code.size(); index++) {
            LinkageChecks.Failure failure = checks.findInvokeKindFailure(code.get(index));
            if (failure != null) {
                unlinkableCalls.put(index, new SymbolicReference.Unlinkable(failure.error(), failure.message()));
            }
        }
        return new DexBody(method, code, unlinkableCalls);
    }

    /** ART's message for the null that the instruction at {@code offset} dereferenced. */
    public static @Nullable String describeNullPointer(GuestMethod method, int offset) {
        DalvikCode code = readCode(method);
        return ArtNullPointerMessages.formatMessage(method, code.get(code.getIndexAt(offset)));
    }

    private static DalvikCode readCode(GuestMethod method) {
        return ((DexClass) method.getOwner().getDefinition()).readCode(method.getName(), method.getDescriptor());
    }

    private static RegisterFlow verifyMethod(GuestMethod method, DalvikCode code, ClassHierarchy hierarchy) {
        try {
            return RegisterFlow.verify(MethodHeader.of(method), code, hierarchy);
        } catch (InvalidCodeException e) {
            throw new GuestFault(VerifyError.class, e.getMessage());
        }
    }

    private @Nullable ClassNode findClass(String name) {
        try {
            GuestClass type = methodArea.findClass(methodArea.getApplicationLoader(), name);
            return type == null ? null : type.getNode();
        } catch (GuestFault _) {
            return null; // the error is thrown again where the program uses the class
        }
    }
}
