/**
 * What all machines that execute the translator's code share: {@link TranslatingCodeSource} for a VM, {@link
 * TranslationListings} for {@code show}, and {@link TranslatedView} for the tracer. Uses no machine's own classes.
 */
@NullMarked
package twinvm.workbench.machines.translated;

import org.jspecify.annotations.NullMarked;
