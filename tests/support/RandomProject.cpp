#include "tests/support/RandomProject.h"

namespace layerlint::test {
namespace {

const Strings Folders{"ui", "mid", "db"};
const Strings HeaderNames{"a.h", "b.h", "c.h"};

} // namespace

RandomProject::RandomProject(unsigned seed) : random(seed) {
  write({{".gitignore", "build/\n"}, {"db/keep.h", ""}, {"mid/keep.h", ""}});
  for (const std::string &name : HeaderNames)
    write({{"mid/" + name, "#pragma once\n"}});
  for (const char *name : {"ui/one.cpp", "ui/two.cpp", "ui/unbuilt.cpp"})
    write({{name, newText()}});
  writeMacros();
  writeFlags();
  writeConfig();
  writeDiagram();
  run({"baseline"});
  commit();
}

std::string RandomProject::anyFile() {
  const std::string folder = pickFrom(Folders);
  return folder + "/" + pickFrom({"a.h", "b.h", "c.h", "one.cpp", "two.cpp"});
}

std::string RandomProject::newText() {
  const bool hasIfndef = pick(3) == 0;
  const std::string macro = pickFrom({"DB_A_H", "MID_B_H", "UI_C_H"});
  std::string text =
      hasIfndef ? "#ifndef " + macro + "\n#define " + macro + "\n" : "#pragma once\n";
  text += includes({"macros.h"});
  for (size_t lines = 1 + pick(3); lines > 0; --lines) {
    if (pick(2) == 0)
      text += includes({"<" + pickFrom(HeaderNames) + ">"});
    else
      text += "#if " + pickFrom({"X", "Y", "FLAG"}) + "\n" + includes({"db/keep.h"}) + "#endif\n";
  }
  return hasIfndef ? text + "#endif\n" : text;
}

std::string RandomProject::writeMacros() {
  std::string text;
  for (const char *name : {"X", "Y"})
    text += std::string("#define ") + name + (pick(3) == 0 ? " 1\n" : " 0\n");
  write({{"macros.h", text}});
  return "macros: " + text;
}

/// As in a real project, git tracks the build file but not the database that is made from it.
std::string RandomProject::writeFlags() {
  std::string flags = pickFrom({"-I. -Idb -Imid", "-I. -Imid -Idb", "-I. -Iui -Idb -Imid"});
  flags += pickFrom({"", "", " -DFLAG"});
  write({{"CMakeLists.txt", flags}});
  configure();
  return "flags: " + flags;
}

void RandomProject::configure() const {
  const std::string start = "cc -x c++ " + read("CMakeLists.txt") + " -c ";
  database({{"ui/one.cpp", start + "ui/one.cpp"}, {"ui/two.cpp", start + "ui/two.cpp"}});
}

std::string RandomProject::writeConfig() {
  std::string text = "build: build\nallow_missing: ['*.h']\ninactive: ignore\n"
                     "groups: {ui: ui/, mid: mid/, db: db/}\nrules:\n"
                     "  - {id: r, forbid: {from: ui/, to: db/}";
  text += pickFrom({"}\n", ", transitive: true}\n"});
  text += pickFrom({"", "  - {id: cycles, acyclic: '**'}\n", "  - {id: parts, acyclic: '{p}/**'}\n",
                    "  - {id: size, limit: {files: ui/, includes: 3}, transitive: true}\n",
                    "  - {id: drawing, drift: {diagram: layers.mmd}}\n"});
  text += pickFrom(
      {"", "  - {id: guards, guard: {}}\n  - {id: once, unique: '**'}\n",
       "  - {id: guards, guard: {files: '{**p}.h', style: ifndef, name: '{p}_H', endif: ''}}\n",
       "  - {id: spelling, spelling: {form: quotes-if-beside}}\n  - {id: once, unique: ui/}\n",
       "  - {id: first, require: {from: ui/, to: db/keep.h, first: true, after: ./macros.h}}\n"});
  config(text);
  return "config: " + text;
}

std::string RandomProject::writeDiagram() {
  const std::string text = "flowchart TD\nui --> mid\n" + pickFrom({"db\n", "ui --> db\n"});
  write({{"layers.mmd", text}});
  return "diagram: " + text;
}

std::string RandomProject::changeCodeOrSettings() {
  const std::string file = anyFile(), other = anyFile();
  std::string command;
  switch (pick(15)) {
  case 0:
    return writeFlags();
  case 1:
    return writeConfig();
  case 2:
  case 3:
  case 4:
    return writeMacros();
  case 5:
    command = "rm -f " + file;
    break;
  case 6:
    command = "[ ! -f " + file + " ] || [ -f " + other + " ] || mv " + file + " " + other;
    break;
  case 7:
    command = "if [ -d ui/new ]; then rm -r ui/new; else cp -r mid ui/new; fi";
    break;
  case 8:
  case 9:
    command = "echo '#pragma once' > db/" + pickFrom(HeaderNames);
    break;
  case 10:
  case 11:
  case 12: // Edits to code and comments, which move lines.
    command = "sed -i '" +
              pickFrom({"1i// moved", "$aint code;", "s/^#include/ &/", "/moved/d", "3iint early;",
                        "$s|#endif$|& // end|"}) +
              "' ui/*.* mid/*.* || true";
    break;
  default:
    write({{file, newText()}});
    return file + ": " + read(file);
  }
  shell(command);
  return command;
}

std::string RandomProject::changeAnything() {
  std::string command;
  switch (pick(10)) {
  case 0:
    return writeDiagram();
  case 1:
    run({"baseline", "--no-cache"});
    return "a new baseline";
  case 2:
    command = pickFrom({"rm -f .layerlint-baseline.yaml", "echo unbuilt.cpp > ui/.gitignore",
                        "git rm -qf --cached --ignore-unmatch ui/unbuilt.cpp", "git add -A",
                        "echo new/ > .git/info/exclude", "rm -f ui/.gitignore .git/info/exclude"});
    break;
  case 3: // An edit that keeps the file's size, inode and modification time.
    command = "cp -p macros.h build/old && tr 01 10 < build/old 1<> macros.h && "
              "touch -r build/old macros.h";
    break;
  default:
    return changeCodeOrSettings();
  }
  shell(command);
  return command;
}

void RandomProject::revert() {
  shell("git reset -q --hard && git clean -qfd");
  configure();
}

} // namespace layerlint::test
