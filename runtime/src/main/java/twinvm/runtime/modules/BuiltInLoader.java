package twinvm.runtime.modules;

import java.util.Set;

/** The class loaders that define the modules of the boot layer. Guest code identifies one by its ordinal. */
public enum BuiltInLoader {
    BOOT("'bootstrap'"),
    PLATFORM("'platform'"),
    APPLICATION("'app'");

    // The JDK's build fixes this assignment, and no public API reports it for a module that the host has not resolved.
    private static final Set<String> BOOT_MODULES = Set.of("""
            java.base java.datatransfer java.desktop java.instrument java.logging java.management \
            java.management.rmi java.naming java.prefs java.rmi java.security.sasl java.xml jdk.incubator.vector \
            jdk.internal.vm.ci jdk.jfr jdk.management jdk.management.agent jdk.management.jfr jdk.naming.rmi \
            jdk.net jdk.nio.mapmode jdk.sctp jdk.unsupported""".split(" "));
    private static final Set<String> PLATFORM_MODULES = Set.of("""
            java.compiler java.net.http java.scripting java.se java.security.jgss java.smartcardio java.sql \
            java.sql.rowset java.transaction.xa java.xml.crypto jdk.accessibility jdk.charsets jdk.crypto.cryptoki \
            jdk.crypto.mscapi jdk.dynalink jdk.graal.compiler jdk.graal.compiler.management jdk.httpserver \
            jdk.jsobject jdk.localedata jdk.naming.dns jdk.security.auth jdk.security.jgss jdk.xml.dom \
            jdk.zipfs""".split(" "));

    private final String nameAndId;

    BuiltInLoader(String nameAndId) {
        this.nameAndId = nameAndId;
    }

    /** The loader that defines the boot layer's module {@code moduleName}. */
    public static BuiltInLoader of(String moduleName) {
        if (BOOT_MODULES.contains(moduleName)) {
            return BOOT;
        }
        return PLATFORM_MODULES.contains(moduleName) ? PLATFORM : APPLICATION;
    }

    /** The loader's name in HotSpot's error messages. */
    public String getNameAndId() {
        return nameAndId;
    }
}
