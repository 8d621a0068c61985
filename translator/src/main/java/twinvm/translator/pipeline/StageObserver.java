package twinvm.translator.pipeline;

import twinvm.translator.ir.SsaPrinter;

/** Receives a method's SSA form after it is built and after each pass. */
@FunctionalInterface
public interface StageObserver {
    /** The stage before the first pass. */
    String BUILD_SSA = "build-ssa";

    /** {@code ssa} is valid during this call only. */
    void onStageCompleted(String stage, SsaPrinter ssa);
}
