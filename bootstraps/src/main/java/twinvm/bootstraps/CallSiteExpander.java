package twinvm.bootstraps;

import java.util.NoSuchElementException;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Replaces an {@code invokedynamic} instruction with equivalent plain bytecode. */
public final class CallSiteExpander {
    /** The class that contains the site, and the services that an expansion needs from its caller. */
    public interface HostClassContext {
        ClassNode getNode();

        /** Creates an empty class with access to the private members of the host class. */
        ClassNode newLambdaClass();

        /** Emits code that pushes {@code constant}, which is any operand of {@code ldc}. */
        void pushConstant(Object constant, Snippet code);
    }

    private CallSiteExpander() {}

    /**
     * Writes code that takes the site's arguments from the stack and leaves its result.
     *
     * @return false, with {@code code} unusable, if the site is not one that javac would write
     */
    public static boolean expand(InvokeDynamicInsnNode site, HostClassContext host, Snippet code) {
        try {
            return switch (site.bsm.getOwner()) {
                case "java/lang/invoke/LambdaMetafactory" -> LambdaExpander.expand(site, host, code);
                case "java/lang/invoke/StringConcatFactory" -> StringConcatExpander.expand(site, host, code);
                case "java/lang/runtime/ObjectMethods" -> RecordMethodExpander.expand(site, host.getNode(), code);
                case "java/lang/runtime/SwitchBootstraps" -> PatternSwitchExpander.expand(site, code);
                default -> false;
            };
        } catch (ClassCastException | IndexOutOfBoundsException | NoSuchElementException _) {
            return false; // malformed bootstrap arguments, which the real bootstrap method reports
        }
    }
}
