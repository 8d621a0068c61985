package com.example.plugin;

import java.util.function.Supplier;

/** Is packaged without a descriptor, as an automatic module. */
public class Plugin implements Supplier<String> {
    @Override
    public String get() {
        return "from an automatic module";
    }
}
