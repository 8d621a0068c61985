package twinvm.integration.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Java source as a tree: each {@code @} in the template stands for the next part. */
record SyntaxNode(NodeType type, String template, List<SyntaxNode> parts) {
    private static final Pattern LABEL = Pattern.compile("(loop\\d+):");

    static SyntaxNode ofLeaf(NodeType type, String text) {
        return new SyntaxNode(type, text, List.of());
    }

    static SyntaxNode ofBlock(List<SyntaxNode> statements) {
        return new SyntaxNode(NodeType.STATEMENT, "@".repeat(statements.size()), statements);
    }

    /** Every tree that one reduction yields, the largest reduction first. All of them compile and terminate. */
    Stream<SyntaxNode> streamReductions() {
        Stream<SyntaxNode> inside = IntStream.range(0, parts.size())
                .boxed()
                .flatMap(i -> parts.get(i).streamReductions().map(part -> withPart(i, part)));
        return Stream.concat(streamRootReductions(), inside);
    }

    private Stream<SyntaxNode> streamRootReductions() {
        List<SyntaxNode> reductions = new ArrayList<>();
        if (!parts.isEmpty() || type == NodeType.STATEMENT && !template.isEmpty()) {
            reductions.add(ofLeaf(type, type.simplest));
        }
        if (template.startsWith("@@")) {
            for (int run = parts.size() / 2; run > 0; run /= 2) {
                for (int start = 0; start < parts.size(); start += run) {
                    List<SyntaxNode> rest = new ArrayList<>(parts);
                    rest.subList(start, Math.min(start + run, parts.size())).clear();
                    reductions.add(ofBlock(rest));
                }
            }
        } else {
            Matcher label = LABEL.matcher(template);
            String jump = label.find() ? label.group(1) + ";" : null;
            parts.stream()
                    .filter(part -> part.type == type
                            && (jump == null || !part.toString().contains(jump)))
                    .forEach(reductions::add);
        }
        return reductions.stream();
    }

    private SyntaxNode withPart(int index, SyntaxNode part) {
        List<SyntaxNode> changed = new ArrayList<>(parts);
        changed.set(index, part);
        return new SyntaxNode(type, template, changed);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        appendTo(text);
        return text.toString();
    }

    private void appendTo(StringBuilder text) {
        int from = 0;
        for (SyntaxNode part : parts) {
            int placeholderIndex = template.indexOf('@', from);
            part.appendTo(text.append(template, from, placeholderIndex));
            from = placeholderIndex + 1;
        }
        text.append(template, from, template.length());
    }
}
