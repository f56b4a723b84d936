// All that the program knows of the baselines that earlier releases wrote, but for their syntax.
#include "baseline/ProjectBaseline.h"
#include "checks/Partition.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

/// Format 1 named a part by its captured values in the order of the captures' names, and gave a
/// pair of parts no example.
void convertPartNames(Baseline &baseline, const Config &config, const IncludeGraph &graph) {
  for (const Rule &rule : config.rules) {
    auto isOld = [&](const auto &item) {
      return item.first.rule == rule.id && item.first.isPairOfParts() &&
             item.second.exampleFile.empty();
    };
    const auto *options = std::get_if<AcyclicOptions>(&rule.options);
    if (options == nullptr || llvm::none_of(baseline, isOld))
      continue;
    SelectorIndex selectors(graph);
    ErrorList errors;
    const Partition parts =
        Partition::ofMembers({graph, config, rule, selectors, errors}, options->members);
    llvm::StringMap<std::string> names;
    for (const Partition::Part &part : parts.parts())
      names[storedName(llvm::join(llvm::make_second_range(part.binding), "/"))] =
          storedName(part.shortName);
    Baseline converted;
    for (const auto &[oldKey, entry] : llvm::make_filter_range(baseline, isOld)) {
      FindingKey key = oldKey;
      for (std::string *name : {&key.from, &key.to})
        *name = names.contains(*name) ? names[*name] : *name;
      converted[key] = entry;
    }
    std::erase_if(baseline, isOld);
    baseline = unite(std::move(baseline), converted);
  }
}

/// The first release named a header that was not found `<spelling>`, and made no guess at its path.
void convertMissingTargets(Baseline &baseline, const IncludeGraph &graph,
                           ArrayRef<Finding> findings) {
  NameSetCache sets;
  for (const Finding &finding : findings) {
    const EdgeId last = finding.chain.empty() ? finding.edge : finding.chain.back();
    if (last == NoId || !graph.edge(last).isMissing)
      continue;
    const FindingKey key = keyOf(finding).withoutDetails();
    const auto old = baseline.find(
        {key.rule, key.file, "<" + storedName(tidyPath(graph.edge(last).spelling)) + ">"});
    if (old != baseline.end() && old->second.isLoose) {
      const auto entry = baseline.extract(old);
      baseline[key].add(entry.mapped(), sets);
    }
  }
}

/// The second release named a generated or copied header by the place that a line found it in, as
/// `@build/gen/db/row.pb.h`. That holds whether or not this tree has been built.
void convertBuildTargets(Baseline &baseline, const IncludeGraph &graph,
                         ArrayRef<Finding> findings) {
  NameSetCache sets;
  for (const Finding &finding : findings) {
    if (edgesOf(finding).empty() || !finding.target || finding.target->starts_with(BuildPrefix))
      continue;
    const Edge &last = graph.edge(edgesOf(finding).back());
    const FindingKey key = keyOf(finding).withoutDetails();
    FindingKey old = key;
    old.target = BuildPrefix;
    if (last.isMissing) {
      for (auto entry = baseline.lower_bound(old);
           entry != baseline.end() && entry->first.rule == key.rule &&
           entry->first.file == key.file && entry->first.target.starts_with(BuildPrefix);
           ++entry)
        if (endsWithPath(entry->first.target, storedName(tidySpelling(last.spelling))))
          old = entry->first;
    } else if (!last.otherName.empty()) {
      old.target = storedName(last.isToCopy ? last.otherName : graph.file(last.to).name);
    }
    if (const auto entry = baseline.find(old); entry != baseline.end() && entry->second.isLoose)
      baseline[key].add(baseline.extract(entry).mapped(), sets);
  }
}

} // namespace

Baseline convertOldEntries(const BaselineFile &file, const Config &config,
                           const Analysis &analysis) {
  Baseline entries = file.entries;
  if (file.version != BaselineVersion) {
    // These formats lack the details of a key and the indirect sources. Format 1 also lacks
    // severities and the cut of a cycle. `--prune` takes them from the findings.
    for (FindingExtent &entry : llvm::make_second_range(entries))
      entry.isLoose = true;
    convertPartNames(entries, config, analysis.scan.graph);
  }
  convertMissingTargets(entries, analysis.scan.graph, analysis.results.findings);
  convertBuildTargets(entries, analysis.scan.graph, analysis.results.findings);
  return entries;
}

} // namespace layerlint
