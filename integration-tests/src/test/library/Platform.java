import java.io.*;
import java.lang.classfile.ClassFile;
import java.lang.constant.*;
import java.lang.foreign.*;
import java.lang.invoke.MethodHandles;
import java.lang.module.ModuleFinder;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.chrono.*;
import java.time.format.*;
import java.util.*;
import java.util.random.RandomGeneratorFactory;
import java.util.stream.*;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.security.auth.Subject;
import javax.security.auth.x500.X500Principal;

/** Parts of java.base that depend on data files, providers, natives or the system properties. */
public class Platform {
    public static void main(String[] args) {
        printSystem();
        printText();
        printCodeAndMemory();
        printSecurity();
    }

    static void printSystem() {
        Checks.print("properties", () -> Stream.of("sun.java.launcher", "jdk.debug", "user.timezone", "java.vm.specification.version", "sun.nio.MaxDirectMemorySize")
                .map(System::getProperty).toList());
        Checks.print("version", () -> Runtime.version());
        Checks.print("streams", () -> System.in.getClass() + " " + System.out.charset() + " " + System.console());
        Checks.print("channel", () -> System.inheritedChannel());
        Checks.print("process", () -> ProcessHandle.current().isAlive() + " " + (ProcessHandle.current().info() != null));
        Checks.print("system modules", () -> ModuleFinder.ofSystem().find("java.sql").orElseThrow().open().find("java/sql/Date.class"));
        Checks.print("module annotations", () -> Arrays.toString(Object.class.getModule().getAnnotations()));
        Checks.print("jrt URL", () -> URI.create("jrt:/java.base/java/lang/Object.class").toURL().openStream().read());
        Checks.print("content type", () -> URLConnection.guessContentTypeFromName("a.html"));
        Checks.print("addresses", () -> InetAddress.ofLiteral("::1").isLoopbackAddress() + " " + InetAddress.getByName("localhost"));
        Checks.print("cookie", () -> HttpCookie.parse("a=b; Path=/").getFirst().getPath());
        Checks.print("domain name", () -> IDN.toASCII("b\u00fccher.example"));
    }

    static void printText() {
        Checks.print("names", () -> Character.getName(0x1F600) + " " + Character.codePointOf("LATIN SMALL LETTER A"));
        Checks.print("normalizer", () -> Normalizer.normalize("\ufb01\u00e9", Normalizer.Form.NFKD).length());
        Checks.print("bidi", () -> new Bidi("a\u05d0b", Bidi.DIRECTION_LEFT_TO_RIGHT).getRunCount());
        Checks.print("words", () -> {
            BreakIterator words = BreakIterator.getWordInstance(Locale.of("th"));
            words.setText("\u0e01\u0e32\u0e23\u0e17\u0e14\u0e25\u0e2d\u0e07");
            return words.next();
        });
        Checks.print("charsets", () -> Stream.of("IBM037", "ISO-2022-JP", "GB18030", "x-MacRoman")
                .map(name -> HexFormat.of().formatHex("a\u4e2d".getBytes(Charset.forName(name)))).toList());
        Checks.print("compact", () -> NumberFormat.getCompactNumberInstance(Locale.FRANCE, NumberFormat.Style.LONG).format(2_000_000));
        Checks.print("list", () -> ListFormat.getInstance(Locale.GERMANY, ListFormat.Type.OR, ListFormat.Style.FULL).format(List.of("a", "b", "c")));
        Checks.print("calendars", () -> HijrahDate.from(LocalDate.of(2020, 1, 1)) + " " + JapaneseDate.of(2020, 1, 1));
        Checks.print("symbols", () -> new DecimalFormatSymbols(Locale.GERMANY).getCurrency());
        Checks.print("gatherer", () -> Stream.of(1, 2, 3).gather(Gatherers.windowSliding(2)).toList());
        Checks.print("generators", () -> RandomGeneratorFactory.of("Xoshiro256PlusPlus").create(1).nextGaussian());
    }

    static void printCodeAndMemory() {
        Checks.print("class file API", () -> {
            byte[] bytes = ClassFile.of().build(ClassDesc.of("Generated"), type -> type.withMethodBody(
                    "get", MethodTypeDesc.of(ConstantDescs.CD_int), ClassFile.ACC_STATIC, code -> code.bipush(42).ireturn()));
            return MethodHandles.lookup().defineClass(bytes).getDeclaredMethod("get").invoke(null);
        });
        Checks.print("segment", () -> {
            try (Arena arena = Arena.ofShared()) {
                MemorySegment text = arena.allocateFrom("segment");
                return text.asSlice(3).getString(0) + " " + text.mismatch(MemorySegment.ofArray("sega".getBytes()));
            }
        });
        Checks.print("swapped copy", () -> {
            int[] words = new int[8];
            ByteBuffer.allocateDirect(32).put(3, (byte) 1).asIntBuffer().get(words);
            return words[0];
        });
        Checks.print("numbers", () -> Float.floatToFloat16(1.1f) + " " + Math.fma(0.1, 10, -1) + " " + Math.unsignedMultiplyHigh(-1, -1));
        ScopedValue<String> scoped = ScopedValue.newInstance();
        Checks.print("scoped value", () -> ScopedValue.where(scoped, "bound").call(scoped::get));
        Checks.print("serial filter", () -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(new double[] {1.5});
            ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
            in.setObjectInputFilter(ObjectInputFilter.Config.createFilter("maxarray=0"));
            return in.readObject();
        });
    }

    static void printSecurity() {
        Checks.print("providers", () -> Arrays.toString(Security.getProviders()));
        Checks.print("subject", () -> Subject.callAs(
                new Subject(true, Set.of(new X500Principal("CN=a, O=b")), Set.of(), Set.of()),
                () -> Subject.current().getPrincipals()));
        Checks.print("key derivation", () -> HexFormat.of().formatHex(KDF.getInstance("HKDF-SHA256")
                .deriveData(HKDFParameterSpec.ofExtract().addIKM(new byte[16]).thenExpand(null, 8))));
        Checks.print("stream cipher", () -> {
            Cipher cipher = Cipher.getInstance("ChaCha20-Poly1305");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "ChaCha20"), new IvParameterSpec(new byte[12]));
            return HexFormat.of().formatHex(cipher.doFinal(new byte[4]));
        });
        Checks.print("random bytes", () -> SecureRandom.getInstanceStrong().generateSeed(4).length);
    }
}
