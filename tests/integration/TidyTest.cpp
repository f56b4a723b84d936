// .ci/tidy.py joins sources to save time. That must neither hide a finding nor invent one.
#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {
namespace {

class JoinedTidy : public IntegrationTest {
protected:
  void SetUp() override {
    if (!has("clang-tidy-19"))
      GTEST_SKIP() << "clang-tidy-19 is not on PATH";
    mustRun(R"(cp "$SOURCE/.clang-tidy" .)");
    project.write({{"a.cpp", ""},
                   {"b.cpp", ""},
                   {"CMakeLists.txt", "project(joined CXX)\nadd_library(joined a.cpp b.cpp)"}});
    mustRun("cmake -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  }

  ShellResult tidy(const std::string &first, const std::string &second) const {
    project.write({{"a.cpp", first}, {"b.cpp", second}});
    return sh(R"("$SOURCE/.ci/tidy.py" build a.cpp b.cpp)");
  }
};

TEST_F(JoinedTidy, ChecksOfTheMainFileReachEverySource) {
  EXPECT_THAT(tidy("namespace n { class A; }\n", "\nusing n::A;\n"),
              failsWith("b.cpp:2:10: error: using decl 'A' is unused"));
}

TEST_F(JoinedTidy, SkippingSystemHeadersHidesNothingInOurOwn) {
  project.write({{"linter/own.h", "#include <string>\n"
                                  "template <class T> int count(T text) {\n"
                                  "  const T taken = std::move(text);\n"
                                  "  return text.size() + taken.size();\n}\n"}});
  EXPECT_THAT(tidy(includes({"linter/own.h"}), "int one = count(std::string());\n"),
              failsWith("own.h:4:10: error: 'text' used after it was moved"));
}

TEST_F(JoinedTidy, SourcesThatClashAreCheckedApart) {
  const std::string twin = "namespace { class A {}; }\n";
  EXPECT_THAT(tidy(twin, twin), succeedsWith("apart"));
  EXPECT_THAT(tidy(twin, twin + "void Bad_name();\n"), failsWith("b.cpp:2:6: error: invalid case"));
  EXPECT_THAT(tidy(twin, "Absent value;\n"), failsWith("b.cpp:1:1: error: unknown type"));
}

} // namespace
} // namespace layerlint::test
