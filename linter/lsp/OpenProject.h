// One config's project, kept up to date with the editor's buffers and the disk.
#pragma once

#include "lsp/Diagnostics.h"

namespace layerlint::lsp {

class OpenProject {
public:
  explicit OpenProject(ProjectOptions options) : options(std::move(options)) {}

  const std::string &root() const { return options.root; }
  const std::string &config() const { return options.config; }
  /// Whether the last `refresh` applied the other's config as that of a subproject.
  bool hasSubproject(const OpenProject &other) const;

  // These only note what the next `refresh` has to look at.
  void noteEdit() { isOutdated = true; }
  void noteChangedOnDisk(const std::string &path);
  void noteAnythingMayHaveChanged();

  /// Checks the project again, if anything was noted, and returns whether it did.
  bool refresh(const Documents &documents);

  const Diagnostics &diagnostics() const { return shown; }
  /// Whether the config or the build is unusable, so that nothing was checked.
  bool isBroken() const { return !result; }
  /// Why the last check was incomplete, one cause a line.
  std::string describeProblems() const;

  /// The quick fixes for the findings on these 1-based lines of an open document.
  json::Array codeActions(const Document &document, unsigned firstLine, unsigned lastLine) const;
  /// Markdown on the include at a 1-based line. Empty if there is none.
  std::string describeInclude(StringRef path, unsigned line);

private:
  Expected<CheckResult> check(const Documents &documents);

  const ProjectOptions options;
  /// Null until the project has been opened without an error.
  std::shared_ptr<Project> project;
  bool isOutdated = true, needsLookAtDisk = false;
  Strings changedPaths;
  /// Unset while the config or the build is unusable.
  std::optional<CheckResult> result;
  Diagnostics shown;
  /// With the files that each command reads, which only a hover needs.
  std::optional<ScanResult> scanned;
};

} // namespace layerlint::lsp
