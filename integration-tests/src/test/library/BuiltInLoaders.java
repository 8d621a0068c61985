import java.io.*;
import java.lang.invoke.MethodHandles;
import java.lang.module.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.spi.FileSystemProvider;
import java.util.*;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.*;

/** What a program can observe of the boot layer and of the three built-in class loaders. */
public class BuiltInLoaders {
    static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();
    static final ClassLoader APP = ClassLoader.getSystemClassLoader();

    public static void main(String[] args) throws Exception {
        printPackages();
        printLoaders();
        printLayer();
        printEncapsulation();
        printResources();
        printServices();
        printUserLayer();
    }

    static String getName(ClassLoader loader) {
        return loader == null ? "boot" : loader.getName();
    }

    static void printPackages() {
        Checks.print("before loading", () -> PLATFORM.getDefinedPackage("java.sql"));
        Checks.print("loaded", () -> java.sql.Date.class + " " + PLATFORM.getDefinedPackage("java.sql"));
        Checks.print("other loader", () -> APP.getDefinedPackage("java.sql"));
        Checks.print("unnamed package", () -> Arrays.toString(APP.getDefinedPackages()));
        Checks.print("listed", () -> Arrays.asList(Package.getPackages()).contains(java.sql.Date.class.getPackage()));
        Checks.print("sealed", () -> java.sql.Date.class.getPackage().isSealed());
    }

    static void printLoaders() throws Exception {
        for (String name : List.of("java.util.logging.Level", "java.sql.Date", "[Ljava.sql.Date;", "BuiltInLoaders",
                "com.sun.source.tree.Tree", "jdk.incubator.vector.Vector", "java.sql.Missing")) {
            for (ClassLoader loader : Arrays.asList(null, PLATFORM, APP, new URLClassLoader(new URL[0], null))) {
                Checks.print(name + " by " + getName(loader), () -> getName(Class.forName(name, false, loader).getClassLoader()));
            }
        }
        Module sql = java.sql.Date.class.getModule();
        Checks.print("in module", () -> Class.forName(sql, "java.sql.Time") + " " + Class.forName(sql, "java.lang.String"));
        Checks.print("code source", () -> java.sql.Date.class.getProtectionDomain().getCodeSource());
        Checks.print("boot code source", () -> String.class.getProtectionDomain().getCodeSource());
        Checks.print("cast", () -> (java.sql.Date) (Object) "text");
        Checks.print("cast to boot", () -> (String) (Object) new BuiltInLoaders());
        try {
            java.sql.Date.valueOf("today");
        } catch (IllegalArgumentException e) {
            StackTraceElement top = e.getStackTrace()[0];
            System.out.println(top + " " + top.getClassLoaderName() + " " + top.getModuleVersion());
        }
        Class<?>[] interfaces = {java.sql.Wrapper.class};
        Object proxy = Proxy.newProxyInstance(PLATFORM, interfaces, (_, _, _) -> true);
        Checks.print("proxy", () -> ((java.sql.Wrapper) proxy).isWrapperFor(null) + " " + getName(proxy.getClass().getClassLoader()));
        Checks.print("proxy by name", () -> Class.forName(proxy.getClass().getName()) == proxy.getClass());
        Checks.print("invisible interface", () -> Proxy.newProxyInstance(null, interfaces, (_, _, _) -> true));
    }

    static void printLayer() {
        ModuleLayer boot = ModuleLayer.boot();
        Set<String> modules = new TreeSet<>();
        for (Module module : boot.modules()) {
            long readCount = boot.modules().stream().filter(module::canRead).count();
            modules.add(module.getName() + " " + getName(module.getClassLoader()) + " reads " + readCount);
        }
        modules.forEach(System.out::println);
        Checks.print("parents", () -> boot.parents().equals(List.of(ModuleLayer.empty())));
        Configuration configuration = boot.configuration();
        Checks.print("configuration", () -> configuration.modules().size() + " " + configuration.parents().size());
        ResolvedModule sql = configuration.findModule("java.sql").orElseThrow();
        Checks.print("reads", () -> sql.reads().stream().map(ResolvedModule::name).sorted().toList());
        Checks.print("reference", () -> sql.reference() + " " + sql.reference().descriptor().equals(java.sql.Date.class.getModule().getDescriptor()));
    }

    static void printEncapsulation() {
        Module base = Object.class.getModule();
        Module self = BuiltInLoaders.class.getModule();
        Module logging = java.util.logging.Level.class.getModule();
        Checks.print("reads", () -> base.canRead(self) + " " + self.canRead(base) + " " + base.canRead(logging));
        Checks.print("uses", () -> base.canUse(FileSystemProvider.class) + " " + base.canUse(Runnable.class));
        Checks.print("exports", () -> base.isExported("jdk.internal.access") + " " + base.isExported("jdk.internal.access", logging));
        Checks.print("native access", () -> base.isNativeAccessEnabled() + " " + self.isNativeAccessEnabled());
        Checks.print("field", () -> ArrayList.class.getDeclaredField("elementData").trySetAccessible());
        Checks.print("lookup", () -> MethodHandles.privateLookupIn(String.class, MethodHandles.lookup()));
        Checks.print("internal", () -> Class.forName("jdk.internal.misc.VM").getMethod("isBooted").invoke(null));
        Checks.print("unsupported", () -> Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe").trySetAccessible());
    }

    static void printResources() {
        for (String name : List.of("java/sql/Date.class", "java/lang/Object.class", "com/sun/source/tree/Tree.class",
                "java/lang/uniName.dat", "javax/sql/rowset/rowset.properties", "java/sql/Missing.class")) {
            Checks.print(name, () -> PLATFORM.getResource(name) + " " + Collections.list(APP.getResources(name)));
        }
        Checks.print("descriptors", () -> Collections.list(APP.getResources("module-info.class")).size());
        Checks.print("stream", () -> java.sql.Date.class.getResourceAsStream("Time.class").read());
        Checks.print("relative", () -> new URL(java.sql.Date.class.getResource("Date.class"), "Time.class").openStream().read());
    }

    static void printServices() {
        for (ClassLoader loader : List.of(PLATFORM, APP)) {
            Checks.print("file systems", () -> ServiceLoader.load(FileSystemProvider.class, loader).stream().map(ServiceLoader.Provider::type).toList());
            Checks.print("tools", () -> ServiceLoader.load(java.util.spi.ToolProvider.class, loader).stream().map(provider -> provider.type().getName()).sorted().toList());
        }
    }

    /** The XSLT compiler defines each stylesheet in a module layer of its own. */
    static void printUserLayer() throws Exception {
        String stylesheet = """
                <xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>
                  <xsl:template match='/'><sum><xsl:value-of select='sum(//n)'/></sum></xsl:template>
                </xsl:stylesheet>""";
        StringWriter result = new StringWriter();
        TransformerFactory.newInstance()
                .newTransformer(new StreamSource(new StringReader(stylesheet)))
                .transform(new StreamSource(new StringReader("<a><n>1</n><n>2</n></a>")), new StreamResult(result));
        System.out.println(result);
    }
}
