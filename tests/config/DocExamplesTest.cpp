// Runs the examples in the docs. In rules.md and recipes.md, each `yaml` block is followed by an
// `includes` block, whose lines are `file -> header` or a lone `file`. In its comments, `finding`
// marks what is reported, and `generated` a header that only a build writes. A `cmake` block before
// the `yaml` block is the project's build, and a `yaml` block that starts with `# PATH` is another
// file of the project.
#include "config/Config.h"
#include "support/FileTypes.h"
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

struct Example {
  std::string config;
  /// The commands of its CMakeLists.txt, if it has one.
  std::string cmake;
  std::map<std::string, std::string> files, generated;
  /// "file:line" for each finding.
  Strings marked;
};

void readListing(StringRef listing, Example &example) {
  for (const StringRef line : llvm::split(listing, '\n')) {
    const auto [edge, comment] = line.split('#');
    const std::string from = edge.split("->").first.trim().str(),
                      to = edge.split("->").second.trim().str();
    std::string &text = example.files.try_emplace(from, "#pragma once\n").first->second;
    if (!to.empty())
      text += includes({to});
    if (comment.contains("generated"))
      example.generated["build/" + to] = "struct Generated;\n";
    else if (!to.empty() && !to.starts_with('<'))
      example.files.try_emplace(to, "#pragma once\n");
    if (comment.contains("finding"))
      example.marked.push_back(from + ":" +
                               std::to_string(to.empty() ? 1 : StringRef(text).count('\n')));
  }
}

std::vector<Example> examplesOf(const std::string &page) {
  const std::vector<FencedBlock> blocks = blocksOf(page);
  std::vector<Example> examples;
  for (const auto &[yaml, listing] : llvm::zip(blocks, ArrayRef(blocks).drop_front())) {
    if (yaml.language != "yaml" || !pathOfBlock(yaml).empty())
      continue;
    EXPECT_EQ(listing.language, "includes") << yaml.text;
    Example &example = examples.emplace_back(Example{yaml.text});
    readListing(listing.text, example);
    const FencedBlock above = &yaml != blocks.data() ? *std::prev(&yaml) : FencedBlock();
    if (above.language == "cmake")
      example.cmake = above.text;
    else if (const std::string path = pathOfBlock(above); !path.empty())
      example.files[path] = above.text;
  }
  return examples;
}

void expectMarkedFindings(const Project &project, const Example &example) {
  const Checked checked = project.check();
  Strings found = checked.places();
  for (std::string &place : found)
    place = StringRef(place).split(' ').first.str();
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(example.marked)) << example.config;
  EXPECT_EQ(checked.count("coverage", "unresolved"), 0) << example.config;
}

TEST(DocExamples, RulesFindWhatTheReferenceSays) {
  const std::vector<Example> examples = examplesOf("docs/rules.md");
  EXPECT_GE(examples.size(), 10U);
  for (const Example &example : examples) {
    const Project project;
    project.write(example.files);
    if (!example.cmake.empty())
      configureWithTargets(project, example.cmake);
    project.config((example.cmake.empty() ? "flags: [-I.]\n" : "") + example.config);
    expectMarkedFindings(project, example);
  }
}

/// Writes a compile database as a user's build would. The libraries and the C cross compiler are
/// empty files outside the project, laid out as the real ones are.
void writeBuild(const Project &project, const Example &example) {
  for (const std::string file :
       {"include/boost/asio.hpp", "qt/QtCore/QString", "qt/QtWidgets/QApplication",
        "arm/bin/arm-none-eabi-gcc", "arm/arm-none-eabi/include/stdlib.h"})
    project.write({{"../opt/" + file, ""}});
  std::vector<std::pair<std::string, std::string>> commands;
  for (const std::string &file : llvm::make_first_range(example.files)) {
    const std::string compiler =
        file.ends_with(".c")
            ? "'" + project.path("../opt/arm/bin/arm-none-eabi-gcc") + "' -mcpu=cortex-m4"
            : "c++ -isystem ../opt/include -isystem ../opt/qt "
              "-isystem ../opt/qt/QtCore -isystem ../opt/qt/QtWidgets";
    if (isSourceFile(file))
      commands.emplace_back(file, compiler + " -I. -Ibuild -c " + file);
  }
  project.database(commands);
}

TEST(DocExamples, RecipesFindWhatTheySayBeforeAndAfterTheBuild) {
  const std::vector<Example> recipes = examplesOf("docs/recipes.md");
  EXPECT_GE(recipes.size(), 6U);
  for (const Example &recipe : recipes) {
    const Project project;
    project.write(recipe.files);
    project.write({{".layerlint.yaml", recipe.config}});
    writeBuild(project, recipe);
    expectMarkedFindings(project, recipe);
    project.write(recipe.generated);
    expectMarkedFindings(project, recipe);
  }
}

/// The files of a `diff` block, without the lines that start with `otherSign`.
std::map<std::string, std::string> sideOfDiff(StringRef diff, char otherSign) {
  std::map<std::string, std::string> files;
  std::string name;
  for (StringRef line : llvm::split(diff, '\n')) {
    if (line.consume_front("@@ "))
      name = line;
    else if (!line.starts_with(otherSign))
      files[name] += line.substr(1).str() + "\n";
  }
  return files;
}

TEST(DocExamples, StyleRecipesAskForTheChangesThatTheyShow) {
  const std::vector<FencedBlock> blocks = blocksOf("docs/style.md");
  ASSERT_EQ(blocks.size(), 8U);
  for (size_t index = 0; index < blocks.size(); index += 2) {
    const Project project;
    const auto after = sideOfDiff(blocks[index + 1].text, '-');
    project.write(sideOfDiff(blocks[index + 1].text, '+'));
    project.config("flags: [-Isrc, -Iinclude]\n" + blocks[index].text);
    EXPECT_EQ(project.check().exitCode, 1) << blocks[index].text;
    if (StringRef(project.run({"fix"}).errors).contains("does not reorder"))
      project.write(after);
    for (const auto &[name, text] : after)
      EXPECT_EQ(project.read(name), text);
    EXPECT_EQ(project.check().exitCode, 0) << blocks[index].text;
  }
}

TEST(DocExamples, WholeConfigsParse) {
  for (const char *page : {"docs/config.md", "docs/adopting.md"}) {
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
