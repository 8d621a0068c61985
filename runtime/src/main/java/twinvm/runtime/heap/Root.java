package twinvm.runtime.heap;

/** A reference held by the host. It stays valid across collections only if a {@link RootSource} visits it. */
public class Root {
    public int ref;

    public Root() {}

    public Root(int ref) {
        this.ref = ref;
    }
}
