// One function for each output format of `check`. `writeReport` chooses between them.
#pragma once

#include "report/JsonWriter.h"
#include "report/Report.h"

namespace layerlint::report {

void writeText(llvm::raw_ostream &out, const Report &report, bool useColour);
void writeJson(llvm::raw_ostream &out, const Report &report);
void writeSarif(llvm::raw_ostream &out, const Report &report);
void writeJunit(llvm::raw_ostream &out, const Report &report);
void writeGithub(llvm::raw_ostream &out, const Report &report);
void writeGitlab(llvm::raw_ostream &out, const Report &report);
void writeHtml(llvm::raw_ostream &out, const Report &report);

void writeProblems(JsonWriter &json, StringRef key, ArrayRef<Problem> problems);

/// Writes the attribute `key` with the findings as the JSON report has them.
void writeFindings(JsonWriter &json, StringRef key, const IncludeGraph &graph,
                   ArrayRef<Finding> findings);

/// Writes the attributes that a finding has in the JSON report.
void writeFindingFields(JsonWriter &json, const IncludeGraph &graph, const Finding &finding);

} // namespace layerlint::report
