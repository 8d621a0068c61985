class Example {
    static void example(byte[] bytes, int word) {
        bytes[word + 1 - 1] = (byte) ((word >> 8) & 0xff);
    }
}
