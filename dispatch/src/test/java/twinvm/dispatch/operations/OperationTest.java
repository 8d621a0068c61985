package twinvm.dispatch.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OperationTest {
    @ParameterizedTest
    @EnumSource
    void constantIsImplementedByMethodOfSameName(Operation operation) {
        assertThat(operation.getTemplate().getName())
                .isEqualToIgnoringCase(operation.name().replace("_", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            SUBTRACT_INT;              left - right
            SHIFT_RIGHT_UNSIGNED_LONG; value >>> distance
            INT_TO_CHAR;               (char) value
            IS_LESS;                   left < right
            IS_NOT_POSITIVE;           value <= 0
            GET_STATIC;                memory[statics.ref + offset]
            SELECT_CASE;               table.findAddress(key)
            THROW_EXCEPTION;           new GuestThrow(exception)
            NOP;                       ''
            """)
    void decompilesToSourceExpression(Operation operation, String expected) {
        assertThat(new OperationDecompiler(operation).formatExpression()).isEqualTo(expected);
    }

    @Test
    void derivesRolesFromParameterTypes() {
        OperationTemplate template = Operation.PUT_STATIC.getTemplate();

        assertThat(IntStream.range(0, template.getParameterCount()).mapToObj(template::getRole))
                .containsExactly(
                        ParameterRole.THREAD,
                        ParameterRole.MEMORY,
                        ParameterRole.CONSTANT,
                        ParameterRole.OPERAND,
                        ParameterRole.OPERAND);
    }
}
