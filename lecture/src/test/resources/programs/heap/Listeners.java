import java.util.*;

public class Listeners {
    static final List<Runnable> listeners = new ArrayList<>();

    static class Window {
        byte[] pixels = new byte[100];

        Window() {
            listeners.add(() -> pixels[0]++);
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 60; i++) new Window();
    }
}
