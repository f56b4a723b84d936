#include "tests/integration/IntegrationTest.h"

namespace layerlint::test {

std::ostream &operator<<(std::ostream &stream, const ShellResult &result) {
  return stream << "exit " << result.exitCode << " and this output:\n" << result.text;
}

ShellResult IntegrationTest::sh(const std::string &line) const {
  const ProcessResult result =
      project.execute({"env", "-u", "MAKEFLAGS", "-u", "XDG_CACHE_HOME", "-u", "PRE_COMMIT_HOME",
                       "HOME=" + homePath("."), std::string("SOURCE=") + LAYERLINT_SOURCE_DIR,
                       std::string("BUILD=") + LAYERLINT_BUILD_DIR, "sh", "-ec",
                       "exec 2>&1; PATH=$HOME/prefix/bin:$PATH\n" + line});
  return {result.exitCode, result.output};
}

void IntegrationTest::mustRun(const std::string &line) const {
  EXPECT_THAT(sh(line), succeeds()) << line;
}

bool IntegrationTest::has(const std::string &program) const {
  return sh("command -v " + program).exitCode == 0;
}

void IntegrationTest::copyExample(const std::string &name) const {
  mustRun(R"(tar -C "$SOURCE/examples/)" + name +
          R"(" --exclude=build --exclude=.layerlint-cache -cf - . | tar -xmf -)");
}

void IntegrationTest::install() const {
  mustRun(R"(cmake --install "$BUILD" --prefix ~/first && mv ~/first ~/prefix)");
}

std::string IntegrationTest::publish() const {
  project.write({{"../upstream/linter/CMakeLists.txt", R"(
add_executable(layerlint Forwarder.cpp)
set_target_properties(layerlint PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
file(APPEND "$ENV{HOME}/builds" "built\n")
)"},
                 {"../upstream/linter/Forwarder.cpp",
                  "#include <unistd.h>\n"
                  "int main(int, char **argv) { return execv(\"" LAYERLINT_BUILD_DIR
                  "/layerlint\", argv); }"}});
  mustRun(R"(cd "$SOURCE"
          cp -R CMakeLists.txt pyproject.toml .pre-commit-hooks.yaml cmake docs integrations rules ~/upstream
          cd ~/upstream
          printf '#!/bin/sh\ntest "$1" = setup\n' >dev && chmod +x dev
          git init -q && git add -A && git commit -qm release && git tag v)" LAYERLINT_VERSION);
  return "file://" + homePath("upstream");
}

std::string IntegrationTest::makeStubArchive() const {
  project.write({{"../made/prefix/bin/layerlint",
                  "#!/bin/sh\nexec '" LAYERLINT_BUILD_DIR "/layerlint' \"$@\"\n"}});
  const std::string name = "layerlint-" LAYERLINT_VERSION "-linux-$(uname -m).tar.gz";
  return StringRef(sh("cd ~/made && chmod +x prefix/bin/layerlint && tar -czf " + name +
                      " prefix && realpath " + name)
                       .text)
      .trim()
      .str();
}

std::string IntegrationTest::makeStubWheel() const {
  const ShellResult made =
      sh(R"("$SOURCE/integrations/python/layerlint_wheel.py" ')" + makeStubArchive() + "'");
  EXPECT_THAT(made, succeeds());
  return StringRef(made.text).trim().str();
}

void IntegrationTest::breakRule() const {
  mustRun(R"(echo '#include "app/settings.h"' >>storage/store.h)");
}

void IntegrationTest::fixRule() const {
  mustRun(R"(cat "$SOURCE/examples/cmake/storage/store.h" >storage/store.h)");
}

} // namespace layerlint::test
