#include "report/CostReport.h"

#include "report/DiagnosticPrinter.h"
#include "report/Formats.h"
#include "report/PathFormatter.h"
#include "support/FileTypes.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace layerlint {
namespace {

using report::JsonWriter;
using report::TextStyle;

bool isNamed(const CostReport &report, const ReadGraph::File &file) {
  return llvm::any_of(report.paths, [&](StringRef path) { return pathBelow(path, file.path); });
}

std::vector<uint32_t> wantedLines(const CostReport &report) {
  return dearestLines(report.reads, report.cost, [&](const ReadGraph::File &file) {
    return report.paths.empty() ? file.kind == FileKind::Project : isNamed(report, file);
  });
}

std::vector<uint32_t> linesWorthRemoving(const CostReport &report, size_t most) {
  std::vector<uint32_t> lines = wantedLines(report);
  std::erase_if(lines,
                [&](uint32_t line) { return !isWorthRemoving(report.reads, report.cost, line); });
  lines.resize(std::min(lines.size(), most));
  return lines;
}

/// Only the project's own headers are edited, so only those have a cost of rebuilding.
std::vector<uint32_t> dearestHeaders(const CostReport &report, uint64_t FileCost::*figure,
                                     size_t most) {
  std::vector<uint32_t> files = dearestFiles(report.reads, report.cost, figure);
  std::erase_if(files, [&](uint32_t index) {
    const ReadGraph::File &file = report.reads.files[index];
    return report.cost.files[index].*figure == 0 ||
           (!report.paths.empty() && !isNamed(report, file)) ||
           (report.paths.empty() && isSourceFile(file.name)) ||
           (figure == &FileCost::rebuilds && file.kind != FileKind::Project);
  });
  files.resize(std::min(files.size(), most));
  return files;
}

class CostPrinter {
public:
  CostPrinter(llvm::raw_ostream &out, const CostReport &report, const Folders &folders,
              bool useColour)
      : printer(out, useColour), report(report), reads(report.reads), cost(report.cost),
        paths{folders.root, folders.current} {}

  void print(size_t rows) {
    printer.write(counted(cost.commands, "compile command reads", "compile commands read") + " ")
        .write(formatBytes(cost.bytes), TextStyle::Bold)
        .write(", outside headers included.")
        .endLine();
    if (report.growth)
      return printGrowth(*report.growth, 2 * rows);

    const std::vector<uint32_t> lines = linesWorthRemoving(report, 2 * rows);
    heading(lines.empty() ? "Deleting one line would save nothing."
                          : "Deleting this line would save:");
    for (const uint32_t index : lines)
      row(cost.lines[index].saves, cost.bytes, locationOf(index),
          " -> " + paths.format(reads.lines[index].target), cost.lines[index].commands);
    printFiles("If nothing included this header, that would save:", &FileCost::saves, rows);
    printFiles("An edit to this file rebuilds:", &FileCost::rebuilds, rows);
    if (!lines.empty())
      advise(locationOf(lines.front()));
  }

private:
  std::string locationOf(uint32_t line) const {
    return paths.formatLocation(reads.files[reads.lines[line].file].name, reads.lines[line].line);
  }

  void heading(const Twine &text) {
    printer.blankLine();
    printer.write(text, TextStyle::Bold).endLine();
  }

  void row(uint64_t bytes, uint64_t whole, StringRef place, const Twine &rest, size_t commands) {
    printer
        .write(llvm::formatv("{0,9} {1,6}  ", formatBytes(bytes), formatShare(bytes, whole)).str() +
               place)
        .write(rest + (commands == 0 ? "" : " (" + counted(commands, "command") + ")"),
               TextStyle::Dim)
        .endLine();
  }

  void printFiles(StringRef title, uint64_t FileCost::*figure, size_t rows) {
    const std::vector<uint32_t> files = dearestHeaders(report, figure, rows);
    if (!files.empty())
      heading(title);
    for (const uint32_t index : files)
      row(cost.files[index].*figure, cost.bytes, paths.format(reads.files[index].name), "",
          cost.files[index].commands);
  }

  void printGrowth(const Growth &growth, size_t rows) {
    printer.write("The commands that both revisions have read " + growth.describe() + ".")
        .endLine();
    if (growth.uncompared != 0)
      printer
          .write("Not compared: " + counted(growth.uncompared, "command") +
                 " whose source is new or has moved.")
          .endLine();
    if (growth.after <= growth.before || growth.causes.empty())
      return;
    heading("The change adds:");
    for (const Growth::Cause &cause : ArrayRef(growth.causes).take_front(rows))
      row(cause.bytes, growth.before, paths.formatLocation(cause.file, cause.line),
          cause.line == 0 ? " has grown" : " -> " + paths.format(cause.target), 0);
    if (const Growth::Cause &first = growth.causes.front(); first.line != 0)
      advise(paths.formatLocation(first.file, first.line));
  }

  void advise(const std::string &place) {
    printer.blankLine();
    printer
        .write(
            "Savings overlap, so do not add them up. To see whether a line can go, and remove it:")
        .endLine();
    for (const char *command : {"explain ", "fix --move "})
      printer.write(Twine("  layerlint ") + command + place).endLine();
  }

  report::DiagnosticPrinter printer;
  const CostReport &report;
  const ReadGraph &reads;
  const Cost &cost;
  const report::PathFormatter paths;
};

void writeLines(JsonWriter &json, const CostReport &report, ArrayRef<uint32_t> lines) {
  json.attributeArray("lines", [&] {
    for (const uint32_t index : lines)
      json.row([&](JsonWriter &row) {
        const ReadGraph::Line &line = report.reads.lines[index];
        row.text("file", report.reads.files[line.file].name);
        row.number("line", line.line);
        row.text("target", line.target);
        row.number("commands", report.cost.lines[index].commands);
        row.number("saves", report.cost.lines[index].saves);
      });
  });
}

void writeFiles(JsonWriter &json, const CostReport &report, ArrayRef<uint32_t> files) {
  json.attributeArray("files", [&] {
    for (const uint32_t index : files)
      json.row([&](JsonWriter &row) {
        row.text("file", report.reads.files[index].name);
        row.number("size", report.reads.files[index].size);
        row.number("commands", report.cost.files[index].commands);
        row.number("saves", report.cost.files[index].saves);
        row.number("rebuilds", report.cost.files[index].rebuilds);
      });
  });
}

/// The folder that the picture shows a file in. That of an outside header is its library's.
std::string areaOf(const ReadGraph::File &file) {
  if (file.kind != FileKind::Outside)
    return folderOf(file.name).empty() ? "./" : folderOf(file.name).str() + "/";
  const StringRef path = file.path;
  if (path.contains("/c++/"))
    return "C++ library";
  const auto [library, rest] = path.rsplit("/include/").second.split('/');
  if (library.empty())
    return folderOf(path).str() + "/";
  const bool isSystem = rest.empty() || library.contains("-linux-") ||
                        llvm::is_contained({"asm-generic", "bits", "linux", "sys"}, library);
  return isSystem && !rest.contains("/Q") ? "C library and system" : library.str();
}

} // namespace

std::string renderCostText(const CostReport &report, const Folders &folders, bool isVerbose,
                           bool useColour) {
  std::string text;
  llvm::raw_string_ostream out(text);
  CostPrinter(out, report, folders, useColour).print(isVerbose ? 25 : 4);
  return text;
}

std::string renderCostJson(const CostReport &report, ArrayRef<Problem> problems) {
  return JsonWriter::document([&](JsonWriter &json) {
    json.object([&] {
      json.number("version", 1);
      json.number("commands", report.cost.commands);
      json.number("bytes", report.cost.bytes);
      report::writeProblems(json, "problems", problems);
      writeLines(json, report, wantedLines(report));
      writeFiles(json, report, dearestFiles(report.reads, report.cost, &FileCost::saves));
      if (report.growth)
        json.attributeObject("change", [&] {
          json.number("before", report.growth->before);
          json.number("after", report.growth->after);
        });
    });
  });
}

void report::writeCostForPage(JsonWriter &json, const CostReport &report) {
  constexpr size_t Rows = 10;
  json.number("commands", report.cost.commands);
  json.number("bytes", report.cost.bytes);
  writeLines(json, report, linesWorthRemoving(report, Rows));
  writeFiles(json, report, dearestHeaders(report, &FileCost::rebuilds, Rows));
  std::map<std::pair<std::string, bool>, uint64_t> areas;
  for (const auto [file, cost] : llvm::zip_equal(report.reads.files, report.cost.files))
    areas[{areaOf(file), file.kind == FileKind::Project}] += cost.bytesRead;
  json.attributeArray("areas", [&] {
    for (const auto &[area, bytes] : areas)
      json.object([&] {
        json.text("name", area.first);
        json.attribute("isOwn", area.second);
        json.number("bytes", bytes);
      });
  });
}

} // namespace layerlint
