#pragma once

#include "report/Report.h"
#include "scan/Scan.h"

namespace layerlint {

enum class Command : uint8_t {
  Check,
  Hook,
  Graph,
  Why,
  Diff,
  Baseline,
  Init,
  Explain,
  Fix,
  Cost,
  Lsp,
  Schema,
  CMakeScript,
  ShowText
};
enum class ColourChoice : uint8_t { Auto, Always, Never };

struct ReportFile {
  ReportFormat format;
  std::string path;
};

struct CheckOptions {
  Strings files;
  bool isStaged = false;
  std::optional<std::string> since, revision;
  ReportFormat format = ReportFormat::Text;
  std::vector<ReportFile> reports;
  bool isStrict = false;
  bool skipsBaseline = false;
  bool freezesBaseline = false;
  bool allowsIncomplete = false;
  std::optional<std::string> stamp, depfile;
};

struct GraphOptions {
  /// Together they select the part to show. Empty for the whole graph.
  Strings patterns;
  GraphFormat format = GraphFormat::Json;
  bool foldsToGroups = false;
  bool listsCommands = false;
};

enum class DiffFormat : uint8_t { Text, Json, Markdown };

struct DiffOptions {
  std::string revision;
  DiffFormat format = DiffFormat::Text;
};

struct WhyOptions {
  std::string from, to;
  bool isJson = false;
};

struct CostOptions {
  Strings files;
  std::optional<std::string> since;
  /// In percent.
  std::optional<double> maxGrowth;
  bool isJson = false;
};

/// The options of `explain` and `fix`.
struct LineOptions {
  /// Each is FILE or FILE:LINE.
  Strings places;
  bool isJson = false;
  bool isDryRun = false;
  bool allowsMove = false;
};

/// Paths are as they were typed.
struct Arguments {
  Command command = Command::ShowText;
  /// For `ShowText`: the help or the version.
  std::string text;

  std::optional<std::string> config, root, cacheFolder;
  Strings builds;
  /// Configs that were named before the last one, which replaces them.
  Strings replacedConfigs;
  unsigned jobs = 1;
  EngineKind engine = EngineKind::Fast;
  bool skipsCache = false;
  bool isVerbose = false;
  bool showsAbsolutePaths = false;
  ColourChoice colour = ColourChoice::Auto;

  CheckOptions check;
  GraphOptions graph;
  WhyOptions why;
  LineOptions lines;
  DiffOptions diff;
  CostOptions cost;
  bool prunes = false;
};

/// `words` lacks the program's name.
Expected<Arguments> parseArguments(Strings words);

StringRef layerlintVersion();

} // namespace layerlint
