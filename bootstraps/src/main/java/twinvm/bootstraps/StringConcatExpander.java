package twinvm.bootstraps;

import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Expands a {@code StringConcatFactory} site to calls of {@code StringBuilder}. */
final class StringConcatExpander {
    // The tags in a recipe.
    private static final char TAG_ARGUMENT = '\u0001';
    private static final char TAG_CONSTANT = '\u0002';

    private StringConcatExpander() {}

    static boolean expand(InvokeDynamicInsnNode site, CallSiteExpander.HostClassContext host, Snippet code) {
        if (!site.desc.endsWith(")Ljava/lang/String;")) {
            return false;
        }
        int[] arguments = code.storeArguments(site.desc);
        String recipe = site.bsmArgs.length == 0
                ? String.valueOf(TAG_ARGUMENT).repeat(arguments.length)
                : (String) site.bsmArgs[0];
        int nextArgument = 0;
        int nextConstant = 1;
        int textStart = 0;
        code.startString();
        for (int i = 0; i < recipe.length(); i++) {
            char tag = recipe.charAt(i);
            if (tag == TAG_ARGUMENT || tag == TAG_CONSTANT) {
                code.append(recipe.substring(textStart, i));
                textStart = i + 1;
            }
            if (tag == TAG_ARGUMENT) {
                int local = arguments[nextArgument++];
                code.loadLocal(local);
                code.append(code.getLocalType(local));
            } else if (tag == TAG_CONSTANT) {
                Object constant = site.bsmArgs[nextConstant++];
                host.pushConstant(constant, code);
                code.append(WrapperTypes.getConstantType(constant));
            }
        }
        code.append(recipe.substring(textStart));
        code.finishString();
        return nextArgument == arguments.length;
    }
}
