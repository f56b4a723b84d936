#include "tests/integration/Machine.h"

namespace layerlint::test {

std::ostream &operator<<(std::ostream &stream, const Outcome &outcome) {
  return stream << "exit " << outcome.exitCode << " and this output:\n" << outcome.text;
}

Outcome Machine::sh(const std::string &line) const {
  const ProcessResult result =
      project.execute({"env", "-u", "MAKEFLAGS", "-u", "XDG_CACHE_HOME", "-u", "PRE_COMMIT_HOME",
                       "HOME=" + outside("."), std::string("SOURCE=") + LAYERLINT_SOURCE_DIR,
                       std::string("BUILD=") + LAYERLINT_BUILD_DIR, "sh", "-ec",
                       "exec 2>&1; PATH=$HOME/prefix/bin:$PATH\n" + line});
  return {result.exitCode, result.output};
}

void Machine::must(const std::string &line) const { EXPECT_THAT(sh(line), succeeds()) << line; }

bool Machine::has(const std::string &program) const {
  return sh("command -v " + program).exitCode == 0;
}

void Machine::copyExample(const std::string &name) const {
  must(R"(tar -C "$SOURCE/examples/)" + name +
       R"(" --exclude=build --exclude=.layerlint-cache -cf - . | tar -xmf -)");
}

void Machine::install() const {
  must(R"(cmake --install "$BUILD" --prefix ~/first && mv ~/first ~/prefix)");
}

std::string Machine::publish() const {
  project.write({{"../upstream/linter/CMakeLists.txt", R"(
add_executable(layerlint HandOver.cpp)
set_target_properties(layerlint PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
file(APPEND "$ENV{HOME}/builds" "built\n")
)"},
                 {"../upstream/linter/HandOver.cpp",
                  "#include <unistd.h>\n"
                  "int main(int, char **argv) { return execv(\"" LAYERLINT_BINARY "\", argv); }"}});
  must(R"(cd "$SOURCE"
          cp -R CMakeLists.txt .pre-commit-hooks.yaml cmake docs integrations rules ~/upstream
          cd ~/upstream
          printf '#!/bin/sh\ntest "$1" = setup\n' >dev && chmod +x dev
          git init -q && git add -A && git commit -qm release && git tag v)" LAYERLINT_VERSION);
  return "file://" + outside("upstream");
}

void Machine::breakRule() const { must(R"(echo '#include "app/settings.h"' >>storage/store.h)"); }

void Machine::mendRule() const {
  must(R"(cat "$SOURCE/examples/cmake/storage/store.h" >storage/store.h)");
}

} // namespace layerlint::test
