// The editor has to show what `check` reports once every buffer is saved.

#include "tests/lsp/Editor.h"
#include "tests/support/RandomProject.h"

#include <llvm/Support/FormatVariadic.h>

#include <set>

namespace layerlint::test {
namespace {

/// "file:line rule message" of each diagnostic.
std::set<std::string> shownIn(Editor &editor) {
  std::set<std::string> lines;
  for (const auto &[name, list] : editor.diagnostics()) {
    for (const json::Value &diagnostic : list) {
      const int64_t line = *at(diagnostic, {"range", "start", "line"}).getAsInteger() + 1;
      lines.insert(llvm::formatv("{0}:{1} {2} {3}", name, line,
                                 diagnostic.getAsObject()->getString("code").value_or("-"),
                                 at(diagnostic, {"message"}).getAsString()->split('\n').first));
    }
  }
  return lines;
}

/// The same for `check`, on a copy of the project with the buffers saved in it.
std::set<std::string> reportedAfterSaving(const Project &project, const Editor &editor) {
  const Project copy;
  copy.shell("cp -a '" + project.root() + "/.' . && rm -rf .layerlint-cache && grep -rlF '" +
             project.root() + "' --include='*.json' . | xargs -r sed -i 's|" + project.root() +
             "|" + copy.root() + "|g'");
  copy.write(editor.buffers());
  const Checked checked = copy.check({"--no-cache"});
  std::set<std::string> lines;
  for (const auto [file, line, rule, message] :
       llvm::zip_equal(checked.column("file"), checked.column("line"), checked.column("rule"),
                       checked.column("message")))
    lines.insert(file + ":" + line + " " + rule + " " + message);
  return lines;
}

class DiagnosticsProperty : public testing::TestWithParam<unsigned> {};

TEST_P(DiagnosticsProperty, AreWhatCheckReportsOnceTheBuffersAreSaved) {
  RandomProject project(GetParam());
  Editor editor(project);
  size_t findings = 0;
  for (size_t step = 0; step < 20; ++step) {
    const std::string file = project.anyFile();
    std::string action = file;
    switch (project.pick(6)) {
    case 0:
      editor.close(file);
      break;
    case 1:
      action = project.changeCodeOrSettings();
      editor.notify("textDocument/didSave",
                    json::Object{{"textDocument", editor.documentOf(file)}});
      break;
    case 2:
      if (!editor.buffers().empty())
        editor.edit(editor.buffers().begin()->first, "\n" + editor.buffers().begin()->second);
      break;
    default:
      editor.edit(file, project.newText());
    }
    SCOPED_TRACE(std::to_string(step) + ": " + action);
    const std::set<std::string> reported = reportedAfterSaving(project, editor);
    std::set<std::string> shown = shownIn(editor);
    // An open file also repeats a finding elsewhere on the line that leads to it.
    std::erase_if(shown, [&](const std::string &line) {
      return !reported.contains(line) &&
             editor.buffers().contains(line.substr(0, line.find(':'))) &&
             llvm::any_of(reported, [&](StringRef other) {
               return other.split(' ').second == StringRef(line).split(' ').second;
             });
    });
    ASSERT_EQ(shown, reported);
    findings += reported.size();
  }
  EXPECT_GT(findings, 0U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, DiagnosticsProperty, testing::Range(0U, seedCount(3)));

} // namespace
} // namespace layerlint::test
