#include "tests/fuzz/Targets.h"

#include "config/Selector.h"
#include "drift/read/Doxyfile.h"
#include "drift/read/formats/MapText.h"
#include "drift/read/formats/Mermaid.h"
#include "drift/read/formats/PageName.h"
#include "findings/Waivers.h"
#include "support/Encoding.h"
#include "support/Words.h"

#include <llvm/Support/JSON.h>

#include <array>

namespace layerlint::test {
namespace {

void promise(bool holds, const char *what) {
  if (!holds)
    llvm::report_fatal_error(Twine("broken promise: ") + what);
}

bool refused(Error error) {
  promise(!causeOf(std::move(error)).empty(), "an error has a cause");
  return false;
}

/// A pattern, then on the next line a path to match.
bool fuzzSelector(StringRef bytes) {
  const auto [written, rest] = bytes.split('\n');
  const StringRef path = rest.take_front(256);
  Expected<Pattern> pattern = parsePattern({written.str(), {}});
  if (!pattern)
    return refused(pattern.takeError());
  const Glob &glob = pattern->glob;
  bool isFound = false;
  glob.forEachMatch(path, [&](ArrayRef<StringRef> values) {
    isFound = true;
    promise(values.size() == glob.captures().size(), "each capture has a value");
  });
  promise(isFound == glob.matches(path), "both ways to match agree");
  promise(!isFound || path.starts_with(glob.literalPrefix()), "a match starts with the prefix");
  return true;
}

bool fuzzDoxyfile(StringRef bytes) {
  // Without a slash, @INCLUDE cannot leave this folder, which is not on the disk.
  constexpr StringRef Root = "/layerlint-fuzz/project";
  std::string text = bytes.str();
  std::ranges::replace(text, '/', '_');
  const std::string path = (Root + "/Doxyfile").str();
  Snapshot snapshot;
  snapshot.setFile(path, std::move(text));
  snapshot.setFile((Root + "/base").str(), "INPUT += $(LIST)\n");
  Expected<Doxyfile> doxyfile = Doxyfile::read(snapshot, path, Root, [](StringRef name) {
    return name == "LIST" ? std::optional<std::string>("a $(LIST)") : std::nullopt;
  });
  if (!doxyfile)
    return refused(doxyfile.takeError());
  promise(!llvm::is_contained(doxyfile->list("INPUT"), ""), "no entry is empty");
  promise(!doxyfile->locationOf("INPUT").path.empty(), "a setting has a place");
  return true;
}

bool fuzzMapsIn(StringRef path, StringRef bytes) {
  const std::string text = decodeText(bytes.str());
  Expected<std::vector<IncludeMap>> maps = readMaps({path, text});
  if (!maps)
    return refused(maps.takeError());
  for (const IncludeMap &map : *maps) {
    promise(!map.nodes.empty(), "a map has a subject");
    promise(std::ranges::is_sorted(map.arrows), "arrows are sorted");
    for (const Arrow arrow : map.arrows)
      promise(std::max(arrow.from, arrow.to) < map.nodes.size(), "an arrow joins two nodes");
    for (const MapNode &node : map.nodes)
      promise(llvm::json::isUTF8(printable(decodePageName(node.page))),
              "a page's name prints as UTF-8");
  }
  return !maps->empty();
}

bool fuzzDot(StringRef bytes) { return fuzzMapsIn("/a_8h__incl.dot", bytes); }
bool fuzzMap(StringRef bytes) { return fuzzMapsIn("/saved.txt", bytes); }

bool fuzzMermaid(StringRef bytes) {
  const std::string text = decodeText(bytes.str());
  Expected<std::vector<Flowchart>> charts = readFlowcharts("/parts.md", text);
  if (!charts)
    return refused(charts.takeError());
  const unsigned lines = lineAt(text, text.size());
  for (const Flowchart &chart : *charts) {
    for (const ChartArrow &arrow : chart.arrows) {
      promise(std::max(arrow.from, arrow.to) < chart.nodes.size(), "an arrow joins two nodes");
      promise(arrow.line >= 1 && arrow.line <= lines, "an arrow lies on a line");
    }
  }
  return true;
}

bool fuzzWaiver(StringRef bytes) {
  // The scan passes on comments from their mark on, made printable.
  const std::optional<Waiver> waiver = parseWaiver(printable(("layerlint:" + bytes).str()));
  if (!waiver || !waiver->error.empty())
    return false;
  promise(!waiver->ruleIds.empty() && !llvm::is_contained(waiver->ruleIds, ""),
          "a waiver names a rule");
  return true;
}

} // namespace

ArrayRef<FuzzTarget> fuzzTargets() {
  static constexpr std::array<FuzzTarget, 6> Targets{{{"selector", fuzzSelector},
                                                      {"doxyfile", fuzzDoxyfile},
                                                      {"dot", fuzzDot},
                                                      {"map", fuzzMap},
                                                      {"mermaid", fuzzMermaid},
                                                      {"waiver", fuzzWaiver}}};
  return Targets;
}

} // namespace layerlint::test
