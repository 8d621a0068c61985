import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** javac compiles the files that the arguments name, and this prints the classes that it wrote. */
public class Compiler {
    public static void main(String[] args) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
        var inMemory = new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) {
                return new SimpleJavaFileObject(Path.of(name).toUri(), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        List<String> options = List.of("-proc:none", "-g", "--class-path", "");
        System.out.println(javac.getTask(null, inMemory, null, options, null, files.getJavaFileObjects(args)).call());
        classes.forEach((name, bytes) -> System.out.println(name + " " + Base64.getEncoder().encodeToString(bytes.toByteArray())));
    }
}
