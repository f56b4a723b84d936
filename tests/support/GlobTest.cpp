#include "support/Glob.h"
#include "support/InputError.h"
#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

bool globMatches(StringRef pattern, StringRef path) {
  return llvm::cantFail(Glob::parse(pattern)).matches(path);
}

TEST(Glob, MatchesTheWholePath) {
  const std::vector<std::tuple<StringRef, StringRef, bool>> cases{
      {"*.h", "a.h", true},
      {"*.h", "src/a.h", false},
      {"**/*.h", "a.h", true},
      {"?.h", "\u00e9.h", true},
      {"??.h", "\u00e9.h", false},
      {"a?", "a", false},
      {"a?b", "a/b", false},
      {"**/a.h", "src/data.h", false},
      {"src/**/a.h", "src/a.h", true},
      {"src/**/a.h", "src/x/y/a.h", true},
      {"src/", "src/x/a.h", true},
      {"src/", "src2/a.h", false},
      {"./src/*", "src/a.h", true},
      {"src/*", "src/x/a.h", false},
      {"Src/**", "src/a.h", false},
      {"a.{h,hpp}", "a.hpp", true},
      {"a.{h,hpp}", "a.hxx", false},
      {"{src,lib/{a,b}}/*", "lib/b/x.h", true},
      {"c++/[x].h", "c++/[x].h", true},
      {"{m}/{m}.h", "net/net.h", true},
      {"{m}/{m}.h", "net/db.h", false},
      {"{**m}.h", "net/db.h", true},
      {"src/{**m}.h", "src/.h", false},
      {"include/{**m}.h", "src/db.h", false},
      {"{m}.h", "net/db.h", false}};
  for (const auto &[pattern, path, expected] : cases)
    EXPECT_EQ(globMatches(pattern, path), expected) << pattern.str() << " on " << path.str();
}

TEST(Glob, CapturesEveryWayThatItMatches) {
  Strings owners;
  llvm::cantFail(Glob::parse("**/{owner}/detail/**"))
      .forEachMatch("a/detail/b/detail/x.h",
                    [&](ArrayRef<StringRef> values) { owners.push_back(values[0].str()); });
  EXPECT_THAT(owners, ElementsAre("a", "b"));
}

TEST(Glob, ListsCapturesInTheOrderOfThePath) {
  const Glob glob = llvm::cantFail(Glob::parse("{top}/{**below}.{h,cpp}"));
  EXPECT_THAT(glob.captures(), ElementsAre("top", "below"));
  Strings values;
  glob.forEachMatch("a/b/c.h",
                    [&](ArrayRef<StringRef> all) { values.assign(all.begin(), all.end()); });
  EXPECT_THAT(values, ElementsAre("a", "b/c"));
}

TEST(Glob, ManyStarsDoNotHang) {
  std::string pattern;
  for (int i = 0; i < 40; ++i)
    pattern += "*a";
  EXPECT_FALSE(globMatches(pattern + "b", std::string(200, 'a')));
}

TEST(Glob, RefusesWhatItCannotRead) {
  auto cause = [](StringRef pattern) { return causeOf(Glob::parse(pattern).takeError()); };
  EXPECT_EQ(cause("src/{a,b"), "has a '{' that is not closed");
  EXPECT_EQ(cause("src/a}"), "has a '}' that closes nothing");
  EXPECT_EQ(cause("src/{}"), "has braces that are neither a capture nor a list");
  EXPECT_EQ(cause("{{x}/a,b}"), "captures different names in different alternatives");
  std::string wide;
  for (int i = 0; i < 30; ++i)
    wide += "{a,b}";
  EXPECT_EQ(cause(wide), "has more alternatives than the limit of 1024");
}

} // namespace
} // namespace layerlint::test
