/** With a young generation of 10 MB the fourth array causes a minor collection, which promotes the first three. */
public class Promotion {
    private static final int MEGABYTE = 1024 * 1024;

    public static void main(String[] args) {
        byte[] first = new byte[2 * MEGABYTE];
        byte[] second = new byte[2 * MEGABYTE];
        byte[] third = new byte[2 * MEGABYTE];
        byte[] fourth = new byte[4 * MEGABYTE];
    }
}
