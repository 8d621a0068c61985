module library {
    exports com.example.library;
    exports com.example.library.model;

    opens com.example.library.model to app;

    provides java.util.function.Supplier with com.example.library.internal.Greeting;
}
