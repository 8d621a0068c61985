/** The opcode table of the {@code register256} machine. The rest of the machine is {@code bytecoded}. */
@NullMarked
package twinvm.regvm.register256;

import org.jspecify.annotations.NullMarked;
