// A project of one source file, for asking what a compile command makes the preprocessor see.
#pragma once

#include "tests/scan/ScanFixture.h"

namespace layerlint::test {

class Commands : public ScanFixture {
protected:
  Commands() { write({{"yes.h", ""}, {"define.h", "#define X\n"}, {"inc/only.h", ""}}); }

  /// Whether `condition` holds in a.cpp under the command, which must be read without a problem.
  bool holds(const std::string &command, const std::string &condition = "defined(X)") {
    SCOPED_TRACE(command);
    write({{"a.cpp", "#if " + condition + "\n#include \"yes.h\"\n#endif\n"}});
    database({{"a.cpp", command}});
    last = scan();
    EXPECT_EQ(last.refusal, "");
    EXPECT_THAT(last.problems(), IsEmpty());
    return llvm::is_contained(last.edges(), "a.cpp:2 yes.h active");
  }

  Scanned scanDatabase(const std::string &text) const {
    write({{"a.cpp", includes({"<only.h>"})}, {"build/compile_commands.json", text}});
    return scan();
  }

  Scanned last;
};

} // namespace layerlint::test
