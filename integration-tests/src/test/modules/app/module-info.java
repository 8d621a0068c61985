module app {
    requires library;

    uses java.util.function.Supplier;
}
