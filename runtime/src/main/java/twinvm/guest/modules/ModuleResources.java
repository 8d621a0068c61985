package twinvm.guest.modules;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The resources in the modules of the boot layer. */
final class ModuleResources {
    private ModuleResources() {}

    static @Nullable InputStream open(String module, String name) {
        byte[] content = BootModules.readResource(module, name);
        return content == null ? null : new ByteArrayInputStream(content);
    }

    static @Nullable URL find(String module, String name) {
        String uri = BootModules.findResourceUri(module, name);
        if (uri == null) {
            return null;
        }
        if (uri.startsWith("jrt:")) {
            return ByteArrayUrlHandler.createUrl(
                    "jrt", module.concat("/").concat(name), BootModules.readResource(module, name));
        }
        return uri.startsWith("memory:")
                ? ByteArrayUrlHandler.createUrl("memory", name, BootModules.readResource(module, name))
                : toUrl(uri);
    }

    /** The resources of this name that a built-in loader finds in its own modules. */
    static List<URL> findAll(int loaderIndex, String name) {
        List<URL> found = new ArrayList<>();
        for (String module : BootModules.findModulesWithResource(loaderIndex, name)) {
            found.add(find(module, name));
        }
        return found;
    }

    static URL toUrl(String uri) {
        try {
            return URI.create(uri).toURL();
        } catch (MalformedURLException e) {
            throw new InternalError(e);
        }
    }
}
