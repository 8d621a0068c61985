package twinvm.workbench.program;

import java.nio.charset.Charset;
import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/** A source file for javac, decoded by {@link SourceText}. Its classes may have any name. */
final class SourceFile extends SimpleJavaFileObject {
    private final Path path;
    private final Charset encoding;
    private @Nullable String text;

    SourceFile(Path path, Charset encoding) {
        super(path.toAbsolutePath().normalize().toUri(), Kind.SOURCE);
        this.path = path;
        this.encoding = encoding;
    }

    Path getPath() {
        return path;
    }

    /** Whether anyone has asked for its text. */
    boolean isRead() {
        return text != null;
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
        if (text == null) {
            text = SourceText.read(path, encoding);
            if (text.startsWith("#!") && !ProgramOpener.isSource(path)) {
                // A script's shebang line becomes a comment, so that line numbers are preserved.
                text = "//" + text;
            }
        }
        return text;
    }

    @Override
    public String getName() {
        return path.toString();
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind requestedKind) {
        boolean special = simpleName.equals("module-info") || simpleName.equals("package-info");
        return special ? super.isNameCompatible(simpleName, requestedKind) : requestedKind == Kind.SOURCE;
    }
}
