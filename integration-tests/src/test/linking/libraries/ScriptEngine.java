import org.luaj.vm2.lib.jse.JsePlatform;

/** LuaJ compiles and runs a script. Its coroutines are threads, and it reaches Java by reflection. */
public class ScriptEngine {
    public static void main(String[] args) {
        JsePlatform.standardGlobals().load("""
                local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end
                print(fib(15))
                local words = {}
                for word in ("one register or two stacks"):gmatch("%a+") do words[#words + 1] = word:upper() end
                table.sort(words)
                print(table.concat(words, ","), string.format("%5d|%s", 42, 2 ^ 0.5))
                local squares = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i * i) end end)
                print(squares(), squares(), squares(), squares())
                print(pcall(error, setmetatable({}, {__tostring = function() return "custom" end})))
                local list = luajava.newInstance("java.util.ArrayList")
                list:add("from Lua")
                print(list:toString())
                """).call();
    }
}
