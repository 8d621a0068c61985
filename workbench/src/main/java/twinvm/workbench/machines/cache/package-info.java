/**
 * The cache of decoded code. Start at {@link CodeCache}. It stores the calls that a machine's decoder makes on its
 * {@link twinvm.dispatch.isa.CodeBuilder}, so a hit skips parsing, translation and decoding on every machine, and no
 * machine needs a file format of its own. Uses {@code machines.spi}.
 */
@NullMarked
package twinvm.workbench.machines.cache;

import org.jspecify.annotations.NullMarked;
