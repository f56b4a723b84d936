#include "tests/fix/Program.h"

namespace layerlint::test {

Program::Program(Files givenFiles, ProgramOptions givenOptions)
    : files(std::move(givenFiles)), options(std::move(givenOptions)) {
  write(files);
  std::vector<std::pair<std::string, std::string>> commands;
  for (const auto &[name, text] : files) {
    const bool isC = name.ends_with(".c");
    if ((isC || name.ends_with(".cpp")) && !StringRef(name).contains("unbuilt")) {
      sources.push_back(name);
      commands.emplace_back(name, (isC ? "gcc" : "g++ -std=c++20") +
                                      (" -I. " + options.flags + " -c '" + name + "'"));
    }
  }
  database(commands);
  rule(std::string("forbid: {from: low/, to: high/}, transitive: ") +
           (options.isTransitive ? "true" : "false"),
       "build: build\n" + options.config);
}

std::string Program::output(const std::string &flags) const {
  std::string script = sources.front().ends_with(".c") ? "gcc" : "g++ -std=c++20";
  script += " -w -I. " + flags;
  for (const std::string &source : sources)
    script += " '" + source + "'";
  const ProcessResult result = execute({"sh", "-c", script + " -o build/program && build/program"});
  return result.output + result.errors;
}

Checked Program::explain(const Strings &arguments) const {
  Strings words{"explain", "--format", "json"};
  llvm::append_range(words, arguments);
  const ProcessResult result = run(words);
  EXPECT_EQ(result.exitCode, 0) << result.errors;
  return {result.exitCode, llvm::expectedToStdOptional(llvm::json::parse(result.output))
                               .value_or(llvm::json::Object{{"findings", llvm::json::Array()}})};
}

Strings Program::verdicts(const Strings &arguments) const {
  const Checked explained = explain(arguments);
  Strings lines = explained.column("verdict");
  for (auto [line, finding] : llvm::zip(lines, *explained.json.getAsObject()->getArray("findings")))
    for (const llvm::json::Value &symbol : *finding.getAsObject()->getArray("symbols"))
      line += " " + symbol.getAsObject()->getString("name")->str();
  return lines;
}

ProcessResult Program::fix(const Strings &arguments) const {
  Strings words{"fix"};
  llvm::append_range(words, arguments);
  ProcessResult result = run(words);
  EXPECT_EQ(result.exitCode, 0) << result.errors;
  return result;
}

Strings Program::changedFiles() const {
  Strings names;
  for (const auto &[name, text] : files)
    if (read(name) != text)
      names.push_back(name);
  return names;
}

std::string printing(const Strings &headers, StringRef expression, StringRef before) {
  return (includes(headers) + before + "\nint main() { __builtin_printf(\"%d\", (int)(" +
          expression + ")); }\n")
      .str();
}

std::string header(const Strings &headers, StringRef code) {
  return ("#pragma once\n" + includes(headers) + code + "\n").str();
}

} // namespace layerlint::test
