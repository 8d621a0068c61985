/**
 * All of a byte-coded register machine except its opcode table. Start at {@link ByteCodedInstructionSet}, whose rows
 * drive everything else here.
 *
 * <p>The life of a method: {@link ByteCodedAssembler} encodes {@link ByteCodedInstruction}s as an {@link
 * EncodedMethod}. {@link ByteCodedReader} parses those bytes into a {@link ByteCodedMethod}, from which {@link
 * ByteCodedDecoder} emits the handlers and {@link ByteCodedVerifier} derives the reference maps.
 *
 * <p>Uses {@code flow}.
 */
@NullMarked
package twinvm.regvm.bytecoded;

import org.jspecify.annotations.NullMarked;
