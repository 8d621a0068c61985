/**
 * Formatting for reports: {@link TextTable} renders one table as plain text, Markdown or CSV, and {@link NumberFormats}
 * formats its values. Output does not depend on the locale, and text from a guest is always escaped. Uses only the JDK.
 */
@NullMarked
package twinvm.workbench.text;

import org.jspecify.annotations.NullMarked;
