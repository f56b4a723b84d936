// Times each kind of rule on generated graphs of 1,000, 10,000 and 100,000 files, to show how its
// cost grows. Nothing is scanned: this measures the rules alone.
#include "checks/Runner.h"
#include "graph/GraphBuilder.h"

#include <llvm/Support/FormatVariadic.h>

#include <array>
#include <ctime>
#include <random>
#include <set>

namespace layerlint {
namespace {

constexpr std::array FileCounts{1'000U, 10'000U, 100'000U};
constexpr unsigned FilesPerModule = 50;
constexpr std::array ModuleFolders{"app", "app", "service", "service", "core"};

/// Modules of 25 headers and 25 sources. A file includes earlier headers of its module and a header
/// of a shared core; one header in 200 includes a neighbouring module, which breaks most rules.
class ModularProject {
public:
  /// With `hasOneCycleGroup`, each source also includes a header of a random module.
  explicit ModularProject(unsigned fileCount, bool hasOneCycleGroup = false) : includes(fileCount) {
    for (FileId file = 0; file < fileCount; ++file) {
      const unsigned module = file / FilesPerModule, index = file % FilesPerModule;
      builder.addFile({.name = llvm::formatv("{0}/m{1}/{2}f{3}.{4}", folderOfModule(module), module,
                                             index < 2 ? "detail/" : "", index % Headers,
                                             index < Headers ? "h" : "cpp")});
    }
    for (FileId file = 0; file < fileCount; ++file)
      addIncludes(file);
    for (FileId file = 0; file < fileCount && hasOneCycleGroup; ++file)
      if (file % FilesPerModule >= Headers)
        include(file,
                random() % (fileCount / FilesPerModule) * FilesPerModule + random() % Headers);
    for (FileId file = 0; file < fileCount; ++file)
      if (file % FilesPerModule >= Headers)
        addCommand(file);
  }

  IncludeGraph finish() { return builder.finish(); }

private:
  static constexpr unsigned Headers = FilesPerModule / 2;
  static constexpr unsigned SharedModule = 4;

  static const char *folderOfModule(unsigned module) {
    return ModuleFolders[module % ModuleFolders.size()];
  }

  void include(FileId from, FileId to) {
    const unsigned line = includes[from].size() + 1;
    includes[from].emplace_back(builder.addEdge({.from = from, .to = to, .line = line}), to);
  }

  void addIncludes(FileId file) {
    const unsigned module = file / FilesPerModule, index = file % FilesPerModule;
    const FileId first = module * FilesPerModule;
    if (index >= Headers && random() % 100 != 0)
      include(file, file - Headers);
    for (unsigned count = 0; count < 4 && index > 0; ++count)
      include(file, first + random() % std::min(index, Headers));
    if (module != SharedModule)
      include(file, SharedModule * FilesPerModule + 2 + random() % (Headers - 2));
    if (index < Headers && module != SharedModule && random() % 200 == 0)
      include(file, (module ^ 1) * FilesPerModule + FileId(random() % Headers));
    if (index == 1 && module % 10 == 0)
      include(file, first + Headers - 1);
  }

  void addCommand(FileId source) {
    std::vector<EdgeId> edges;
    std::set<FileId> entered{source};
    for (std::vector<FileId> pending{source}; !pending.empty();) {
      const FileId file = pending.back();
      pending.pop_back();
      for (const auto &[edge, header] : includes[file]) {
        edges.push_back(edge);
        if (entered.insert(header).second)
          pending.push_back(header);
      }
    }
    builder.addCommand(Evidence::Active, edges);
  }

  GraphBuilder builder;
  std::vector<std::vector<std::pair<EdgeId, FileId>>> includes;
  std::mt19937 random{1};
};

struct Timing {
  double milliseconds;
  size_t findings;
};

/// The least CPU time of three runs.
Timing timeRule(const IncludeGraph &graph, StringRef body) {
  const Workspace workspace("/");
  ErrorList errors;
  const Config config =
      parseConfig(workspace, "bench", "rules: [{id: r, " + body.str() + "}]", errors);
  llvm::cantFail(errors.take());
  Timing best{HUGE_VAL, 0};
  for (int round = 0; round < 3; ++round) {
    const std::clock_t start = std::clock();
    best.findings = llvm::cantFail(runRules({workspace, graph, config})).findings.size();
    best.milliseconds =
        std::min(best.milliseconds, 1000.0 * double(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

void printRow(StringRef name, StringRef body, ArrayRef<IncludeGraph> graphs) {
  std::vector<Timing> timings;
  llvm::outs() << "| " << name;
  for (const IncludeGraph &graph : graphs)
    llvm::outs() << llvm::formatv(" | {0:F2} ms",
                                  timings.emplace_back(timeRule(graph, body)).milliseconds);
  llvm::outs() << llvm::formatv(" | {0:F1}x | {1:N} |\n",
                                timings[2].milliseconds / timings[1].milliseconds,
                                timings[2].findings);
}

void runRulesBench() {
  const std::vector<std::pair<StringRef, StringRef>> rules{
      {"forbid", "forbid: {from: service/, to: app/}"},
      {"forbid, transitive", "forbid: {from: service/, to: core/m4/detail/}, transitive: true"},
      {"forbid, capture", "forbid: {from: '!*/{m}/**', to: '*/{m}/detail/**'}"},
      {"layers, transitive", "layers: [app/, service/, core/], transitive: true"},
      {"independent, transitive", "independent: ['{app,service}/{m}/**'], transitive: true"},
      {"allow, capture", "allow: {'*/{m}/**': [core/, '@std']}"},
      {"allow, transitive", "allow: {'*/{m}/**': [core/]}, transitive: true"},
      {"acyclic, files", "acyclic: '**'"},
      {"acyclic, folders", "acyclic: '*/{m}/**'"},
      {"acyclic, components", "acyclic: '{**component}.{h,cpp}'"},
      {"require, capture", "require: {from: '*/{m}/{f}.cpp', to: '*/{m}/**/{f}.h'}"},
      {"require, transitive", "require: {from: '**/*.cpp', to: core/m4/f20.h}, transitive: true"},
      {"limit, transitive", "limit: {files: '**/*.cpp', includes: 42}, transitive: true"}};
  std::vector<IncludeGraph> graphs;
  graphs.reserve(std::size(FileCounts));
  for (const unsigned files : FileCounts)
    graphs.push_back(ModularProject(files).finish());

  llvm::outs()
      << "| Rule | 1,000 files | 10,000 | 100,000 | Growth, last step | Findings at 100,000 |\n"
      << "|---|--:|--:|--:|--:|--:|\n";
  for (const auto &[name, body] : rules)
    printRow(name, body, graphs);

  graphs.clear();
  for (const unsigned files : FileCounts)
    graphs.push_back(ModularProject(files, /*hasOneCycleGroup=*/true).finish());
  printRow("acyclic, all folders in one cycle group", "acyclic: '*/{m}/**'", graphs);
  printRow("acyclic, all components in one cycle group", "acyclic: '{**c}.{h,cpp}'", graphs);
}

} // namespace
} // namespace layerlint

int main() { layerlint::runRulesBench(); }
