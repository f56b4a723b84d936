#include "report/Report.h"

#include "report/Formats.h"

namespace layerlint {

void writeReport(llvm::raw_ostream &out, const Report &report, ReportFormat format,
                 bool useColour) {
  switch (format) {
  case ReportFormat::Text:
    return report::writeText(out, report, useColour);
  case ReportFormat::Json:
    return report::writeJson(out, report);
  case ReportFormat::Sarif:
    return report::writeSarif(out, report);
  case ReportFormat::Junit:
    return report::writeJunit(out, report);
  case ReportFormat::Github:
    return report::writeGithub(out, report);
  case ReportFormat::Gitlab:
    return report::writeGitlab(out, report);
  case ReportFormat::Html:
    return report::writeHtml(out, report);
  }
  llvm_unreachable("every format has a case");
}

std::string renderReport(const Report &report, ReportFormat format, bool useColour) {
  std::string text;
  llvm::raw_string_ostream out(text);
  writeReport(out, report, format, useColour);
  return text;
}

} // namespace layerlint
