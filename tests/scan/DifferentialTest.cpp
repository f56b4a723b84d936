// Random projects, on which the engines must agree, and random edits, which the cache must follow.

#include "tests/scan/ScanFixture.h"

#include <random>

namespace layerlint::test {
namespace {

/// Writes text from a grammar, in which `{x}` stands for a random one of the rule's choices.
class Author {
public:
  using Grammar = std::map<std::string, Strings>;

  Author(const Grammar &grammar, unsigned seed) : grammar(grammar), random(seed) {}

  size_t below(size_t limit) { return random() % limit; }

  std::string write(StringRef pattern, unsigned depth = 0) {
    // The first choice of every rule leads to an end.
    constexpr unsigned Deepest = 9;
    std::string text;
    while (pattern.contains('{')) {
      const auto [before, rest] = pattern.split('{');
      const auto [rule, after] = rest.split('}');
      const Strings &choices = grammar.at(rule.str());
      text += before;
      text += write(choices[depth < Deepest ? below(choices.size()) : 0], depth + 1);
      pattern = after;
    }
    return text + pattern.str();
  }

private:
  const Grammar &grammar;
  std::mt19937 random;
};

const Author::Grammar &macroGrammar() {
  static const Author::Grammar Rules{
      {"n", {"0", "1", "2", "3"}},
      {"macro", {"M{n}"}},
      {"name", {"h{n}.h", "h{n}.h", "g{n}.h", "sub/h{n}.h", "../b/h{n}.h", "link/g{n}.h", "no.h"}},
      {"header", {"\"{name}\"", "<{name}>"}},
      {"folder", {"", "a/", "a/sub/", "b/", "../system/"}},
      {"value",
       {"{n}", "{macro}", "{macro}", "defined({macro})", "!defined {macro}", "({value} + {value})",
        "({value} && {value})", "({value} > {value} ? {value} : {value})", "ID({value})",
        "PASTE(M, {n})", "PICK({value}, {value})", "F({n})", "__has_include({header})",
        "__has_include_next({header})", "__has_include(H)", "__cplusplus", "true",
        "__has_feature(cxx_rtti)", "__has_builtin(__builtin_trap)"}},
      {"body", {"{n}", "{macro}", "({n} - {macro})", "PASTE(M, {n})", "__has_include({header})"}},
      {"if", {"#ifdef {macro}\n", "#ifndef {macro}\n", "#if {value}\n", "#if {value}\n"}},
      {"elif", {"", "", "#elif {value}\n{block}{elif}", "#elifdef {macro}\n{block}"}},
      {"else", {"", "#else\n{block}"}},
      {"line",
       {"int x;\n", "#define {macro} {body}\n", "#define {macro} {body}\n", "#undef {macro}\n",
        "#define F(x) (x + {body})\n", "#define H {header}\n", "#include {header}\n",
        "#include {header}\n", "#include {header}\n", "#include_next {header}\n", "#include H\n",
        "#include TEXT({name})\n", "#pragma push_macro(\"{macro}\")\n",
        "#pragma pop_macro(\"{macro}\")\n", "{if}{block}{elif}{else}#endif\n",
        "{if}{block}{elif}{else}#endif\n", "{rare}"}},
      {"rare",
       {"\n", "#error no\n", "#if 0\n{block}#endif\n", "PUSH\n", "POP\n", "#pragma once\n",
        "#include {header} // layerlint: allow(r) why\n", "{rarer}"}},
      {"rarer",
       {"\n", "\n", "\n", "#define PUSH _Pragma(\"push_macro(\\\"M0\\\")\")\n",
        "#define POP _Pragma(\"pop_macro(\\\"M0\\\")\")\n", "#if __LINE__ % 2\n{line}#endif\n",
        "#import {header}\n", "#define {macro}\n", "#import {header}\n", "import {header};\n",
        "#if UNKNOWN({n})\n{line}#endif\n"}},
      {"probe", {"#if {macro} > {n}\n#include <stddef.h>\n#endif\n"}},
      {"block", {"", "{line}", "{line}{line}"}},
      {"text", {"{line}{line}{line}{line}"}},
      // The counter keeps a header that includes itself from doing so for ever.
      {"file",
       {"#pragma once\n{text}", "#ifndef G@\n#define G@\n{text}#endif\n",
        "#ifndef TWICE@\n#ifdef ONCE@\n#define TWICE@\n#endif\n#define ONCE@\n{text}#endif\n"}},
      {"flag", {"-DM{n}={n}", "-UM{n}", "-Ia", "-Ib", "-iquote b", "-I.", "-include h{n}.h"}},
      {"command",
       {"g++ {flag} {flag} {flag}", "g++ -fno-rtti -Ia -Ib {flag}", "gcc -x c {flag} {flag}",
        "clang++ -fms-compatibility -Ib {flag}"}}};
  return Rules;
}

const Author::Grammar &lexicalGrammar() {
  static const Author::Grammar Rules{
      {"gap", {"", "", "", " ", "\t", "/**/", "/*\n*/", "\\\n", "\\ \n", "\f"}},
      {"hash", {"#", "#", "#", "%:"}},
      {"header", {"\"a.h\"", "<b.h>", "<.//a.h>", "\"a\\\n.h\"", "\"it's.h\"", "<it's.h>"}},
      {"noise",
       {"x",
        " ",
        "\n",
        "\r\n",
        "\\\n",
        "\\",
        "/",
        "*",
        "//",
        "/*{noise}{noise}*/",
        "*/",
        "\"",
        "'",
        "\"/*\"",
        "'\"'",
        "'\\''",
        "\"\\\\\"",
        "1'0",
        "0x1'f'f",
        "1.'0",
        "u8'a'",
        "R\"(\n)\"",
        "R\"x()\"\n#include \"b.h\"\n)x\"",
        "xR\"(",
        "#",
        "##",
        "(",
        ")",
        "<",
        ">",
        "\xC3\xA9",
        "\u00a0",
        "\xA0",
        "/*\n#include \"b.h\"\n*/",
        "{noise}{noise}",
        "{noise}{noise}"}},
      {"tail", {"", "", " {noise}", " // {noise}"}},
      {"line",
       {"\n", "{noise}{noise}{noise}\n", "{gap}{hash}{gap}include{gap}{header}{tail}\n",
        "{gap}{hash}{gap}include{gap}{header}\n", "{hash}{gap}define X {noise}\n",
        "{hash}{gap}ifdef X\n{line}#else\n{line}{hash}{gap}endif\n", "#warning {noise}\n",
        "#pragma mark {noise}\n", "{noise}import <a.h>;{tail}\n", "#if 0\n{noise}\n{line}#endif\n",
        "#pragma {noise}\n", "#inc\\\nlude {header}\n", "{gap}{hash}{gap}error\n"}},
      {"standard", {"-std=gnu++17", "-std=gnu++17", "-std=c++11", "-std=c++20", "-x c -std=c89"}}};
  return Rules;
}

/// Pragmas in code, invalid macros, odd bytes and unbalanced parentheses, each followed by a test
/// of what it did to the macro X.
const Author::Grammar &pragmaAndMacroGrammar() {
  static const Author::Grammar Rules{
      {"gap", {"", "", "", "", "", " ", "/**/", "\\\n", "{odd}"}},
      {"odd", {" ", "\u00a0", "\u2003", "\xa0", "\\u00a0", "\u00e9", "\u200b"}},
      {"break", {"{gap}", "{gap}", "\n", "// note\n", "\n#if 1\n#endif\n"}},
      {"verb", {"push_macro", "pop_macro"}},
      {"string",
       {R"x("{verb}(\"X\")")x", R"x(L" {verb} (\"X\")")x", R"x(R"-({verb}("X"))-")x",
        R"x("/**/{verb}(\"X\")")x", "\"GCC diagnostic push\"", "\"omp parallel\""}},
      {"pragma",
       {"_Pragma{break}({break}{string}{break})", "P{break}({break}{verb}(\"X\"))",
        "SECOND(0,{break}{verb}(\"X\"))", "f({verb}, once)", "__pragma({verb}(\"X\"))"}},
      {"token",
       {"x", "x", "y", "#x", "#", "##", "%:", "%:%:", "\"#\"", "'", "(", ")", ",", "__VA_ARGS__",
        "__VA_OPT__({token} {token})", "__VA_OPT__", "x ## x", "{odd}"}},
      {"parameters",
       {"", " ", "(x)", "(x)", "(x, ...)", "(x...)", "({token})", "(x,{gap}{token})"}},
      {"call", {"f", "f", "F", "ID(F)", "if "}},
      {"line",
       {"\n", "#{gap}define {gap}X{gap}\n", "{gap}#undef {gap}X{gap}\n",
        "#pragma {gap}{verb}(\"X\")\n", "#undef X\n#define X{parameters} {token} {token}\n",
        "{pragma}\n", "{test}", "{test}", "{call}{break}({break}\n{line}{line})\n",
        "#ifdef X\n{call}(\n#else\n{call}(\n#endif\n{line})\n",
        "#pragma mark {token}/*\n{line}// */\n",
        "#if __has_include({gap}<.//a.h>)\n{line}#endif\n"}},
      {"test", {"#ifdef X\n#include {gap}<a.h>\n{gap}#else\n#include <b.h>\n#endif\n"}},
      {"text",
       {"#define P(x) _Pragma(#x)\n#define SECOND(a, x) P(x)\n#define F(...)\n#define ID(x) x\n"
        "#pragma push_macro(\"X\")\n#define X\n{line}{line}{test}"}},
      {"standard", {"-std=gnu++17", "-std=c++20", "-x c", "-fms-extensions"}}};
  return Rules;
}

class Differential : public ScanFixture {
protected:
  static constexpr size_t Sources = 12;

  void writeHeader(Author &author, const std::string &name) {
    const std::string mark = std::to_string(headersWritten++);
    std::string text = author.write("{file}");
    for (size_t at = 0; (at = text.find('@', at)) != std::string::npos;)
      text.replace(at, 1, mark);
    write({{name, text}});
  }

  void writeSource(Author &author, size_t index, const std::string &body = "{text}") const {
    write({{sourceName(index), author.write("#define ID(x) x\n#define PASTE(a, b) a##b\n"
                                            "#define PICK(a, ...) __VA_ARGS__\n#define F(x) x\n"
                                            "#define TEXT(x) #x\n#define H {header}\n" +
                                            body)}});
  }

  void writeCommands(Author &author) const {
    std::vector<std::pair<std::string, std::string>> commands;
    for (size_t index = 1; index < Sources; ++index)
      commands.emplace_back(sourceName(index), author.write("{command} -isystem ../system -c"));
    database(commands);
  }

  void writeProject(Author &author) {
    shell("rm -rf ./* ../system ../cache");
    for (int count = 0; count < 20; ++count)
      writeHeader(author, author.write(count % 2 == 0 ? "{folder}h{n}.h" : "{folder}g{n}.h"));
    link("a/link", "../b");
    link("b/g3.h", "../a/sub/h0.h");
    for (size_t index = 0; index < Sources; ++index)
      writeSource(author, index);
    writeCommands(author);
  }

  void edit(Author &author) {
    const std::string header = author.write("{folder}h{n}.h");
    const size_t choice = author.below(10);
    if (choice < 4)
      writeHeader(author, header);
    else if (choice < 6 && exists(header))
      remove(header);
    else if (choice < 8 && exists(header))
      write({{header, "// This moves every line.\n" + read(header)}});
    else if (choice < 8)
      writeSource(author, author.below(Sources));
    else if (choice == 8)
      link("a/link", author.write("../{folder}."));
    else
      writeCommands(author);
  }

  /// Scans 50 sources for each seed, each written from `pattern` and with its own language mode.
  void scanRandomSources(const Author::Grammar &grammar, StringRef pattern) {
    write({{"a.h", ""}, {"b.h", ""}, {"it's.h", ""}});
    for (unsigned seed = 0; seed < seedCount(20) && !HasFailure(); ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      Author author(grammar, seed);
      std::vector<std::pair<std::string, std::string>> commands;
      for (size_t index = 0; index < 50; ++index) {
        write({{sourceName(index), author.write(pattern)}});
        commands.emplace_back(sourceName(index), author.write("g++ -I. {standard} -c"));
      }
      database(commands);
      count(scan());
    }
  }

  static std::string sourceName(size_t index) { return "a/s" + std::to_string(index) + ".cpp"; }

  /// Agreement would say little if most units fell back to the reference engine.
  void count(const Scanned &scanned) {
    units += scanned.statistics.units;
    unitsOnFastEngine += scanned.statistics.units - scanned.fallbacks();
  }

  size_t units = 0, unitsOnFastEngine = 0, headersWritten = 0;
};

TEST_F(Differential, EnginesAgreeOnRandomMacrosAndIncludes) {
  for (unsigned seed = 0; seed < seedCount(40) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Author author(macroGrammar(), seed);
    writeProject(author);
    count(scan());
  }
  EXPECT_GT(unitsOnFastEngine, units * 2 / 3);
}

TEST_F(Differential, EnginesAgreeOnRandomCommentsLiteralsAndSplices) {
  scanRandomSources(lexicalGrammar(), "{line}{line}{line}{line}");
  EXPECT_GT(unitsOnFastEngine, units / 2);
}

TEST_F(Differential, EnginesAgreeOnRandomPragmasInvalidMacrosAndOddBytes) {
  scanRandomSources(pragmaAndMacroGrammar(), "{text}");
  EXPECT_GT(unitsOnFastEngine, units / 4);
}

// The sources share few system headers and one search path, so most reuse their recorded effects.
TEST_F(Differential, EnginesAgreeOnRandomSystemHeaders) {
  options.jobs = 1;
  useFlags({"-isystem", "../system", "-isystem", "../system/a"});
  write({{"../system/sub/h1.h", ""}});
  link("../system/g3.h", "sub/h1.h");
  for (unsigned seed = 0; seed < seedCount(15) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Author author(macroGrammar(), seed);
    for (const std::string name : {"h0", "h1", "h2", "h3", "g0", "g1", "a/h0", "a/g2", "sub/h1"})
      writeHeader(author, "../system/" + name + ".h");
    for (size_t index = 0; index < 40; ++index)
      writeSource(author, index, "{line}#include <h{n}.h>\n#include <h{n}.h>\n{probe}{probe}");
    count(scan());
  }
  EXPECT_GT(unitsOnFastEngine, units / 3);
}

TEST_F(Differential, TheCacheFollowsRandomEdits) {
  size_t reused = 0;
  for (unsigned seed = 0; seed < seedCount(6) && !HasFailure(); ++seed) {
    Author author(macroGrammar(), seed);
    writeProject(author);
    for (int step = 0; step < 12 && !HasFailure(); ++step) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
      const Scanned scanned = scanCached();
      count(scanned);
      reused += scanned.statistics.reused;
      edit(author);
    }
  }
  EXPECT_GT(reused, units / 3);
}

} // namespace
} // namespace layerlint::test
