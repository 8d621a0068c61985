import java.io.*;
import java.nio.charset.StandardCharsets;
import java.security.*;
import java.util.*;
import java.util.logging.*;
import java.util.random.RandomGenerator;
import javax.crypto.*;
import javax.crypto.spec.*;

/** What the library finds through providers and reflection: digests, ciphers, logging and serialization. */
public class Services {
    record Point(int x, double y) implements Serializable {}

    enum Colour {
        RED,
        GREEN
    }

    /** Has no serialVersionUID, so the library computes one from its members. */
    static class Shape implements Serializable {
        static final List<String> MADE = new ArrayList<>();
        final char initial = "c".charAt(0);
        transient int cached = 5;
        Colour colour = Colour.GREEN;
        Map<String, Point> corners = new TreeMap<>(Map.of("a", new Point(1, 2.5)));
        long[] marks = {1, Long.MIN_VALUE};
        Shape self = this;
    }

    public static void main(String[] args) throws Exception {
        security();
        logging();
        serialization();
        System.out.println(RandomGenerator.of("L64X128MixRandom").getClass().getSimpleName());
    }

    static void security() throws Exception {
        byte[] text = "twinvm".getBytes(StandardCharsets.UTF_8);
        HexFormat hex = HexFormat.of();
        for (String algorithm : new String[] {"MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256"}) {
            System.out.println(hex.formatHex(MessageDigest.getInstance(algorithm).digest(text)));
        }
        System.out.println(UUID.nameUUIDFromBytes(text) + " " + UUID.randomUUID().version());
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(text, "HmacSHA256"));
        System.out.println(Base64.getEncoder().encodeToString(mac.doFinal(text)));
        Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new IvParameterSpec(new byte[16]));
        System.out.println(hex.formatHex(cipher.doFinal(text)));
    }

    static void logging() {
        Logger logger = Logger.getLogger("shop.orders");
        logger.setUseParentHandlers(false);
        logger.addHandler(new StreamHandler() {
            @Override
            public void publish(LogRecord entry) {
                System.out.println(entry.getLevel() + " " + entry.getSourceClassName() + "."
                        + entry.getSourceMethodName() + " " + new SimpleFormatter().formatMessage(entry));
            }
        });
        logger.fine("hidden");
        logger.log(Level.WARNING, "{0} is late", "order 7");
        System.getLogger("shop.orders").log(System.Logger.Level.INFO, "through System.Logger");
    }

    static void serialization() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new Shape());
            out.writeObject(new ArrayList<>(List.of("x", 2, 3L)));
        }
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        Shape shape = (Shape) in.readObject();
        System.out.println(Arrays.hashCode(bytes.toByteArray()) + " " + shape.initial + shape.cached + shape.colour
                + shape.corners + shape.marks[1] + (shape.self == shape) + in.readObject());
    }
}
