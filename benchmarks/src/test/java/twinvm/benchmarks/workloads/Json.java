package twinvm.benchmarks.workloads;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import twinvm.benchmarks.suite.Checksum;

/** Gson parses a document into a tree, copies it and prints it. */
public final class Json {
    private static final String ORDER = """
            {"id": %, "name": "§", "price": %.5, "paid": true, "note": null,
             "tags": ["~", "~", "~\\n"], "size": {"width": %, "height": %}},
            """;
    private static final String DOCUMENT = "[" + new Prose().fill(ORDER, 100) + "{}]";

    private Json() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        JsonElement tree = JsonParser.parseString(DOCUMENT);
        JsonElement copy = tree.deepCopy();
        return Checksum.expect(
                952_230_384L,
                copy.toString().hashCode() + (long) copy.getAsJsonArray().size());
    }
}
