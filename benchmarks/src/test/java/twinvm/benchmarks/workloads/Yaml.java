package twinvm.benchmarks.workloads;

import java.io.StringReader;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import twinvm.benchmarks.suite.Checksum;

/** SnakeYAML scans, parses and composes a document into nodes. */
public final class Yaml {
    private static final String SERVICE = """
            - name: §
              port: %
              tags: [~, ~, "~"]
              limits:
                memory: %.5  # ~
                strict: true
            """;
    private static final String DOCUMENT = new Prose().fill(SERVICE, 32);

    private Yaml() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        LoaderOptions options = new LoaderOptions();
        ParserImpl parser = new ParserImpl(new StreamReader(new StringReader(DOCUMENT)), options);
        return Checksum.expect(
                3_006_934_585_888_038_138L, hash(new Composer(parser, new Resolver(), options).getSingleNode()));
    }

    private static long hash(Node node) {
        long hash = node.getTag().getValue().length();
        if (node instanceof ScalarNode scalar) {
            hash += scalar.getValue().hashCode();
        } else if (node instanceof SequenceNode sequence) {
            for (Node element : sequence.getValue()) {
                hash = hash * 31 + hash(element);
            }
        } else if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                hash = hash * 31 + hash(entry.getKeyNode()) * 7 + hash(entry.getValueNode());
            }
        }
        return hash;
    }
}
