// The real files that each compile command reads, and the lines that bring them in.
//
// `IncludeGraph` names headers as rules see them, and stops at the standard library. This graph has
// a node for each real file, however deep in a library it lies, since its bytes are read all the
// same.
#pragma once

#include "graph/IncludeGraph.h"

namespace layerlint {

struct ReadGraph {
  struct File {
    /// A project name. An outside header is `<spelling>`, or has no name if only other outside
    /// headers include it.
    std::string name;
    std::string path;
    FileKind kind = FileKind::Project;
    uint64_t size = 0;
    /// A project file includes it.
    bool isIncludedByProject = false;
  };
  /// An active `#include` line of a file below the root or in a build folder.
  struct Line {
    uint32_t file;
    unsigned line;
    /// What findings would call its target.
    std::string target;
  };
  struct Include {
    uint32_t from;
    /// `NoId` if the header is not found.
    uint32_t to;
    /// An index into `lines`. `NoId` for a forced include, or one in an outside header.
    uint32_t line;
  };
  struct Command {
    uint32_t source;
    /// The same for this command in every revision.
    std::string key;
    /// Indices into `groups`.
    SharedIds groups;
    /// The headers that the command takes precompiled from another, which counts their bytes.
    SmallVector<uint32_t, 1> precompiled;
  };

  std::vector<File> files;
  std::vector<Line> lines;
  /// The includes come in groups that many commands share.
  std::vector<std::vector<Include>> groups;
  std::vector<Command> commands;
};

} // namespace layerlint
