// The walk-through in docs/fixing.md is what the commands print for examples/engine.
#include "tests/support/Project.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint::test {
namespace {

TEST(EngineExample, GoesFromAFindingToAFixAsTheDocsShow) {
  const Project project;
  project.shell("cp -R '" LAYERLINT_SOURCE_DIR "/examples/engine/.' '" LAYERLINT_SOURCE_DIR
                "/docs/fixing.md' .");
  std::string printed = project.run({"explain", "src/layers"}).output;
  project.shell(
      "sed -i '/MaxWidth/d' include/engine/backends/WorkloadFactory.h && "
      "sed -i '/^using Tensor/a constexpr unsigned MaxWidth = 4096;' "
      "include/engine/Tensor.h && sed -i 's/WorkloadFactory:://' src/layers/Validation.h");
  printed += project.run({"explain", "src/layers"}).output;
  const ProcessResult fixed = project.run({"fix", "src/layers"});
  printed += fixed.output + fixed.errors;

  const std::string page = project.read("fixing.md");
  size_t shownLines = 0;
  bool isInBlock = false;
  for (const StringRef line : llvm::split(page, '\n')) {
    if (line.starts_with("```")) {
      isInBlock = line == "```console";
    } else if (isInBlock && !line.starts_with("$ ")) {
      EXPECT_THAT(printed, HasSubstr(line.str() + "\n"));
      ++shownLines;
    }
  }
  EXPECT_GT(shownLines, 8U);
  EXPECT_THAT(project.check().column("kind"), Not(testing::Contains("forbid")));
}

} // namespace
} // namespace layerlint::test
