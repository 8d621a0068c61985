package twinvm.translator.dexfile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.jf.dexlib2.iface.Annotation;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.tree.AnnotationNode;

class AnnotationSetTest {
    /** Otherwise two JVMs would write different bytes for the same input. */
    @Test
    void iteratesInDeclarationOrder() {
        List<String> types = IntStream.range(0, 20)
                .mapToObj(i -> "LMarker" + 7 * i % 20 + ";")
                .toList();

        AnnotationSet annotations =
                new AnnotationSet(types.stream().map(AnnotationNode::new).toList(), null, null);

        assertThat(annotations.toSet()).extracting(Annotation::getType).containsExactlyElementsOf(types);
    }
}
