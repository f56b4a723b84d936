// Reading and writing the text of a baseline.
#include "baseline/Baseline.h"
#include "tests/support/Project.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace layerlint::test {
namespace {

constexpr StringRef FileStart = "version: 3\nfindings:\n";

BaselineFile parsed(StringRef text) { return llvm::cantFail(parseBaseline(text, "b")); }

bool allowsTheSame(const Baseline &a, const Baseline &b) {
  return subtract(a, b).empty() && subtract(b, a).empty();
}

FindingExtent errorsFrom(Strings sources) {
  const NameSet names(std::move(sources));
  return {names, names};
}

Strings numbered(const std::string &prefix, int count) {
  Strings names;
  while (names.size() < size_t(count))
    names.push_back(prefix + std::to_string(names.size()));
  return names;
}

/// Every source reaches every target.
Baseline umbrella(const Strings &sources, const Strings &targets) {
  Baseline baseline;
  const FindingExtent entry = errorsFrom(sources);
  for (const std::string &target : targets)
    baseline[{"r", "all.h", target}] = entry;
  return baseline;
}

size_t linesOnlyIn(StringRef text, StringRef other) {
  return llvm::count_if(llvm::split(text, '\n'),
                        [&](StringRef line) { return !other.contains(line.str() + "\n"); });
}

TEST(BaselineFile, AwkwardNamesSurvive) {
  for (const char *name : {"null", "~", "1.0", "@build/a.h", "<a: b>", "a #b", "\"q\\\"", "a\nb",
                           "- é", "a, b", "a}", " a", "a ", "<<", "a:b", "?", "a\xC2\x85z", "'"}) {
    Baseline written{{{name, name, name}, errorsFrom({std::string(name) + name, "other"})}};
    FindingExtent &pair = written[{.rule = "on", .from = name, .to = name}] = errorsFrom({""});
    pair.exampleFile = pair.exampleTarget = name;
    const Baseline back = parsed(formatBaseline(written)).entries;
    EXPECT_TRUE(allowsTheSame(back, written)) << name;
    EXPECT_EQ(filesNamedIn(back), filesNamedIn(written)) << name;
  }
}

TEST(BaselineFile, AFormatterMayRewriteIt) {
  const Baseline plain =
      parsed(FileStart.str() + "  - {rule: r, file: a.h, target: b.h}\n").entries;
  for (const char *entry : {"  - { rule: r, file: \"a.h\", target: 'b.h' } # why\n",
                            "  - {\n      rule: r,\n      file: a.h,\n      target: b.h,\n    }\n",
                            "- rule: r\n  file: a.h\n  target: b.h\n"})
    EXPECT_TRUE(allowsTheSame(parsed(FileStart.str() + entry).entries, plain)) << entry;
}

TEST(BaselineFile, TwoWholeFilesInARowAllowWhatEitherDoes) {
  const Baseline a = umbrella({"x"}, {"1", "2"}), b = umbrella({"x", "y"}, {"2", "3"});
  EXPECT_TRUE(allowsTheSame(
      parsed(formatBaseline(a) + formatBaseline({}) + formatBaseline(b)).entries, unite(a, b)));
}

TEST(BaselineFile, RefusesWhatIsNotABaseline) {
  auto message = [](const Twine &text) {
    return llvm::toString(parseBaseline(text.str(), "b").takeError());
  };
  EXPECT_EQ(message(""), "b:1: the baseline must be a map, but is empty");
  EXPECT_THAT(message("version: 4\nfindings: []"), HasSubstr("b:1: version 4 is not one"));
  EXPECT_THAT(message("version: 1"), HasSubstr("needs 'version' and 'findings'"));
  const std::string start = "# heading\n" + FileStart.str() + "  - {rule: r, file: a.h}\n";
  EXPECT_THAT(message(start + "  - {rule: r}"), HasSubstr("b:5: a baseline entry needs"));
  EXPECT_THAT(message(start + "  - {rule: r, fiel: a.h}"), HasSubstr("b:5: unknown key 'fiel'"));
  EXPECT_THAT(message(start + "  - {rule: r, rule: s}"), HasSubstr("b:5: duplicate key"));
  EXPECT_THAT(message(start + "  - {rule: r, file: a.h, count: x}"),
              HasSubstr("b:5: 'count' must"));
  EXPECT_THAT(message(start + "  - {rule: r, file: a.h, kind: linked}"), HasSubstr("b:5: 'kind'"));
  EXPECT_THAT(message(start + "<<<<<<< HEAD"), HasSubstr("b:5: this is the mark"));
}

TEST(BaselineFile, AnUmbrellaHeaderTakesALineForEachSourceAndTarget) {
  Baseline baseline = umbrella(numbered("s", 200), numbered("t", 100));
  // Each target also has a source of its own, so that no two have the same sources.
  for (const std::string &target : numbered("t", 100))
    baseline = unite(std::move(baseline), umbrella({"own" + target}, {target}));
  const std::string text = formatBaseline(baseline);
  EXPECT_EQ(llvm::count(text, '\n'), 3 + 200 + 100 + 100);
  EXPECT_TRUE(allowsTheSame(parsed(text).entries, baseline));
}

TEST(BaselineFile, OneSourceOrTargetMoreOrLessChangesOneLine) {
  const std::string before = formatBaseline(umbrella(numbered("s", 50), numbered("t", 50)));
  for (const auto &[sources, targets] : {std::pair(49, 50), {51, 50}, {50, 49}, {50, 51}}) {
    const std::string after =
        formatBaseline(umbrella(numbered("s", sources), numbered("t", targets)), parsed(before));
    EXPECT_EQ(linesOnlyIn(before, after) + linesOnlyIn(after, before), 1U) << sources << targets;
  }
}

TEST(BaselineFile, SharedSetsNeverChangeWhatItAllows) {
  std::mt19937 random(12); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  auto someOf = [&](const std::string &prefix, unsigned percent) {
    Strings names = numbered(prefix, 30);
    std::erase_if(names, [&](const std::string &) { return random() % 100 >= percent; });
    return names;
  };
  Baseline baseline;
  BaselineFile file;
  size_t withSets = 0;
  for (int step = 0; step < 40; ++step) {
    const unsigned percent = step % 4 == 0 ? 80 : 15;
    Baseline block = umbrella(someOf("s", percent), someOf("t", percent));
    if (step % 8 == 4)
      for (auto &[key, entry] : block)
        entry.errorSources = {};
    std::erase_if(block, [](const auto &item) { return item.second.sources.empty(); });
    baseline = step % 4 < 2 ? unite(baseline, block) : subtract(baseline, block);

    const std::string text = formatBaseline(baseline, file);
    file = parsed(text);
    ASSERT_TRUE(allowsTheSame(file.entries, baseline)) << "step " << step;
    withSets += file.sets.empty() ? 0 : 1;
  }
  EXPECT_GT(withSets, 30U);
}

} // namespace
} // namespace layerlint::test
