package twinvm.integration.dex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.regvm.dalvik.input.DexClasses;
import twinvm.regvm.dalvik.input.DexImage;
import twinvm.regvm.dalvik.verify.ClassHierarchy;
import twinvm.regvm.dalvik.verify.LinkageChecks;
import twinvm.regvm.dalvik.verify.MethodHeader;
import twinvm.regvm.dalvik.verify.RegisterFlow;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.translator.ClassLookup;
import twinvm.workbench.dexfile.LibraryClasses;

/** Every failure that ART's verifier would find in some dex files, those that it defers to run time included. */
record DexVerification(int methodCount, List<String> failures) {
    private static final ClassLookup PLATFORM = LibraryClasses.openPlatform();

    static DexVerification verifyFiles(List<DexImage> images) {
        DexClasses dex = new DexClasses(images);
        Map<String, DexClass> classes = new HashMap<>();
        dex.getNames().forEach(name -> classes.put(name, dex.findClass(name)));
        ClassHierarchy hierarchy = new ClassHierarchy(
                name -> classes.containsKey(name) ? classes.get(name).getNode() : PLATFORM.findClass(name));
        List<String> failures = new ArrayList<>();
        int methodCount = 0;
        for (DexClass type : classes.values()) {
            for (MethodNode method : type.getNode().methods) {
                if ((method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
                    methodCount++;
                    verifyMethod(type, method, hierarchy, failures);
                }
            }
        }
        return new DexVerification(methodCount, failures);
    }

    private static void verifyMethod(
            DexClass type, MethodNode method, ClassHierarchy hierarchy, List<String> failures) {
        boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
        MethodHeader header = new MethodHeader(type.getNode().name, method.name, method.desc, isStatic);
        DalvikCode code = type.readCode(method.name, method.desc);
        try {
            String imbalance = RegisterFlow.verify(header, code, hierarchy).getMonitorImbalance();
            if (imbalance != null) {
                failures.add("locking: " + header + ": " + imbalance);
            }
        } catch (InvalidCodeException e) {
            failures.add("rejected: " + e.getMessage());
        }
        LinkageChecks checks = new LinkageChecks(header.owner(), hierarchy);
        for (int index = 0; index < code.size(); index++) {
            LinkageChecks.Failure failure = checks.findFailure(code.get(index));
            if (failure != null) {
                failures.add("linkage: " + header + ": " + failure.message());
            }
        }
    }
}
