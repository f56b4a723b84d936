#include "report/Report.h"

#include "report/Formats.h"

namespace layerlint {

std::string renderReport(const Report &report, ReportFormat format, bool useColour) {
  switch (format) {
  case ReportFormat::Text:
    return report::renderText(report, useColour);
  case ReportFormat::Json:
    return report::renderJson(report);
  case ReportFormat::Sarif:
    return report::renderSarif(report);
  case ReportFormat::Junit:
    return report::renderJunit(report);
  case ReportFormat::Github:
    return report::renderGithub(report);
  case ReportFormat::Gitlab:
    return report::renderGitlab(report);
  case ReportFormat::Html:
    return report::renderHtml(report);
  }
  llvm_unreachable("every format has a case");
}

} // namespace layerlint
