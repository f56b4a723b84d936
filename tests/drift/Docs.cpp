#include "tests/drift/Docs.h"

#include <llvm/Support/FormatVariadic.h>

namespace layerlint::test {
namespace {

std::string areaTag(StringRef shape, StringRef id, StringRef page) {
  return llvm::formatv("<area shape=\"{0}\" id=\"{1}\" {2}title=\" \" coords=\"1,2,3,4\"/>\n",
                       shape, id, page.empty() ? "" : ("href=\"$" + page + ".html\" ").str());
}

std::string mapOf(StringRef subject, StringRef areas) {
  return llvm::formatv("<map id=\"{0}\" name=\"{0}\">\n{1}</map>\n", subject, areas);
}

} // namespace

void DocumentedProject::runDoxygen(StringRef settings, StringRef folder) const {
  const std::string doxyfile = (folder + "/Doxyfile").str();
  write({{doxyfile, ("OUTPUT_DIRECTORY = " + folder +
                     "\nRECURSIVE = YES\nEXTRACT_ALL = YES\nHAVE_DOT = YES\nDIRECTORY_GRAPH = NO\n"
                     "GENERATE_LEGEND = NO\nGENERATE_LATEX = NO\nSEARCHENGINE = NO\nQUIET = YES\n"
                     "DOT_MULTI_TARGETS = YES\n" +
                     settings + "\n")
                        .str()}});
  shell("doxygen " + doxyfile);
}

void DocumentedProject::edit(StringRef name, StringRef old, StringRef replacement) const {
  std::string text = read(name);
  const size_t at = text.find(old);
  ASSERT_NE(at, std::string::npos) << name.str() << " has no " << old.str();
  write({{name.str(), text.replace(at, old.size(), replacement)}});
}

Checked DocumentedProject::drift(StringRef options) const {
  rule(("drift: {" + options + "}").str(), "flags: [-I., -Iinclude, -Ivendor]");
  return check();
}

Strings DocumentedProject::findings(StringRef options) const {
  const Checked checked = drift(options);
  Strings lines = checked.column("kind");
  for (const auto &[line, place] : llvm::zip(lines, checked.places()))
    line += " " + place;
  return lines;
}

Strings DocumentedProject::undecided(StringRef options) const {
  const Checked checked = drift(options);
  Strings lines;
  if (const llvm::json::Object *report = checked.json.getAsObject())
    for (const llvm::json::Value &value : *report->getArray("undecided")) {
      const llvm::json::Object &entry = *value.getAsObject();
      lines.push_back(llvm::formatv("{0}:{1} {2}", entry.getString("file"),
                                    entry.getInteger("line"), entry.getString("cause")));
    }
  return lines;
}

std::string plainMap(StringRef subject, const std::vector<Area> &areas) {
  std::string tags = areaTag("rect", "node1", "");
  for (const Area &area : areas)
    tags += areaTag("rect", "node" + std::to_string(area.number), area.page);
  return mapOf(subject, tags);
}

std::string arrowMap(StringRef subject, const Strings &pages,
                     const std::vector<std::pair<unsigned, unsigned>> &arrows) {
  auto node = [](size_t number) { return llvm::formatv("Node{0,0+6}", number).str(); };
  std::string tags = areaTag("rect", node(1), "");
  for (const auto &[index, page] : llvm::enumerate(pages))
    tags += areaTag("rect", node(index + 2), page);
  for (const auto &[from, to] : arrows)
    tags += areaTag("poly", "edge1_" + node(from) + "_" + node(to), "");
  return mapOf(subject, tags);
}

} // namespace layerlint::test
