// JUnit XML: a suite for each rule, with a case for each finding, or one that passes.
#include "report/Explanation.h"
#include "report/Formats.h"
#include "support/Words.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint::report {
namespace {

std::string xmlEscaped(StringRef text) {
  std::string line = printable(text);
  // XML has no way to write U+FFFE and U+FFFF.
  for (const char *banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    for (size_t at = line.find(banned); at != std::string::npos; at = line.find(banned, at))
      line.replace(at, 3, "?");
  std::string out;
  llvm::raw_string_ostream stream(out);
  llvm::printHTMLEscaped(line, stream);
  return out;
}

std::string attribute(StringRef name, StringRef value) {
  return " " + name.str() + "=\"" + xmlEscaped(value) + "\"";
}

struct Counts {
  size_t tests = 0, failures = 0, errors = 0;

  std::string attributes() const {
    return attribute("tests", std::to_string(tests)) +
           attribute("failures", std::to_string(failures)) +
           attribute("errors", std::to_string(errors));
  }
};

enum class Result : uint8_t { Pass, Failure, Error };

struct TestCase {
  std::string name;
  std::string file;
  Result result = Result::Pass;
  std::string message;
  Strings output;
};

std::string renderCase(const TestCase &test, StringRef suite) {
  std::string out = "    <testcase" + attribute("classname", "layerlint." + suite.str()) +
                    attribute("name", test.name);
  if (!test.file.empty())
    out += attribute("file", test.file);
  if (test.output.empty())
    return out + "/>\n";
  const std::string text = llvm::join(llvm::map_to_vector(test.output, xmlEscaped), "\n");
  std::string tag = "system-out", attributes;
  if (test.result != Result::Pass) {
    tag = test.result == Result::Failure ? "failure" : "error";
    attributes = attribute("type", suite) + attribute("message", test.message);
  }
  return out + ">\n      <" + tag + attributes + ">" + text + "</" + tag + ">\n    </testcase>\n";
}

std::string renderSuite(StringRef name, ArrayRef<TestCase> tests, Counts &total) {
  Counts own;
  std::string body;
  for (const TestCase &test : tests) {
    for (Counts *counts : {&own, &total}) {
      ++counts->tests;
      counts->failures += test.result == Result::Failure ? 1 : 0;
      counts->errors += test.result == Result::Error ? 1 : 0;
    }
    body += renderCase(test, name);
  }
  return "  <testsuite" + attribute("name", name) + own.attributes() + ">\n" + body +
         "  </testsuite>\n";
}

std::vector<TestCase> casesOf(const RuleOutcome &rule, const Explainer &explainer, bool isStrict) {
  if (rule.findings.empty())
    return {{.name = rule.rule.description.empty() ? rule.rule.id : rule.rule.description}};
  std::vector<TestCase> tests;
  for (const Finding *finding : rule.findings) {
    const std::string place = explainer.pathStyle().at(finding->file, finding->line);
    Strings output{place + ": " + severityOf(*finding).str() + ": " + finding->message};
    llvm::append_range(output, explainer.details({finding}, rule.rule));
    tests.push_back({place + ": " + finding->message, explainer.pathStyle().of(finding->file),
                     finding->isWarning && !isStrict ? Result::Pass : Result::Failure,
                     finding->message, std::move(output)});
  }
  return tests;
}

std::vector<TestCase> casesOf(ArrayRef<Problem> problems, const PathStyle &paths) {
  std::vector<TestCase> tests;
  for (const Problem &problem : problems) {
    const std::string place =
        problem.file.empty() ? "" : paths.at(problem.file, problem.line) + ": ";
    Strings output{place + describeProblem(problem)};
    if (!problem.help.empty())
      output.push_back("help: " + problem.help);
    tests.push_back(
        {problem.cause, paths.of(problem.file), Result::Error, problem.cause, std::move(output)});
  }
  return tests;
}

} // namespace

std::string renderJunit(const Report &report) {
  const PathStyle paths(report.folders.root, report.folders.repository);
  const Explainer explainer(report.graph, paths, /*listsAll=*/false);
  const Outcome outcome(report);
  Counts total;
  std::string suites;
  for (const RuleOutcome &rule : outcome.rules)
    suites += renderSuite(rule.rule.id, casesOf(rule, explainer, report.isStrict), total);
  if (!report.coverage.isComplete())
    suites += renderSuite(IncompleteTag, casesOf(report.coverage.problems, paths), total);
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"layerlint\"" +
         total.attributes() + ">\n" + suites + "</testsuites>\n";
}

} // namespace layerlint::report
