package twinvm.runtime.classfile;

/** The grammar of names and descriptors in a class file (JVMS §4.2 and §4.3). */
public final class NameSyntax {
    public static final int MAX_DIMENSIONS = 255;

    private NameSyntax() {}

    static boolean isFieldName(String name) {
        return !name.isEmpty() && findDelimiter(name, 0) == name.length();
    }

    static boolean isMethodName(String name) {
        return name.equals("<init>")
                || name.equals("<clinit>")
                || (isFieldName(name) && name.indexOf('<') < 0 && name.indexOf('>') < 0);
    }

    /** An internal name, or the descriptor of an array. */
    static boolean isClassName(String name) {
        return name.startsWith("[") ? isFieldDescriptor(name) : findInternalNameEnd(name, 0) == name.length();
    }

    static boolean isFieldDescriptor(String descriptor) {
        return findTypeEnd(descriptor, 0) == descriptor.length();
    }

    static boolean isMethodDescriptor(String descriptor) {
        int index = hasCharAt(descriptor, 0, '(') ? 1 : -1;
        while (index > 0 && !hasCharAt(descriptor, index, ')')) {
            index = findTypeEnd(descriptor, index);
        }
        return index > 0
                && ((index + 2 == descriptor.length() && descriptor.charAt(index + 1) == 'V')
                        || findTypeEnd(descriptor, index + 1) == descriptor.length());
    }

    /** Where the type that starts at {@code start} ends, or -1 if none starts there. */
    private static int findTypeEnd(String descriptor, int start) {
        int index = start;
        while (hasCharAt(descriptor, index, '[')) {
            index++;
        }
        if (index >= descriptor.length() || index - start > MAX_DIMENSIONS) {
            return -1;
        }
        if (descriptor.charAt(index) != 'L') {
            return "ZBCSIJFD".indexOf(descriptor.charAt(index)) >= 0 ? index + 1 : -1;
        }
        int end = findInternalNameEnd(descriptor, index + 1);
        return end > 0 && hasCharAt(descriptor, end, ';') ? end + 1 : -1;
    }

    /** Where the slash-separated names from {@code start} end, or -1 if one of them is empty. */
    private static int findInternalNameEnd(String text, int start) {
        for (int index = start; ; ) {
            int end = findDelimiter(text, index);
            if (end == index || !hasCharAt(text, end, '/')) {
                return end == index ? -1 : end;
            }
            index = end + 1;
        }
    }

    /** The index of the first character from {@code start} that no name may contain, or the length of {@code text}. */
    private static int findDelimiter(String text, int start) {
        for (int index = start; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next == '.' || next == ';' || next == '[' || next == '/') {
                return index;
            }
        }
        return text.length();
    }

    private static boolean hasCharAt(String text, int index, char expected) {
        return index < text.length() && text.charAt(index) == expected;
    }
}
