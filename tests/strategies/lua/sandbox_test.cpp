#include <fmt/core.h>

#include "tests/strategies/lua/scripts.h"

namespace popsim::test {

TEST_CASE("lua: nothing that a script keeps reaches the next game") {
  // Each place counts the decisions, and the shakes must never seem to go back.
  const std::string script = R"(base = 'greedy'
    local upvalue, inner, last_shake = 0, { count = 0 }, 0
    function choose_victim(view, moves)
      assert(view.shakes > last_shake, 'a leak')
      last_shake = view.shakes
      for _, count in ipairs { inner.count, global or 0, math.count or 0, ('').count or 0, math.pi // 1 - 3 } do
        assert(count == upvalue, 'a leak')
      end
      upvalue = upvalue + 1
      inner.count, global, math.count, string.count, math.pi = upvalue, upvalue, upvalue, upvalue, math.pi + 1
      return moves[upvalue % #moves + 1]
    end)";
  const Output one = with_script(script, {"--games", "20k", "--threads", "1"});
  CHECK(one.status == 0);
  CHECK(!parse_csv(one.out).empty());
  CHECK(one.out == with_script(script, {"--games", "20k", "--threads", "3"}).out);
}

TEST_CASE("lua: what a script keeps lasts through one game") {
  CHECK_THAT(deciding("count = (count or 0) + 1 assert(count < 2, 'remembered')").err,
             has_text("remembered"));
}

TEST_CASE("lua: the memory budget doesn't depend on earlier games") {
  // Each game holds half of the budget, in blocks of a size of its own.
  const Output output = deciding(
      "if not held then held = {} local size = 1 << math.random(14, 20) local piece = ('x'):rep(size // 64 - "
      "1) "
      "for i = 1, (16 << 20) // size do held[i] = piece:rep(64) end end");
  CHECK(remarks(output).empty());
  CHECK(output.status == 0);
}

TEST_CASE("lua: garbage doesn't count against the memory budget") {
  CHECK(
      value_of("#text", "local piece, text = ('x'):rep(1000) for i = 1, 2000 do text = piece:rep(100) end") ==
      "100000");
}

TEST_CASE("lua: a script that uses too much memory is stopped at its line") {
  const Output output = deciding(
      GENERATE("local t = {} while true do t[#t + 1] = { 1, 2, 3, 4, 5, 6, 7, 8 } end",
               "local s = 'x' while true do s = s .. s end", "local s = ('x'):rep(1000):rep(1000000)"));
  CHECK(output.status == 1);
  CHECK_THAT(output.err, has_text("mine.lua:2: the script is over its budget of 32 MB"));
}

TEST_CASE("lua: endless recursion is stopped at its line") {
  const Output output = deciding(GENERATE("local function f() return 1 + f() end f()",
                                          "local function f() table.sort({ 1, 2 }, f) end f()"));
  CHECK(output.status == 1);
  CHECK_THAT(output.err, has_text("mine.lua:2: ") && (has_text("stack overflow") || has_text("32 MB")));
}

TEST_CASE("lua: an endless loop is stopped at its line, even within the library") {
  const std::string code = GENERATE(
      as<std::string>(), "while true do end", "::again:: goto again", "local function f() return f() end f()",
      "table.sort({ 1, 2 }, function() while true do end end)", "string.rep('', 1 << 60)",
      "local s = (''):rep('1e18', '')", "table.move({}, 1, 1 << 60, 1)",
      "table.move({}, math.maxinteger - (1 << 60), math.maxinteger, 1)",
      "local t = {} for i = 1, 50000 do t[i] = i end while true do table.insert(t, 1, table.remove(t, 1)) "
      "end",
      "local t = {} for i = 1, 50000 do t[i] = i end while true do next(t) end");
  const Output output = deciding(code);
  CHECK(output.status == 1);
  CHECK_THAT(output.err, has_text("mine.lua:2: the script is over its budget of 10,000,000 instructions") &&
                             has_text("replay"));
}

TEST_CASE("lua: a list with a huge length and few items can't hold the library up") {
  std::string sparse = "local t = { 1, 1, 1, 1, [5] = 1";
  for (int power = 3; power <= 50; ++power) sparse += fmt::format(", [{}] = 1", std::int64_t{1} << power);
  sparse += " } assert(#t > 1 << 40) ";
  const std::string call = GENERATE("table.insert(t, 1, 0)", "table.remove(t, 1)", "table.sort(t)");
  CHECK_THAT(deciding(sparse + call).err, has_text("mine.lua:2: the script is over its budget"));
}

TEST_CASE("lua: each decision has a budget of its own") {
  const Output output =
      deciding("for i = 1, 6000000 do end count = (count or 0) + 1 assert(count < 2, 'twice')");
  CHECK_THAT(output.err, has_text("twice"));
}

TEST_CASE("lua: work on long texts and long lists counts, however few its instructions") {
  // Each loop is short enough to end well within the budget, if only its instructions were counted.
  const std::string work =
      GENERATE(as<std::string>(), "local _ = a < b", "local _ = a == b", "local _ = a .. b", "tonumber(a)",
               "a:upper()", "table.sort({ a, b })", "next({ [a] = 1, [b] = 1 })");
  const std::string texts = "local a, b = (' '):rep(1 << 20), (' '):rep(1 << 20) ";
  const std::string over = "mine.lua:2: the script is over its budget of 10,000,000 instructions";
  CAPTURE(work);
  CHECK(deciding(texts + work, {"--games", "1"}).status == 0);
  CHECK_THAT(deciding(texts + "for i = 1, 5000 do " + work + " end").err,
             has_text(over) && has_text("longest text"));
}

TEST_CASE("lua: work on many values counts, however few its instructions") {
  const std::string work = GENERATE(
      as<std::string>(), "for i = 1, 200 do table.concat(t) end", "for i = 1, 200 do table.unpack(t) end",
      "local function f(...) for i = 1, 5000 do select('#', ...) end end f(table.unpack(t))",
      "for i = 1, #t do t[i] = nil end for i = 1, 50000 do next(t) end");
  CAPTURE(work);
  CHECK_THAT(deciding("local t = {} for i = 1, 100000 do t[i] = '' end " + work).err,
             has_text("mine.lua:2: the script is over its budget of 10,000,000 instructions"));
}

TEST_CASE("lua: a table that is rebuilt at every change counts as garbage") {
  CHECK_THAT(deciding("local t = {} for i = 1, 1 << 14 do t[-i] = 1 end "
                      "for i = 1, 100000 do t[-i] = nil t[-i - (1 << 14)] = 1 end")
                 .err,
             has_text("mine.lua:2: the script is over its budget of 2 GB of garbage"));
}

TEST_CASE("lua: a long text weighs on no later game") {
  const std::string script = R"(base = 'greedy'
    local is_first = true
    function choose_victim(view, moves)
      if is_first then for i = 1, 100000 do end local _ = ('x'):rep(1 << 20) end
      is_first = false
      return base
    end)";
  CHECK(with_script(script).status == 0);
}

TEST_CASE("lua: a script has no way out, no way to hide an error, no finalizers and no patterns") {
  const auto [code, name] = GENERATE(table<std::string, std::string>({
      {"io.write('x')", "io"},
      {"os.clock()", "os"},
      {"require('math')", "require"},
      {"local _ = package.path", "package"},
      {"load('return 1')", "load"},
      {"dofile('other.lua')", "dofile"},
      {"debug.sethook()", "debug"},
      {"while true do pcall(function() while true do end end) end", "pcall"},
      {"xpcall(error, error)", "xpcall"},
      {"coroutine.wrap(error)", "coroutine"},
      {"setmetatable({}, { __gc = function() while true do end end })", "setmetatable"},
      {"getmetatable('').__index = {}", "getmetatable"},
      {"collectgarbage('count')", "collectgarbage"},
      {"math.randomseed(1)", "randomseed"},
      {"local s = ('a'):rep(50) s:find(('a*'):rep(50) .. 'b')", "find"},
      {"string.match('a', 'a')", "match"},
      {"string.gmatch('a', 'a')", "gmatch"},
      {"string.gsub('a', 'a', 'b')", "gsub"},
  }));
  const Output output = deciding(code);
  CHECK(output.status == 1);
  CHECK_THAT(output.err, has_text("mine.lua:2: a script has no " + name + ": "));
}

TEST_CASE("lua: a script has only the vetted names") {
  const auto names_in = [](const std::string& table) {
    return value_of("table.concat(names, ' ')",
                    "local names = {} for name in pairs(" + table + ") do names[#names + 1] = name end");
  };
  CHECK(names_in("_G") ==
        "_G _VERSION assert base choose_victim error ipairs math next option pairs print rawequal select "
        "settings string table tonumber tostring type");
  CHECK(names_in("string") == "byte char format len lower rep reverse sub upper");
  CHECK(names_in("table") == "concat insert move pack remove sort unpack");
}

TEST_CASE("lua: pairs and next go in the order of the keys") {
  const std::string table =
      "local t, keys = { 'x', 'y', pear = 1, apple = 1, fig = 1, Zest = 1, [-3] = 1, [1.5] = 1, [true] = 1, "
      "[false] = 1 }, {} ";
  const std::string walk = GENERATE("pairs(t)", "next, t");
  CHECK(value_of("table.concat(keys, ' ')",
                 table + "for key in " + walk + " do keys[#keys + 1] = tostring(key) end") ==
        "false true -3 1 1.5 2 Zest apple fig pear");
  CHECK(value_of("#keys .. tostring(next(t))",
                 table + "for key in " + walk + " do keys[#keys + 1] = 1 t[key], t.fig = nil, nil end") ==
        "9nil");
  CHECK_THAT(deciding("local t = { [{}] = 1 } for key in " + walk + " do end").err,
             has_text("mine.lua:2: keys that are tables or functions have no order"));
}

TEST_CASE("lua: table.sort keeps equal items in order, however long the list") {
  CHECK(value_of("is_stable",
                 "local t, is_stable = {}, true for i = 1, 1000 do t[i] = i end "
                 "table.sort(t, function(a, b) return a % 7 < b % 7 end) "
                 "for i = 2, 1000 do is_stable = is_stable and t[i - 1] % 7 * 1e4 + t[i - 1] < t[i] % 7 * "
                 "1e4 + t[i] end") == "true");
  CHECK(value_of("table.concat(t)", "local t = { 'c', 'a', 'b' } table.sort(t)") == "abc");
}

TEST_CASE("lua: no address can be printed") {
  CHECK(value_of("tostring({}) .. tostring(print) .. tostring(view)") == "tablefunctiontable");
  CHECK(value_of("('%s %5s %d%%p'):format({}, choose_victim, 3)") == "table function 3%p");
  CHECK_THAT(deciding("string.format('%-20p', 'text')").err, has_text("mine.lua:2: a script has no %p"));
  CHECK_THAT(deciding("error({})").err, has_text("mine.lua:2: the script raised an error that is not text"));
}

}  // namespace popsim::test
