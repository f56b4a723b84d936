// Makes random programs with options, and shows `fix` one configuration of each. Every
// configuration must then still build without a warning and print the same, under both compilers.
#include "tests/fix/Program.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace layerlint::test {
namespace {

/// Something that a header offers. `@` stands for a number that keeps the names apart.
struct Feature {
  /// What every file sees, what only the header has, and an expression that depends on that.
  const char *common, *offered, *use;
  /// The use compiles without the header, but has another value.
  bool isSilent;
};

constexpr std::array<Feature, 22> Features{{
    {"", "inline int f@() { return 2; }", "f@()", false},
    {"", "struct C@ { int v = 3; };", "C@().v", false},
    {"", "struct C@ { int v = 3; };", "sizeof(C@ *)", false},
    {"", "enum { E@ = 4 };", "E@", false},
    {"", "#define M@ 5", "M@", false},
    {"", "typedef short T@;", "sizeof(T@)", false},
    {"", "constexpr int operator\"\"_u@(unsigned long long n) { return n; }", "6_u@", false},
    {"#define CALL@() f@()", "inline int f@() { return 7; }", "CALL@()", false},
    {"#define CALL@(x) x##_impl()", "inline int f@_impl() { return 7; }", "CALL@(f@)", false},
    {"struct C@;\nC@ *get@();", "struct C@ { char v[3]; };", "sizeof(*get@())", false},
    {"inline int f@(long) { return 1; }", "inline int f@(int) { return 2; }", "f@(0)", true},
    {"struct K@ { operator int() const { return 1; } };",
     "inline int operator+(K@, int) { return 9; }", "(K@() + 1)", true},
    {"struct K@ { operator int() const { return 1; } };\ninline K@ k@;",
     "inline int operator*(K@, int) { return 9; }", "(k@ * 2)", true},
    {"template <class T> struct S@ { enum { v = 1 }; };\n"
     "template <class T> int g@() { return S@<T>::v; }",
     "template <> struct S@<int> { enum { v = 2 }; };", "g@<int>()", true},
    {"struct K@ {};\ninline int f@(...) { return 1; }\n"
     "template <class T> int g@(T t) { return f@(t); }",
     "inline int f@(K@) { return 2; }", "g@(K@())", true},
    {"inline int f@(long) { return 1; }\nnamespace n@ { inline int f@(int) { return 2; } }",
     "using namespace n@;", "f@(0)", true},
    {"inline int f@() { return 1; }\ninline int g@() { return 2; }", "#define f@ g@", "f@()", true},
    {"inline int f@() { return 1; }\ninline int g@() { return 2; }\n#define f@ g@", "#undef f@",
     "f@()", true},
    {"", "inline const int r@ = ++total;", "0", true},
    {"struct R@ { R@(int n) { total += n; } };\n#ifdef A\n#define ADD@(n) static R@ r@(n);\n"
     "#else\n#define ADD@(n)\n#endif",
     "ADD@(3)", "0", true},
    {"", "__attribute__((constructor)) static void start@() { total += 5; }", "0", true},
    {"", "#pragma pack(1)", "[] { struct P { char c; int i; }; return sizeof(P); }()", true},
}};

class ProgramGenerator {
public:
  explicit ProgramGenerator(unsigned seed) : random(seed) {}

  Files make() {
    const bool isInHeader = chance(2);
    for (unsigned count = 1 + random() % 2; count > 0; --count)
      addFeature(Features[random() % Features.size()], std::to_string(count), isInHeader);
    const std::string holder = isInHeader ? "low/a.h" : "high/h.h";
    std::string source = includes({"base/common.h"}) + otherRoute() + includes({holder}) +
                         otherRoute() + includes({"mid/m.h"}) + otherRoute();
    source += "int main() {\n" + uses[0] + "inHeader();\n" + (isInHeader ? "inLow();\n" : "") +
              "__builtin_printf(\"%d\", total);\n}\n";
    const std::string chooser =
        "#ifdef A\n" + includes({"base/x1.h"}) + "#else\n" + includes({"base/x2.h"}) + "#endif\n";
    Files files{
        {"base/common.h", header({"<assert.h>"}, R"(inline int total;
inline bool add(int n) { total = total * 3 + n; return true; }
#ifdef A
#define LOG(x) add(x)
#else
#define LOG(x)
#endif
)" + common)},
        {"base/x.h", header({"base/common.h"}, chance(4) ? chooser : offered[1])},
        {"base/x1.h", header({"base/common.h"}, offered[1])},
        {"base/x2.h", header({"base/common.h"}, offered[1] + "struct Second;")},
        {"base/debug.h", header({}, under(condition(), includes({"base/x.h"})))},
        {"high/h.h", header({"base/common.h", "base/x.h"}, offered[0])},
        {"mid/m.h", header({"base/common.h"}, "inline void inHeader() {\n" + uses[1] + "}")},
        {isInHeader ? "app/m.cpp" : "low/m.cpp", source}};
    if (isInHeader)
      files[holder] =
          header({"base/common.h", "high/h.h"}, "inline void inLow() {\n" + uses[2] + "}");
    return files;
  }

private:
  bool chance(unsigned oneIn) { return random() % oneIn == 0; }

  std::string condition() {
    return std::array{"defined(A)",      "!defined(A)",   "!defined(NDEBUG)",
                      "defined(NDEBUG)", "__GNUC__ >= 5", "defined(__clang__)"}[random() % 6];
  }

  static std::string under(const std::string &test, const std::string &code) {
    return test.empty() ? code : "#if " + test + "\n" + code + "#endif\n";
  }

  std::string otherRoute() {
    if (!chance(4))
      return "";
    const std::string line = includes({chance(2) ? "base/x.h" : "base/debug.h"});
    return chance(2) ? line : under(condition(), line);
  }

  void addFeature(const Feature &feature, const std::string &number, bool isInHeader) {
    auto text = [&](StringRef pattern) { return llvm::join(llvm::split(pattern, '@'), number); };
    const std::string test = chance(2) ? condition() : "";
    common += text(feature.common) + "\n";
    const std::string offeredIf = chance(2) ? "" : feature.isSilent ? condition() : test;
    offered[chance(3) ? 0 : 1] += under(offeredIf, text(feature.offered) + "\n");
    const std::string call = std::array{"add(", "add(", "assert(add(", "LOG(("}[random() % 4];
    if (!chance(5))
      uses[random() % (isInHeader ? 3 : 2)] +=
          under(test, call + text(feature.use) + (call == "add(" ? ");\n" : "));\n"));
  }

  std::mt19937 random;
  std::string common;
  /// The code of high/h.h and of base/x.h; and that of the source, mid/m.h and low/a.h.
  std::array<std::string, 2> offered;
  std::array<std::string, 3> uses;
};

constexpr std::array<const char *, 4> Configurations{"", "-DA", "-DNDEBUG", "-DA -DNDEBUG"};

/// Most builds give the same object file as another, so a program is linked once for each content.
std::string outputOfEveryBuild(const Project &project) {
  std::string script = R"(run() {
  "$@" -std=c++17 -Wall -Werror -Wno-pragma-pack -fno-exceptions -pipe -I. -c */m.cpp -o build/m.o || return
  program=$(md5sum < build/m.o) && program=build/${program%% *}
  { test -f $program || g++ build/m.o -o $program; } && $program
}
)";
  for (const char *compiler : {"gcc ", "clang-19 "})
    for (const char *flags : Configurations)
      script += std::string("run ") + compiler + flags + " 2>&1; echo;";
  return project.execute({"sh", "-c", script}).output;
}

TEST(OtherBuildsProperty, NoConfigurationNoticesTheEdits) {
  const unsigned seeds = seedCount(8);
  unsigned edited = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const Files files = ProgramGenerator(seed).make();
    const Program program(files, {.flags = Configurations[seed % Configurations.size()]});
    const std::string diff = program.fix().output;
    if (diff.empty())
      continue;
    ++edited;
    const std::string after = outputOfEveryBuild(program);
    program.write(files);
    const std::string before = outputOfEveryBuild(program);
    EXPECT_THAT(before, testing::MatchesRegex("(-?[0-9]+\n){8}"))
        << "seed " << seed << " is broken";
    EXPECT_EQ(after, before) << "seed " << seed << "\n" << diff << testing::PrintToString(files);
  }
  RecordProperty("edited", int(edited));
  EXPECT_GT(edited, seeds / 8) << "`fix` keeps too many lines for this test to show anything";
}

} // namespace
} // namespace layerlint::test
