/** Generates code for the {@code accumulator} machine from the three-address code of {@code backend.register256}. Start at {@link AccumulatorBackend}. */
@NullMarked
package twinvm.translator.backend.accumulator;

import org.jspecify.annotations.NullMarked;
