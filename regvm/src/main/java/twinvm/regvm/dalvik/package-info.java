/**
 * The register machine. It decodes and verifies Dalvik code from any producer, and never reads JVM bytecode. Start at
 * {@link DalvikVm}, which creates its descriptor, and at the opcode table in {@code code}.
 *
 * <p>On a method's first call, a {@link DalvikSource} supplies a {@link DalvikBody}, from a translator or from a dex
 * file ({@code input}). {@link DexSource} verifies the latter ({@code verify}). {@link DalvikDecoder} then emits each
 * instruction's handler, and {@link DalvikMetadata} computes the reference maps for the collector.
 */
@NullMarked
package twinvm.regvm.dalvik;

import org.jspecify.annotations.NullMarked;
