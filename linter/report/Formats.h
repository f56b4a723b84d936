// One function for each format of `check`. Report.cpp chooses between them.
#pragma once

#include "report/Report.h"

namespace layerlint::report {

std::string renderText(const Report &report, bool useColour);
std::string renderJson(const Report &report);
std::string renderSarif(const Report &report);
std::string renderJunit(const Report &report);
std::string renderGithub(const Report &report);
std::string renderGitlab(const Report &report);
std::string renderHtml(const Report &report);

} // namespace layerlint::report
