/** Writes optimized bytecode as a jar that any JVM runs. Start at {@link JarOutput}. */
@NullMarked
package twinvm.workbench.jarfile;

import org.jspecify.annotations.NullMarked;
