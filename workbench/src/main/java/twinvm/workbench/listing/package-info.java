/**
 * A method as source, bytecode and translated code. Start at {@link MethodLister}, whose {@link MethodListing} links
 * each translated instruction to its origin in the bytecode. {@link ListingText} formats that for a terminal, and
 * {@link StageDump} prints the SSA form. Uses {@code machines} and the packages below it; it runs nothing.
 */
@NullMarked
package twinvm.workbench.listing;

import org.jspecify.annotations.NullMarked;
