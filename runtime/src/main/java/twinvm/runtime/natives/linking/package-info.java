/**
 * The natives through which guest code loads, defines and initializes classes and resolves method handles. Start at
 * {@link LinkingNatives}. They only decode arguments: the logic is in packages {@code linking} and {@code invoke}.
 */
@NullMarked
package twinvm.runtime.natives.linking;

import org.jspecify.annotations.NullMarked;
