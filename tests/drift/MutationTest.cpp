// Runs real Doxygen on generated projects, then adds or removes one unconditional include at a
// time. docs/drift.md gives the rates. DRIFT_PROJECTS sets how many projects there are.
#include "tests/drift/Docs.h"

#include "drift/Drift.h"
#include "scan/Scanner.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>

#include <memory>
#include <random>

namespace layerlint::test {
namespace {

constexpr size_t HeaderCount = 34, SourceCount = 10;

struct GeneratedFile {
  std::string name;
  /// Indices of headers.
  std::vector<size_t> included;
  /// Lines that no mutation touches.
  std::string others;
};

struct Mutation {
  size_t file, header;
  bool adds;
};

/// Layered headers in four folders, two pairs of them with one base name, and sources on top. Some
/// files also have a system header, a header outside INPUT, or an include under `#ifdef`.
class GeneratedProject : public DocumentedProject {
public:
  explicit GeneratedProject(unsigned seed) : random(seed) {
    for (size_t index = 0; index < HeaderCount + SourceCount; ++index)
      addFile(index);
    write({{"vendor/glue.h", includes({spelling(0), spelling(3)})}});
    for (const GeneratedFile &file : files)
      save(file);
  }

  Mutation pick(bool adds) {
    while (true) {
      const size_t file = 1 + below(files.size() - 1), header = below(std::min(file, HeaderCount));
      if (llvm::is_contained(files[file].included, header) != adds &&
          !StringRef(files[file].others).contains(spelling(header)))
        return {file, header, adds};
    }
  }

  void apply(Mutation mutation) {
    GeneratedFile file = files[mutation.file];
    if (mutation.adds)
      file.included.insert(file.included.begin() + below(file.included.size() + 1),
                           mutation.header);
    else
      std::erase(file.included, mutation.header);
    save(file);
  }

  void save(const GeneratedFile &file) const {
    Strings headers;
    for (const size_t header : file.included)
      headers.push_back(spelling(header));
    write({{file.name, "#pragma once\n" + includes(headers) + file.others}});
  }

  std::vector<GeneratedFile> files;

private:
  /// The standard's distributions differ between libraries.
  size_t below(size_t limit) { return random() % limit; }

  std::string spelling(size_t header) const { return "<" + files[header].name.substr(8) + ">"; }

  void addFile(size_t index) {
    const std::string base =
        index % 16 < 2 ? "Common" + std::to_string(index % 16) : "Part_" + std::to_string(index);
    GeneratedFile file{index < HeaderCount
                           ? "include/m" + std::to_string(index / 9) + "/" + base + ".h"
                           : "src/unit" + std::to_string(index) + ".cpp"};
    const size_t available = std::min(index, HeaderCount);
    for (size_t left = index < 3 ? 0 : 1 + below(index < HeaderCount ? 4 : 6); left > 0; --left)
      if (const size_t header = below(available); !llvm::is_contained(file.included, header))
        file.included.push_back(header);
    if (below(2) == 0)
      file.others += below(2) == 0 ? "#include <stddef.h>\n" : "#include <stdarg.h>\n";
    if (index > 3 && below(8) == 0)
      file.others += "#include <glue.h>\n";
    if (const size_t header = below(available + 1);
        header < available && below(5) == 0 && !llvm::is_contained(file.included, header))
      file.others += std::string(below(2) == 0 ? "#ifdef" : "#ifndef") + " __cplusplus\n#include " +
                     spelling(header) + "\n#endif\n";
    files.push_back(std::move(file));
  }

  std::mt19937 random;
};

struct Form {
  const char *name;
  const char *maps;
  double leastOfAdditions, leastOfRemovals;
  std::array<size_t, 2> caught{};
  /// Caught by a finding that gives two readings, of which the edit is the second.
  size_t secondReadings = 0;
};

class Mutator {
public:
  explicit Mutator(unsigned seed) : project(seed) {
    project.runDoxygen("INPUT = include src\nDOT_IMAGE_FORMAT = svg");
    // Without their arrows, the maps of any version are those of one before 1.9.7.
    project.shell(
        "mkdir plain && cp docs/html/*.map plain && sed -i.old '/shape=\"poly\"/d' plain/* "
        "&& rm plain/*.old");
    // Without their unlinked areas and their ids too, they are those of Doxygen 1.7.
    project.shell(
        "cp -R plain old && sed -i.old '/<area/{/href/!d;}; s/<map .*/<map id=\"G\">/' old/* "
        "&& rm old/*.old");
  }

  void run(llvm::MutableArrayRef<Form> forms, size_t mutationsPerKind) {
    const IncludeGraph fresh = scan();
    for (const Form &form : forms)
      EXPECT_EQ(findingsIn(fresh, form).size(), 0U) << form.name;
    for (size_t round = 0; round < 2 * mutationsPerKind; ++round) {
      const Mutation mutation = project.pick(round % 2 == 0);
      project.apply(mutation);
      const IncludeGraph graph = scan();
      for (Form &form : forms)
        judge(mutation, findingsIn(graph, form), form);
      project.save(project.files[mutation.file]);
    }
  }

private:
  /// A snapshot reads each file once, so each edit needs a new one.
  IncludeGraph scan() {
    workspace = std::make_unique<Workspace>(project.root());
    const BuildInputs inputs{.flagSets = {{project.root(), {"-Iinclude", "-Ivendor"}}}};
    return llvm::cantFail(scanProject(*workspace, inputs, {})).graph;
  }

  std::vector<Finding> findingsIn(const IncludeGraph &graph, const Form &form) const {
    const DriftOptions options{.maps = {{form.maps}}};
    return llvm::cantFail(checkDrift({*workspace, graph, options})).findings;
  }

  /// Any finding but one about the edited line is false.
  void judge(Mutation mutation, const std::vector<Finding> &findings, Form &form) const {
    const std::string &file = project.files[mutation.file].name;
    const std::string &header = project.files[mutation.header].name;
    SCOPED_TRACE(std::string(form.name) + (mutation.adds ? ": added " : ": removed ") + header +
                 " in " + file);
    EXPECT_LE(findings.size(), 1U);
    for (const Finding &finding : findings) {
      const bool isExact =
          finding.target == header &&
          finding.kind == (mutation.adds ? FindingKind::Undocumented : FindingKind::Stale);
      const bool isSecondReading =
          !isExact && StringRef(llvm::join(finding.notes, "")).contains(header);
      EXPECT_TRUE(isExact || isSecondReading) << finding.file << ": " << finding.message;
      EXPECT_TRUE(finding.file == file || llvm::is_contained(finding.drift.maps, finding.file))
          << finding.file;
      form.secondReadings += isSecondReading ? 1 : 0;
    }
    form.caught[mutation.adds ? 0 : 1] += findings.empty() ? 0 : 1;
  }

  GeneratedProject project;
  std::unique_ptr<Workspace> workspace;
};

TEST(DriftMutation, CatchesAddedAndRemovedIncludesWithNoFalseFinding) {
  unsigned projects = 1;
  const bool isMeasuring =
      llvm::to_integer(llvm::sys::Process::GetEnv("DRIFT_PROJECTS").value_or(""), projects);
  const size_t mutationsPerKind = isMeasuring ? 100 : 30;
  std::array forms{Form{"with arrows", "docs/html", 1, 1},
                   Form{"without arrows", "plain", 0.99, 0.93},
                   Form{"linked nodes only", "old", 0.99, 0.9}};
  for (unsigned seed = 1; seed <= projects; ++seed)
    Mutator(seed).run(forms, mutationsPerKind);

  const size_t total = projects * mutationsPerKind;
  for (const Form &form : forms) {
    std::cout << form.name << ": " << form.caught[0] << " of " << total << " additions, "
              << form.caught[1] << " of " << total << " removals; " << form.secondReadings
              << " as a second reading\n";
    EXPECT_GE(double(form.caught[0]) / double(total), form.leastOfAdditions) << form.name;
    EXPECT_GE(double(form.caught[1]) / double(total), form.leastOfRemovals) << form.name;
  }
}

} // namespace
} // namespace layerlint::test
