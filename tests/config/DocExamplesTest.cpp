// Runs the examples in the docs. In docs/rules.md, each `yaml` block is followed by an `includes`
// block, whose lines are `file -> header` or a lone `file`; `# finding` marks what is reported.
// A `cmake` block before the `yaml` block is the project's build, and a `yaml` block that starts
// with `# PATH` is another file of the project.
#include "config/Config.h"
#include "tests/support/CMakeProject.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint::test {
namespace {

struct FencedBlock {
  std::string language, text;
};

std::vector<FencedBlock> blocksOf(const std::string &page) {
  const std::string text =
      llvm::cantFail(Snapshot().readText(LAYERLINT_SOURCE_DIR "/" + page, SIZE_MAX));
  std::vector<FencedBlock> blocks;
  for (StringRef rest = StringRef(text).split("\n```").second; !rest.empty();) {
    const auto [block, after] = rest.split("\n```");
    blocks.push_back({block.split('\n').first.str(), block.split('\n').second.str()});
    rest = after.split("\n```").second;
  }
  return blocks;
}

std::string pathOfBlock(const FencedBlock &block) {
  StringRef firstLine = StringRef(block.text).split('\n').first;
  return block.language == "yaml" && firstLine.consume_front("# ") ? firstLine.str() : "";
}

/// Writes the files, and returns "file:line" for each marked line.
Strings writeExample(const Project &project, StringRef listing) {
  std::map<std::string, std::string> files;
  Strings marked;
  for (const StringRef line : llvm::split(listing, '\n')) {
    const auto [from, to] = line.split('#').first.split("->");
    std::string &text = files.try_emplace(from.trim().str(), "#pragma once\n").first->second;
    if (!to.trim().empty())
      text += includes({to.trim().str()});
    if (!to.trim().empty() && !to.trim().starts_with('<'))
      files.try_emplace(to.trim().str(), "#pragma once\n");
    if (line.contains("# finding"))
      marked.push_back(from.trim().str() + ":" +
                       std::to_string(to.trim().empty() ? 1 : StringRef(text).count('\n')));
  }
  project.write(files);
  return marked;
}

TEST(DocExamples, RulesFindWhatTheReferenceSays) {
  const std::vector<FencedBlock> blocks = blocksOf("docs/rules.md");
  size_t examples = 0;
  for (const auto &[yaml, listing] : llvm::zip(blocks, ArrayRef(blocks).drop_front())) {
    if (yaml.language != "yaml" || !pathOfBlock(yaml).empty())
      continue;
    ASSERT_EQ(listing.language, "includes") << yaml.text;
    const Project project;
    const Strings marked = writeExample(project, listing.text);
    const FencedBlock above = &yaml != blocks.data() ? *std::prev(&yaml) : FencedBlock();
    const bool hasBuild = above.language == "cmake";
    if (hasBuild)
      configureWithTargets(project, above.text);
    else if (const std::string path = pathOfBlock(above); !path.empty())
      project.write({{path, above.text}});
    project.config((hasBuild ? "" : "flags: [-I.]\n") + yaml.text);
    Strings found = project.check().places();
    for (std::string &place : found)
      place = StringRef(place).split(' ').first.str();
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(marked)) << yaml.text;
    ++examples;
  }
  EXPECT_GE(examples, 10U);
}

TEST(DocExamples, WholeConfigsParse) {
  for (const char *page : {"README.md", "docs/config.md", "docs/adopting.md"}) {
    size_t configs = 0;
    for (const FencedBlock &block : blocksOf(page)) {
      if (block.language != "yaml" || !StringRef(block.text).contains("version: 1"))
        continue;
      ErrorList errors;
      parseConfig(Workspace("/nowhere"), page, block.text, errors);
      EXPECT_EQ(llvm::toString(errors.take()), "");
      ++configs;
    }
    EXPECT_GT(configs, 0U) << page;
  }
}

} // namespace
} // namespace layerlint::test
