package twinvm.translator.regalloc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import twinvm.translator.ir.Kind;

class ParallelMoveResolverTest {
    private static final int REGISTER_COUNT = 6;

    @Test
    void resolvedSequenceEqualsSimultaneousAssignment() {
        Random random = new Random(1);
        for (int trial = 0; trial < 500; trial++) {
            int[] sources = random.ints(REGISTER_COUNT, 0, REGISTER_COUNT).toArray();
            RegisterMatrix matrix = new RegisterMatrix(REGISTER_COUNT + 1, 1);
            ParallelMoveResolver resolver = new ParallelMoveResolver(matrix, 0);
            for (int to = 0; to < REGISTER_COUNT; to++) {
                matrix.reserve(to, 1, 0);
                resolver.add(Kind.INT, to, sources[to]);
            }

            int[] registers = IntStream.rangeClosed(0, REGISTER_COUNT).toArray();
            resolver.resolve().forEach(move -> registers[move.to()] = registers[move.from()]);

            assertThat(registers).startsWith(sources);
        }
    }

    @Test
    void cycleWithoutFreeRegisterRecordsOverflow() {
        RegisterMatrix matrix = new RegisterMatrix(2, 1);
        ParallelMoveResolver resolver = new ParallelMoveResolver(matrix, 0);
        resolver.add(Kind.INT, 0, 1);
        resolver.add(Kind.INT, 1, 0);

        resolver.resolve();

        assertThat(matrix.hasOverflowed()).isTrue();
    }
}
