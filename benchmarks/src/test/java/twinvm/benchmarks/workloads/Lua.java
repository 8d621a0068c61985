package twinvm.benchmarks.workloads;

import org.luaj.vm2.Globals;
import org.luaj.vm2.compiler.LuaC;
import twinvm.benchmarks.suite.Checksum;

/** LuaJ compiles and interprets a script: one interpreter running on another. */
public final class Lua {
    private static final String SCRIPT = """
            local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
            local function counter()
              local count = 0
              return function(step) count = count + step return count end
            end
            local points, add = {}, counter()
            for i = 1, 1200 do points[i] = {x = i % 17, y = i * 3 % 29, name = "p" .. i % 10} end
            local totals = {}
            for i = 1, #points do
              local p = points[i]
              totals[p.name] = (totals[p.name] or 0) + add(p.x * p.y) % 101
            end
            return fib(17) + totals.p3 * 10000
            """;

    private Lua() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        Globals globals = new Globals();
        LuaC.install(globals);
        return Checksum.expect(
                56_961_597L, globals.load(SCRIPT, "script").call().tolong());
    }
}
