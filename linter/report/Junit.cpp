// Writes JUnit XML. Each rule is a test suite, and each finding is a test case. A rule without
// findings has one test case, which passes.
#include "report/FindingFormatter.h"
#include "report/Formats.h"
#include "support/Words.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <pugixml.hpp>

namespace layerlint::report {
namespace {

/// Replaces the characters that XML cannot hold even when escaped. pugixml would write them anyway.
std::string validXmlText(StringRef text) {
  std::string line = printable(text);
  for (const StringRef nonCharacter : {"\uFFFE", "\uFFFF"})
    line = llvm::join(llvm::split(line, nonCharacter), "?");
  return line;
}

void setAttribute(pugi::xml_node node, const char *name, StringRef value) {
  node.append_attribute(name) = validXmlText(value).c_str();
}

/// Adds the `tests`, `failures` and `errors` attributes, by counting the elements below `node`.
void setCounts(pugi::xml_node node) {
  node.append_attribute("tests") = node.select_nodes(".//testcase").size();
  node.append_attribute("failures") = node.select_nodes(".//failure").size();
  node.append_attribute("errors") = node.select_nodes(".//error").size();
}

pugi::xml_node addSuite(pugi::xml_node suites, StringRef name) {
  const pugi::xml_node suite = suites.append_child("testsuite");
  setAttribute(suite, "name", name);
  return suite;
}

pugi::xml_node addCase(pugi::xml_node suite, StringRef name, StringRef file) {
  const pugi::xml_node test = suite.append_child("testcase");
  setAttribute(test, "classname", std::string("layerlint.") + suite.attribute("name").value());
  setAttribute(test, "name", name);
  if (!file.empty())
    setAttribute(test, "file", file);
  return test;
}

pugi::xml_node addOutput(pugi::xml_node test, const char *tag, const Strings &lines) {
  const pugi::xml_node output = test.append_child(tag);
  output.text() = llvm::join(llvm::map_to_vector(lines, validXmlText), "\n").c_str();
  return output;
}

/// Makes a test case fail. `tag` is "failure" or "error".
void addFailure(pugi::xml_node test, const char *tag, StringRef message, const Strings &lines) {
  const pugi::xml_node failure = addOutput(test, tag, lines);
  setAttribute(failure, "type", test.parent().attribute("name").value());
  setAttribute(failure, "message", message);
}

void addRuleSuite(pugi::xml_node suites, const RuleResult &result,
                  const FindingFormatter &formatter, bool isStrict) {
  const RuleSummary &rule = result.rule;
  const PathFormatter &paths = formatter.pathFormatter();
  const pugi::xml_node suite = addSuite(suites, rule.id);
  if (result.findings.empty())
    addCase(suite, rule.description.empty() ? rule.id : rule.description, "");
  for (const Finding *finding : result.findings) {
    const std::string location = paths.formatLocation(finding->file, finding->line) + ": ";
    Strings lines{location + severityOf(*finding).str() + ": " + finding->message};
    llvm::append_range(lines, formatter.details(*finding, rule));
    const pugi::xml_node test =
        addCase(suite, location + finding->message, paths.format(finding->file));
    if (finding->isWarning && !isStrict)
      addOutput(test, "system-out", lines);
    else
      addFailure(test, "failure", finding->message, lines);
  }
  setCounts(suite);
}

void addProblemSuite(pugi::xml_node suites, ArrayRef<Problem> problems,
                     const PathFormatter &paths) {
  const pugi::xml_node suite = addSuite(suites, IncompleteTag);
  for (const Problem &problem : problems) {
    const std::string location =
        problem.file.empty() ? "" : paths.formatLocation(problem.file, problem.line) + ": ";
    Strings lines{location + describeProblem(problem)};
    if (!problem.help.empty())
      lines.push_back("help: " + problem.help);
    addFailure(addCase(suite, problem.cause, paths.format(problem.file)), "error", problem.cause,
               lines);
  }
  setCounts(suite);
}

/// Lets pugixml print to an LLVM stream.
class XmlStreamAdapter : public pugi::xml_writer {
public:
  explicit XmlStreamAdapter(llvm::raw_ostream &out) : out(out) {}

  void write(const void *data, size_t size) override {
    out.write(static_cast<const char *>(data), size);
  }

private:
  llvm::raw_ostream &out;
};

} // namespace

void writeJunit(llvm::raw_ostream &out, const Report &report) {
  const PathFormatter paths(report.folders.root, report.folders.repository);
  const FindingFormatter formatter(report.graph, paths, /*listsAll=*/false);
  const RunSummary summary(report);

  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  setAttribute(declaration, "version", "1.0");
  setAttribute(declaration, "encoding", "UTF-8");
  const pugi::xml_node suites = document.append_child("testsuites");
  setAttribute(suites, "name", "layerlint");
  for (const RuleResult &result : summary.rules)
    addRuleSuite(suites, result, formatter, report.isStrict);
  if (!report.coverage.isComplete())
    addProblemSuite(suites, report.coverage.problems, paths);
  setCounts(suites);

  XmlStreamAdapter adapter(out);
  document.save(adapter, "  ");
}

} // namespace layerlint::report
