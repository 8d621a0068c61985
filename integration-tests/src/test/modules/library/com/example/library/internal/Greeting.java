package com.example.library.internal;

import java.util.function.Supplier;

public class Greeting {
    public static Supplier<String> provider() {
        return () -> "from a provider method";
    }
}
