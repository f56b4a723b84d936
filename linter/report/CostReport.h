// The output of `cost`, and the part of the HTML report that shows it.
#pragma once

#include "cost/Growth.h"
#include "report/JsonWriter.h"
#include "report/Report.h"

namespace layerlint {

struct CostReport {
  const ReadGraph &reads;
  Cost cost;
  /// The real paths of the files and folders whose lines are wanted. Empty for all project files.
  Strings paths;
  std::optional<Growth> growth;
};

/// `isVerbose` lists more rows than fit on a screen.
std::string renderCostText(const CostReport &report, const Folders &folders, bool isVerbose,
                           bool useColour);
std::string renderCostJson(const CostReport &report, ArrayRef<Problem> problems);

namespace report {

/// The fields of the type `Cost` in page/common.js.
void writeCostForPage(JsonWriter &json, const CostReport &report);

} // namespace report
} // namespace layerlint
