package twinvm.regvm.dalvik.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.zip.Adler32;
import org.jf.dexlib2.dexbacked.raw.HeaderItem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikDisassembler;
import twinvm.regvm.dalvik.verify.ClassHierarchy;
import twinvm.regvm.dalvik.verify.MethodHeader;
import twinvm.regvm.dalvik.verify.RegisterFlow;
import twinvm.regvm.flow.InvalidCodeException;

/** A malformed file is either accepted or rejected with a message. The readers throw no other exception. */
@Timeout(300)
class MalformedDexTest {
    private static final int MUTANT_COUNT = Integer.getInteger("mutants", 1500);
    private static final Path SAMPLE = Path.of("src/test/smali/Sample.smali");

    private enum Outcome {
        ACCEPTED,
        UNREADABLE,
        UNVERIFIABLE
    }

    @Test
    void acceptsUnmodifiedSample() throws IOException {
        String text = Files.readString(SAMPLE);
        assertThat(readAndVerify(() -> SmaliAssembler.assemble("input", text))).isEqualTo(Outcome.ACCEPTED);
    }

    @Test
    void reportsMutatedBytesWithValidChecksum() throws IOException {
        byte[] original =
                SmaliAssembler.assemble("input", Files.readString(SAMPLE)).bytes();
        Random random = new Random(1);
        Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
        for (int mutant = 0; mutant < MUTANT_COUNT; mutant++) {
            byte[] bytes = original.clone();
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                int offset = random.nextInt(bytes.length);
                bytes[offset] =
                        (byte) (random.nextBoolean() ? random.nextInt() : bytes[offset] + random.nextInt(5) - 2);
            }
            Adler32 checksum = new Adler32();
            checksum.update(bytes, HeaderItem.SIGNATURE_OFFSET, bytes.length - HeaderItem.SIGNATURE_OFFSET);
            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(HeaderItem.CHECKSUM_OFFSET, (int)
                    checksum.getValue());
            outcomes.add(readAndVerify(() -> new DexImage("input", bytes)));
        }
        assertThat(outcomes).containsExactly(Outcome.values());
    }

    @Test
    void rejectsFileTruncatedAtAnyLength() throws IOException {
        byte[] original =
                SmaliAssembler.assemble("input", Files.readString(SAMPLE)).bytes();
        for (int length = 0; length < original.length; length++) {
            DexImage image = new DexImage("input", Arrays.copyOf(original, length));
            assertThat(readAndVerify(() -> image)).isEqualTo(Outcome.UNREADABLE);
        }
    }

    @Test
    void reportsMutatedSmaliTokens() throws IOException {
        List<String> original = List.of(Files.readString(SAMPLE).split("(?<=[\\n,(;])|(?<=\\S )"));
        Random random = new Random(2);
        Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
        for (int mutant = 0; mutant < MUTANT_COUNT / 3; mutant++) {
            List<String> tokens = new ArrayList<>(original);
            String other = random.nextInt(3) == 0 ? "" : tokens.get(random.nextInt(tokens.size()));
            tokens.set(random.nextInt(tokens.size()), other);
            outcomes.add(readAndVerify(() -> SmaliAssembler.assemble("input", String.join("", tokens))));
        }
        assertThat(outcomes).containsExactly(Outcome.values());
    }

    @Test
    void reportsLineOfSmaliError() {
        String text = ".class LT;\n.super Ljava/lang/Object;\n.method m()V\n.locals 1\nconst/4 v0, 99\n.end method";
        assertThatThrownBy(() -> SmaliAssembler.assemble("T.smali", text))
                .hasMessageStartingWith("T.smali:5: ")
                .hasMessageContaining("99");
        assertThatThrownBy(() -> SmaliAssembler.assemble("T.smali", ""))
                .hasMessage("T.smali:1: unexpected end of file");
    }

    private static Outcome readAndVerify(Supplier<DexImage> input) {
        try {
            DexClasses classes = new DexClasses(List.of(input.get()));
            for (String name : classes.getNames()) {
                DexClass type = classes.findClass(name);
                for (MethodNode method : type.getNode().methods) {
                    if ((method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
                        verify(type, method);
                    }
                }
            }
            return Outcome.ACCEPTED;
        } catch (DexInputException e) {
            assertThat(e).hasMessageStartingWith("input");
            return Outcome.UNREADABLE;
        } catch (InvalidCodeException e) {
            return Outcome.UNVERIFIABLE;
        }
    }

    private static void verify(DexClass type, MethodNode method) {
        DalvikCode code = type.readCode(method.name, method.desc);
        boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
        RegisterFlow.verify(
                new MethodHeader(type.getNode().name, method.name, method.desc, isStatic),
                code,
                new ClassHierarchy(_ -> null));
        assertThat(DalvikDisassembler.formatMethod(code)).isNotEmpty();
    }
}
