// Opens the variants of a project that edits are checked against. Nothing is written.
#pragma once

#include "fix/edit/FileChange.h"
#include "project/Project.h"

namespace layerlint {

/// The project as it would be after the changes.
inline Expected<AnalyzedProject> analyzeChanged(const Project &project,
                                                ArrayRef<FileChange> changes) {
  Revision revision = project.revision();
  for (const FileChange &change : changes)
    revision.snapshot.setFile(change.path, change.after);
  AnalyzedProject changed;
  if (Error error = project.withRevision(std::move(revision)).moveInto(changed.project))
    return error;
  if (Error error = changed.project->analyze().moveInto(changed.analysis))
    return error;
  return changed;
}

/// `exclude` keeps files from being judged, but an edit must not break them.
inline Expected<std::unique_ptr<Project>> openWithExcluded(const Project &project) {
  ProjectOptions options = project.options();
  options.scansExcluded = true;
  options.scan.isCacheReadOnly = true;
  return Project::open(std::move(options), project.revision());
}

} // namespace layerlint
