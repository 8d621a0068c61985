class Example {
    static void example(java.util.List<Object> items) {
        while (items.contains(new Object())) {
            items.clear();
        }
    }
}
