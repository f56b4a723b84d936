// Rules on C++20 imports, from the sources to the messages.

#include "tests/support/Project.h"

namespace layerlint::test {
namespace {

/// ui imports the module mid, which imports the module db, which includes db/driver.h.
class RulesOnImports : public testing::Test, public Project {
protected:
  RulesOnImports() {
    write({{"ui/a.cpp", "import mid;\n"},
           {"mid/m.cppm", "export module mid;\nexport import db;\n"},
           {"db/d.cppm", "module;\n#include \"driver.h\"\nexport module db;\n"},
           {"db/driver.h", ""}});
  }
};

TEST_F(RulesOnImports, AMessageSaysImport) {
  rule("forbid: {from: mid/, to: db/}");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("mid/m.cppm:2 db/d.cppm"));
  EXPECT_THAT(checked.column("message"), ElementsAre(HasSubstr("may not import db/d.cppm")));
  EXPECT_THAT(run({"graph"}).output, HasSubstr(R"("kind":"import")"));
}

TEST_F(RulesOnImports, AnImportOfAnOutsideModuleIsCountedAsUnchecked) {
  rule("forbid: {from: db/, to: ui/}");
  write({{"ui/a.cpp", "import std;\nimport fmt;\n"}});
  EXPECT_THAT(run({"check"}).output, HasSubstr("unchecked: 1 import whose module no file"));
}

TEST_F(RulesOnImports, AWaiverWorksOnAnImportLine) {
  rule("forbid: {from: mid/, to: db/}");
  for (const std::string line : {"import db; // layerlint: allow(r) for now\n",
                                 "// layerlint: allow(r) for now\nimport db;\n"}) {
    write({{"mid/m.cppm", "export module mid;\n" + line}});
    EXPECT_THAT(check().places(), IsEmpty()) << line;
  }
}

TEST_F(RulesOnImports, ARouteGoesOnInTheCommandOfTheImportedFile) {
  rule("forbid: {from: ui/, to: db/driver.h}, transitive: true, inactive: ignore");
  const Checked checked = check();
  EXPECT_THAT(checked.places(), ElementsAre("db/d.cppm:2 db/driver.h"));
  EXPECT_THAT(checked.column("evidence"), ElementsAre("active"));

  rule("limit: {files: ui/, includes: 2}, transitive: true");
  EXPECT_THAT(check().column("message"), ElementsAre(HasSubstr("reaches 3")));
}

} // namespace
} // namespace layerlint::test
