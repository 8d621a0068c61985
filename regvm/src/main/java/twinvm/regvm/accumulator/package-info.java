/** The opcode table of the {@code accumulator} machine. The rest of the machine is {@code bytecoded}. */
@NullMarked
package twinvm.regvm.accumulator;

import org.jspecify.annotations.NullMarked;
