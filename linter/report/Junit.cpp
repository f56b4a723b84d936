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

pugi::xml_node addOutput(pugi::xml_node test, const char *tag, const Strings &lines) {
  const pugi::xml_node output = test.append_child(tag);
  output.text() = llvm::join(llvm::map_to_vector(lines, validXmlText), "\n").c_str();
  return output;
}

/// Makes a test case fail. `tag` is "failure" or "error".
void addFailure(pugi::xml_node test, const char *tag, StringRef suite, StringRef message,
                const Strings &lines) {
  const pugi::xml_node failure = addOutput(test, tag, lines);
  setAttribute(failure, "type", suite);
  setAttribute(failure, "message", message);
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

struct TestCounts {
  size_t tests = 0, failures = 0, errors = 0;
};

/// Builds and prints one test case at a time, so that a large report is never held in memory.
class JunitWriter {
public:
  JunitWriter(llvm::raw_ostream &out, const Report &report)
      : out(out), report(report), paths(report.folders.root, report.folders.repository),
        formatter(report.graph, paths, /*listsAll=*/false) {}

  void run() {
    const RunSummary summary(report);
    const size_t problems = report.coverage.problems.size();
    TestCounts total{.tests = problems, .errors = problems};
    for (const RuleResult &result : summary.rules) {
      const TestCounts counts = countsOf(result);
      total.tests += counts.tests;
      total.failures += counts.failures;
    }
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    writeStartTag("testsuites", "layerlint", total, 0);
    for (const RuleResult &result : summary.rules)
      writeRuleSuite(result);
    if (!report.coverage.isComplete())
      writeProblemSuite(report.coverage.problems);
    out << "</testsuites>\n";
  }

private:
  static constexpr const char *Indent = "  ";

  TestCounts countsOf(const RuleResult &result) const {
    return {.tests = std::max<size_t>(result.findings.size(), 1),
            .failures = result.errors + (report.isStrict ? result.warnings : 0)};
  }

  /// pugixml prints only whole elements, so this opens up an empty one.
  void writeStartTag(const char *tag, StringRef name, TestCounts counts, unsigned depth) {
    pugi::xml_node node = startElement(tag);
    setAttribute(node, "name", name);
    node.append_attribute("tests") = counts.tests;
    node.append_attribute("failures") = counts.failures;
    node.append_attribute("errors") = counts.errors;
    std::string element;
    llvm::raw_string_ostream stream(element);
    print(stream, depth);
    out << StringRef(element).rsplit(" />").first << ">\n";
  }

  pugi::xml_node startElement(const char *tag) {
    document.reset();
    return document.append_child(tag);
  }

  void print(llvm::raw_ostream &stream, unsigned depth) const {
    XmlStreamAdapter adapter(stream);
    document.first_child().print(adapter, Indent, pugi::format_default, pugi::encoding_auto, depth);
  }

  pugi::xml_node startCase(StringRef suite, StringRef name, StringRef file) {
    const pugi::xml_node test = startElement("testcase");
    setAttribute(test, "classname", "layerlint." + suite.str());
    setAttribute(test, "name", name);
    if (!file.empty())
      setAttribute(test, "file", file);
    return test;
  }
  void finishCase() const { print(out, 2); }

  void writeRuleSuite(const RuleResult &result) {
    const RuleSummary &rule = result.rule;
    writeStartTag("testsuite", rule.id, countsOf(result), 1);
    if (result.findings.empty()) {
      startCase(rule.id, rule.description.empty() ? rule.id : rule.description, "");
      finishCase();
    }
    for (const Finding *finding : result.findings) {
      const std::string location = paths.formatLocation(finding->file, finding->line) + ": ";
      Strings lines{location + severityOf(*finding).str() + ": " + finding->message};
      llvm::append_range(lines, formatter.details(*finding, rule));
      const pugi::xml_node test =
          startCase(rule.id, location + finding->message, paths.format(finding->file));
      if (!finding->isWarning || report.isStrict)
        addFailure(test, "failure", rule.id, finding->message, lines);
      else
        addOutput(test, "system-out", lines);
      finishCase();
    }
    out << Indent << "</testsuite>\n";
  }

  void writeProblemSuite(ArrayRef<Problem> problems) {
    writeStartTag("testsuite", IncompleteTag, {.tests = problems.size(), .errors = problems.size()},
                  1);
    for (const Problem &problem : problems) {
      const std::string location =
          problem.file.empty() ? "" : paths.formatLocation(problem.file, problem.line) + ": ";
      Strings lines{location + describeProblem(problem)};
      if (!problem.help.empty())
        lines.push_back("help: " + problem.help);
      addFailure(startCase(IncompleteTag, problem.cause, paths.format(problem.file)), "error",
                 IncompleteTag, problem.cause, lines);
      finishCase();
    }
    out << Indent << "</testsuite>\n";
  }

  llvm::raw_ostream &out;
  const Report &report;
  const PathFormatter paths;
  const FindingFormatter formatter;
  /// Holds the one element that is being built.
  pugi::xml_document document;
};

} // namespace

void writeJunit(llvm::raw_ostream &out, const Report &report) { JunitWriter(out, report).run(); }

} // namespace layerlint::report
