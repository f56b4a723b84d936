#include "tests/support/RandomProject.h"

namespace layerlint::test {
namespace {

class ChangeProperty : public testing::TestWithParam<unsigned> {};

TEST_P(ChangeProperty, AChangeThatBreaksAFullRunFailsEveryChangedFileRun) {
  RandomProject project(GetParam());
  ASSERT_EQ(project.run({"check"}).exitCode, 0);
  size_t breakingChanges = 0;
  for (size_t step = 0; step < 40 && breakingChanges < 5; ++step) {
    SCOPED_TRACE(project.changeCodeOrSettings());
    project.shell("git add -A");
    const int full = project.run({"check"}).exitCode;
    EXPECT_EQ(project.run({"check", "--staged"}).exitCode, full);
    if (full != 0) {
      ++breakingChanges;
      EXPECT_EQ(project.run({"check", "--since", "HEAD"}).exitCode, full);
    }
    // The next change starts from a commit that passes.
    if (full == 0 || (project.pick(2) == 0 && project.run({"baseline"}).exitCode == 0))
      project.shell("git add -A && git commit -q --allow-empty -m change");
    else
      project.revert();
  }
  EXPECT_GT(breakingChanges, 0U) << "this seed tests nothing";
}

INSTANTIATE_TEST_SUITE_P(Seeds, ChangeProperty, testing::Values(1, 2, 3, 4));

} // namespace
} // namespace layerlint::test
