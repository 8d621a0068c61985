class Example {
    static String example(StringBuilder text, int a) {
        return text.append(a).append(a).toString();
    }
}
