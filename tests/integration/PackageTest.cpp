// Tests of the wheel, the .tar.gz and the .deb, installed outside the checkout.
#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {
namespace {

class Package : public IntegrationTest {
protected:
  void SetUp() override {
    if (!has("dpkg-deb"))
      GTEST_SKIP() << "packages are made on Debian, whose licence notices they carry";
  }

  void make(const std::string &generator) const {
    mustRun(R"(cpack --config "$BUILD/CPackConfig.cmake" -B ~/made -G )" + generator);
  }

  /// `notices` is the folder of the licence notices, below the prefix.
  void expectAWorkingPrefix(const std::string &notices = "share/doc/layerlint/third-party") const {
    EXPECT_THAT(sh("layerlint --version"), succeedsWith(LAYERLINT_VERSION));
    EXPECT_THAT(sh("file ~/prefix/bin/layerlint"),
                testing::AllOf(succeedsWith("statically linked"), succeedsWith(", stripped")));
    mustRun("cd ~/prefix/share && ls cmake/layerlint/layerlintConfig.cmake man/man1/layerlint.1* "
            "layerlint/rules/config.schema.json && test -x layerlint/hooks/pre-commit");
    for (const std::string library :
         {"llvm", "clang", "cli11", "pugixml", "yaml-cpp", "zlib", "zstd", "glibc", "gcc-runtime"})
      mustRun("grep -qi copyright ~/prefix/" + notices + "/" + library + ".txt");

    copyExample("engine");
    EXPECT_THAT(sh("layerlint check"),
                testing::AllOf(failsWith("src/layers/Validation.h:3:10: error:"),
                               failsWith("src/runtime/Runtime.cpp:5:10: error:")));
  }
};

TEST_F(Package, TheArchiveAndTheWheelMadeFromItWorkWhereverTheyAreInstalled) {
  make("TGZ");
  mustRun("mkdir ~/prefix && tar -C ~/prefix --strip-components=1 -xf ~/made/layerlint-*.tar.gz");
  expectAWorkingPrefix();

  mustRun(R"("$SOURCE/integrations/python/layerlint_wheel.py" ~/made/layerlint-*.tar.gz
             test $(stat -c %s ~/made/*.whl) -lt 25000000
             /usr/bin/twine check --strict ~/made/*.whl
             rm -r ~/prefix && /usr/bin/python3 -m venv ~/prefix
             ~/prefix/bin/pip install --no-index ~/made/*.whl)");
  expectAWorkingPrefix("lib/python3*/site-packages/layerlint-*.dist-info/licenses");
}

TEST_F(Package, TheDebianPackageWorksAndDependsOnNothing) {
  make("DEB");
  mustRun("dpkg-deb --extract ~/made/layerlint_*.deb ~/root && mv ~/root/usr ~/prefix");
  expectAWorkingPrefix();
  EXPECT_THAT(sh("dpkg-deb --field ~/made/layerlint_*.deb"), succeedsWithout("Depends"));
}

using Installed = IntegrationTest;

TEST_F(Installed, RunsInARootFolderThatHoldsNothingElse) {
  if (sh("unshare --map-root-user --root=/ true").exitCode != 0)
    GTEST_SKIP() << "this machine does not allow user namespaces";
  project.rule("forbid: {from: a.c, to: b.h}");
  project.write({{"a.c", includes({"<stddef.h>", "b.h"})}, {"b.h", ""}});
  mustRun(R"(cp "$BUILD/layerlint" .)");
  EXPECT_THAT(sh("env -i $(command -v unshare) --map-root-user --root=. /layerlint check"),
              failsWith("\nfailed:    1 error\n"));
}

TEST_F(Installed, ReadsNoBuiltinHeaderFromTheDiskForAnyTarget) {
  install();
  project.rule("forbid: {from: a.c, to: <stdio.h>}", "");
  project.write({{"a.c", includes({"<stddef.h>", "<stdarg.h>", "<float.h>"})}});
  for (const std::string target :
       {"x86_64-linux-gnu", "aarch64-linux-gnu", "aarch64-linux-android", "x86_64-linux-musl",
        "arm-none-eabi", "x86_64-w64-mingw32", "arm64-apple-darwin", "wasm32-wasi"}) {
    project.database({{"a.c", "clang -ffreestanding --target=" + target + " -c a.c"}});
    EXPECT_THAT(sh("layerlint check --stamp ~/stamp --depfile ~/read.d && cat ~/read.d"),
                testing::AllOf(succeedsWith("/a.c"), succeedsWithout("stddef.h")))
        << target;
  }
}

TEST_F(Installed, TheManPageHasTheOptionsOfEveryCommandAndNoOthers) {
  install();
  const std::string options = " | grep -oE -- '--[a-z][a-z-]+' | sort -u";
  const ShellResult help = sh("for command in '' $(layerlint --help | sed -n '/^Commands:/,/^$/s/^ "
                              " \\([a-z-]*\\) .*/\\1/p'); do "
                              "layerlint $command --help; done" +
                              options);
  ASSERT_THAT(help, succeedsWith("--staged"));
  EXPECT_EQ(sh(R"(sed 's/\\-/-/g' ~/prefix/share/man/man1/layerlint.1)" + options).text, help.text);
}

} // namespace
} // namespace layerlint::test
