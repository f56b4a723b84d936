// Tests of the .tar.gz and the .deb, unpacked outside the checkout.
#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {
namespace {

class Package : public IntegrationTest {
protected:
  void SetUp() override {
    if (!has("dpkg-shlibdeps"))
      GTEST_SKIP() << "packages are made on Debian, whose licence notices they carry";
  }

  void make(const std::string &generator) const {
    mustRun(R"(cpack --config "$BUILD/CPackConfig.cmake" -B ~/made -G )" + generator);
  }

  void expectAWorkingPrefix() const {
    EXPECT_THAT(sh("layerlint --version"), succeedsWith(LAYERLINT_VERSION));
    EXPECT_THAT(
        sh("ldd ~/prefix/bin/layerlint"),
        testing::AllOf(succeedsWith("libc.so"), succeedsWithout("LLVM"), succeedsWithout("clang")));
    mustRun("cd ~/prefix/share && ls cmake/layerlint/layerlintConfig.cmake man/man1/layerlint.1* "
            "layerlint/rules/config.schema.json layerlint/hooks/pre-commit");
    for (const std::string part : {"llvm", "clang", "cli11", "pugixml", "yaml-cpp", "zlib", "zstd"})
      mustRun("grep -qi copyright ~/prefix/share/doc/layerlint/third-party/" + part + ".txt");

    copyExample("engine");
    EXPECT_THAT(sh("layerlint check"),
                testing::AllOf(failsWith("src/layers/Validation.h:3:10: error:"),
                               failsWith("src/runtime/Runtime.cpp:5:10: error:")));
  }
};

TEST_F(Package, TheArchiveWorksWhereverItIsUnpacked) {
  make("TGZ");
  mustRun("mkdir ~/prefix && tar -C ~/prefix --strip-components=1 -xf ~/made/layerlint-*.tar.gz");
  expectAWorkingPrefix();
}

TEST_F(Package, TheDebianPackageWorksAndNeedsNoLlvm) {
  make("DEB");
  mustRun("dpkg-deb --extract ~/made/layerlint_*.deb ~/root && mv ~/root/usr ~/prefix");
  expectAWorkingPrefix();
  EXPECT_THAT(sh("dpkg-deb --field ~/made/layerlint_*.deb Depends"),
              testing::AllOf(succeedsWith("libc6"), succeedsWithout("llvm")));
}

using Installed = IntegrationTest;

TEST_F(Installed, FindsClangsBuiltinHeadersWithNoneOnDisk) {
  install();
  project.rule("forbid: {from: a.c, to: <stdio.h>}", "flags: [-nostdlibinc]");
  project.write({{"a.c", includes({"<stddef.h>", "<stdarg.h>", "<stdint.h>"})}});
  EXPECT_THAT(sh("layerlint check"), succeeds());
}

TEST_F(Installed, TheManPageHasTheOptionsOfEveryCommandAndNoOthers) {
  install();
  const std::string options = " | grep -oE -- '--[a-z][a-z-]+' | sort -u";
  const ShellResult help = sh("for command in '' check graph why baseline init schema; do "
                              "layerlint $command --help; done" +
                              options);
  ASSERT_THAT(help, succeedsWith("--staged"));
  EXPECT_EQ(sh(R"(sed 's/\\-/-/g' ~/prefix/share/man/man1/layerlint.1)" + options).text, help.text);
}

} // namespace
} // namespace layerlint::test
