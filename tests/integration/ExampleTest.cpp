// examples/engine and examples/links do what examples/README.md says.
#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {
namespace {

class Engine : public IntegrationTest {
protected:
  void SetUp() override { copyExample("engine"); }

  void redrawMaps() const {
    mustRun("doxygen docs/Doxyfile && rm docs/maps/* && cp build/html/*__incl.map docs/maps");
  }
};

TEST_F(Engine, HasOneForbiddenDependencyAndOneDrift) {
  const Checked checked = project.check();
  EXPECT_EQ(checked.exitCode, 1);
  EXPECT_THAT(checked.places(),
              ElementsAre("src/layers/Validation.h:3 include/engine/backends/WorkloadFactory.h",
                          "src/runtime/Runtime.cpp:5 src/runtime/Trace.h"));
  EXPECT_THAT(checked.column("kind"), ElementsAre("forbid", "undocumented"));
  EXPECT_EQ(checked.count("coverage", "unresolved"), 0);
}

TEST_F(Engine, PassesOnceFixed) {
  mustRun(R"(sed -i 's|backends/WorkloadFactory.h|Tensor.h|; s|WorkloadFactory::MaxWidth|4096|' \
            src/layers/Validation.h)");
  redrawMaps();
  const Checked checked = project.check({"--strict"});
  EXPECT_THAT(checked.places(), IsEmpty());
  EXPECT_EQ(checked.exitCode, 0);
}

TEST_F(Engine, RunsAndGivesTheSameFindingsFromItsBuild) {
  const Strings fromFlags = project.check().places();
  mustRun("cmake -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON && cmake --build build");
  EXPECT_EQ(sh("build/infer 2>/dev/null").text, "4\n0\n6\n");
  EXPECT_EQ(project.check({"-p", "build"}).places(), fromFlags);
}

using LinksExample = IntegrationTest;

TEST_F(LinksExample, FailsItsBuildUntilTheSuggestedLinkIsAdded) {
  install();
  copyExample("links");
  const std::string fix = "target_link_libraries(notes PRIVATE log)";
  EXPECT_THAT(sh("cmake -B build -G Ninja && cmake --build build"), failsWith(fix));
  EXPECT_THAT(sh("echo '" + fix + "' >>CMakeLists.txt && cmake --build build"), succeeds());
}

} // namespace
} // namespace layerlint::test
