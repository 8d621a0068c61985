/**
 * Generates self-contained HTML files. Start at {@link HtmlPage}.
 *
 * <p>A page's data is gzipped JSON in base64, and its scripts insert text only as text nodes, so guest names, values
 * and output cannot inject markup. The content security policy forbids all network requests.
 */
@NullMarked
package twinvm.lecture.page;

import org.jspecify.annotations.NullMarked;
