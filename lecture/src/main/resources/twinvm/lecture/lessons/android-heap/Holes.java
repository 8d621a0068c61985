public class Holes {
    static byte[][] tiles = new byte[8][];

    public static void main(String[] args) {
        for (int i = 0; i < 8; i++) {
            tiles[i] = new byte[200 * 1024];
        }
        for (int i = 0; i < 8; i += 2) {
            tiles[i] = null;
        }
        try {
            byte[] photo = new byte[600 * 1024];
            System.out.println("photo: " + photo.length);
        } catch (OutOfMemoryError e) {
            System.out.println("photo: OutOfMemoryError");
        }
    }
}
