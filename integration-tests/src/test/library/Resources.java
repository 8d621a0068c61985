import java.net.URL;
import java.util.*;

/** Looks for what ClassPathResourcesTest has put in a folder and in a jar. */
public class Resources {
    public static void main(String[] args) throws Exception {
        Class<?> inJar = lib.Lib.class;
        System.out.println(new String(inJar.getResourceAsStream("motto.txt").readAllBytes()));
        System.out.println(inJar.getResource("Lib.class") + " " + Resources.class.getResource("/texts.properties"));
        System.out.println(ResourceBundle.getBundle("texts", Locale.GERMANY).getString("greeting"));
        ServiceLoader.load(Runnable.class).forEach(Runnable::run);
        System.out.println(inJar.getPackage().getImplementationVersion());
        for (Class<?> type : List.of(inJar, Resources.class)) {
            System.out.println(type.getProtectionDomain().getCodeSource().getLocation());
        }
        System.out.println(new URL("jrt:/java.base/java/lang/Object.class").openStream().readAllBytes().length);
        try {
            assert args.length > 0 : "assertions are on";
        } catch (AssertionError e) {
            System.out.println(e);
        }
    }
}
