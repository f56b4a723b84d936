#include "tests/support/Project.h"

#include "support/Paths.h"
#include "workspace/Snapshot.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>

#include <fstream>

namespace layerlint::test {
namespace {

namespace fs = llvm::sys::fs;

std::string textOf(const llvm::json::Value &value) {
  if (const std::optional<StringRef> text = value.getAsString())
    return text->str();
  return value.getAsNull() ? "-" : llvm::formatv("{0}", value).str();
}

} // namespace

std::string programPath() {
  return llvm::sys::Process::GetEnv("LAYERLINT_TEST_PROGRAM").value_or(LAYERLINT_BINARY);
}

unsigned seedCount(unsigned usual) {
  llvm::to_integer(llvm::sys::Process::GetEnv("LAYERLINT_TEST_SEEDS").value_or(""), usual);
  return usual;
}

std::string includes(const Strings &headers) {
  std::string text;
  for (const std::string &header : headers)
    text += "#include " + (header.starts_with('<') ? header : '"' + header + '"') + "\n";
  return text;
}

Strings Checked::column(StringRef field) const {
  Strings values;
  if (const llvm::json::Object *report = json.getAsObject())
    for (const llvm::json::Value &finding : *report->getArray("findings"))
      values.push_back(textOf(*finding.getAsObject()->get(field)));
  return values;
}

Strings Checked::places() const {
  Strings all = column("file");
  const Strings lines = column("line"), targets = column("target");
  for (size_t i = 0; i < all.size(); ++i)
    all[i] += ":" + lines[i] + " " + targets[i];
  return all;
}

int64_t Checked::count(StringRef section, StringRef field) const {
  const llvm::json::Object *report = json.getAsObject();
  return report != nullptr ? report->getObject(section)->getInteger(field).value_or(-1) : -1;
}

Project::Project() {
  llvm::SmallString<128> folder;
  EXPECT_FALSE(fs::createUniqueDirectory("layerlint-test", folder));
  scratchFolder = Snapshot().realPath(folder);
  rootFolder = joinPath(scratchFolder, "a project");
  EXPECT_FALSE(fs::create_directory(rootFolder));
}

Project::~Project() { EXPECT_FALSE(fs::remove_directories(scratchFolder)); }

std::string Project::path(StringRef name) const { return tidyPath(joinPath(rootFolder, name)); }

void Project::write(const std::map<std::string, std::string> &files) const {
  for (const auto &[name, content] : files) {
    EXPECT_FALSE(fs::create_directories(folderOf(path(name))));
    EXPECT_TRUE(std::ofstream(path(name), std::ios::binary) << content) << name;
  }
}

std::string Project::read(StringRef name) const {
  std::string bytes;
  if (Error error = Snapshot().readInto(path(name), SIZE_MAX, bytes))
    ADD_FAILURE() << llvm::toString(std::move(error));
  return bytes;
}

bool Project::exists(StringRef name) const { return fs::exists(path(name)); }

void Project::remove(StringRef name) const { EXPECT_FALSE(fs::remove(path(name), false)); }

void Project::config(StringRef text) const {
  write({{".layerlint.yaml", ("version: 1\n" + text + "\n").str()}});
}

void Project::rule(StringRef body, StringRef top) const {
  config((top + "\nrules:\n  - {id: r, " + body + "}").str());
}

void Project::database(const std::vector<std::pair<std::string, std::string>> &entries) const {
  llvm::json::Array rows;
  for (const auto &[file, command] : entries)
    rows.push_back(
        llvm::json::Object{{"directory", rootFolder}, {"file", file}, {"command", command}});
  write({{"build/compile_commands.json", textOf(llvm::json::Value(std::move(rows)))}});
}

ProcessResult Project::execute(const Strings &command, StringRef folder) const {
  Strings words{"sh", "-c", R"(cd "$0" && exec "$@")", path(folder)};
  llvm::append_range(words, command);
  Strings environment =
      sys::environmentWithout({"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "NO_COLOR"});
  llvm::append_range(environment,
                     Strings{"GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_NAME=test",
                             "GIT_COMMITTER_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
                             "GIT_COMMITTER_EMAIL=test@example.com"});
  return llvm::cantFail(sys::runProcess(words, environment));
}

void Project::shell(StringRef line) const {
  const ProcessResult result = execute({"sh", "-c", line.str()});
  EXPECT_EQ(result.exitCode, 0) << line.str() << "\n" << result.output << result.errors;
}

void Project::commit() const { shell("git init -q && git add -A && git commit -qm change"); }

ProcessResult Project::run(const Strings &arguments, StringRef folder) const {
  Strings command{programPath()};
  llvm::append_range(command, arguments);
  return execute(command, folder);
}

Checked Project::check(const Strings &arguments, StringRef folder) const {
  Strings all{"check", "--format", "json"};
  llvm::append_range(all, arguments);
  const ProcessResult result = run(all, folder);
  Expected<llvm::json::Value> parsed = llvm::json::parse(result.output);
  if (parsed)
    return {result.exitCode, std::move(*parsed)};
  ADD_FAILURE() << llvm::toString(parsed.takeError()) << "\n" << result.errors;
  return {result.exitCode, nullptr};
}

std::string Project::refusal() const {
  const ProcessResult result = run({"check"});
  EXPECT_EQ(result.exitCode, 2) << result.output << result.errors;
  return result.errors;
}

} // namespace layerlint::test
