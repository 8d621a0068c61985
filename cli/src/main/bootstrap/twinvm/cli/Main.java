package twinvm.cli;

/** The jar's main class. It alone is compiled for Java 8, so that an older JDK gets a message and no linkage error. */
public final class Main {
    private static final int REQUIRED_RELEASE = 25;

    private Main() {}

    public static void main(String[] args) {
        String version = System.getProperty("java.specification.version");
        if (Double.parseDouble(version) < REQUIRED_RELEASE) {
            System.err.println(
                    "error: twinvm needs Java " + REQUIRED_RELEASE + ", but " + System.getProperty("java.home")
                            + " is Java " + version + ". Set JAVA_HOME to a JDK " + REQUIRED_RELEASE + ".");
            System.exit(2);
        }
        Twinvm.main(args);
    }
}
