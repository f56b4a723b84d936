#include "report/CycleText.h"

#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint::report {
namespace {

using CyclePair = CycleSummary::Pair;

/// Words each pair. Unless `listsAll` is set, a long list ends with a count of the rest.
Strings wordPairs(ArrayRef<CyclePair> pairs, bool listsAll,
                  llvm::function_ref<std::string(const CyclePair &)> word) {
  constexpr size_t MaxPairsListed = 12;
  const bool isShortened = !listsAll && pairs.size() > MaxPairsListed + 1;
  Strings lines;
  for (const CyclePair &pair : isShortened ? pairs.take_front(MaxPairsListed) : pairs)
    lines.push_back(word(pair));
  if (isShortened)
    lines.push_back("and " + counted(pairs.size() - MaxPairsListed, "more pair") +
                    "; --verbose lists all");
  return lines;
}

bool isPairInCut(const CyclePair &pair) { return pair.isInCut; }

} // namespace

std::string describeCut(const CycleSummary &summary) {
  return "removing " + counted(summary.cutLineCount, "line") + " of " +
         std::to_string(summary.lineCount) + " breaks every cycle among these " +
         counted(summary.memberCount, summary.isBetweenParts ? "part" : "file") +
         (summary.isExact ? " (the exact minimum)" : " (by a heuristic; fewer may do)");
}

std::string describeLineCounts(const CyclePair &pair) {
  return counted(pair.lines.size(), "line") +
         (pair.reverseLines == 0
              ? ""
              : ", against " + std::to_string(pair.reverseLines) + " the other way");
}

Strings cutLines(const CycleSummary &summary, const FindingFormatter &formatter, bool listsAll) {
  constexpr size_t MaxLocationsListed = 2;
  Strings lines = wordPairs(
      ArrayRef(summary.pairs).take_while(isPairInCut), listsAll, [&](const CyclePair &pair) {
        Strings locations;
        for (const EdgeId edge : pair.lines)
          locations.push_back(formatter.locationOf(edge));
        const std::string where = listed(locations, listsAll ? SIZE_MAX : MaxLocationsListed);
        if (!summary.isBetweenParts)
          return where + " -> " + formatter.pathFormatter().format(pair.to);
        return pair.from + " -> " + pair.to + ": " + describeLineCounts(pair) + " (" + where + ")";
      });
  lines.insert(lines.begin(), describeCut(summary));
  return lines;
}

Strings uncutPairLines(const CycleSummary &summary, bool listsAll) {
  if (!summary.isBetweenParts)
    return {};
  return wordPairs(
      ArrayRef(summary.pairs).drop_while(isPairInCut), listsAll, [](const CyclePair &pair) {
        return pair.from + " -> " + pair.to + ": " + counted(pair.lines.size(), "line");
      });
}

} // namespace layerlint::report
