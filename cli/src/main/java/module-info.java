/** The {@code twinvm} command. */
module twinvm.cli {
    requires info.picocli;
    requires static org.jspecify;
    requires org.objectweb.asm;
    requires twinvm.benchmarks;
    requires twinvm.dispatch;
    requires twinvm.lecture;
    requires twinvm.translator;
    requires twinvm.workbench;
}
