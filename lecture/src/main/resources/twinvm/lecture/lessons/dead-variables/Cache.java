import java.lang.ref.WeakReference;

public class Cache {
    static final class Photo {}

    public static void main(String[] args) {
        Photo photo = new Photo();
        WeakReference<Photo> cached = new WeakReference<>(photo);

        System.gc();
        System.out.println(cached.get() == null ? "before: collected" : "before: reachable");

        photo = null;
        System.gc();
        System.out.println(cached.get() == null ? "after: collected" : "after: reachable");
    }
}
