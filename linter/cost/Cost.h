// What each line and file costs the build, in the bytes that compile commands read.
#pragma once

#include "graph/ReadGraph.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace layerlint {

struct LineCost {
  size_t commands = 0;
  /// The bytes that all commands stop reading if this line alone is deleted.
  uint64_t saves = 0;
};

struct FileCost {
  size_t commands = 0;
  /// The bytes that all commands stop reading if nothing includes the file.
  uint64_t saves = 0;
  /// The size of the commands that read the file, which is what an edit to it costs.
  uint64_t rebuilds = 0;
  /// How many of the total's bytes are the file's own.
  uint64_t bytesRead = 0;
};

/// A command's size is the bytes of the distinct files that it reads.
struct Cost {
  size_t commands = 0;
  uint64_t bytes = 0;
  /// By the indices of the `ReadGraph`.
  std::vector<LineCost> lines;
  std::vector<FileCost> files;
};

using CommandTest = llvm::function_ref<bool(const ReadGraph::Command &)>;

/// With `counts`, only the commands that it accepts.
Cost computeCost(const ReadGraph &reads, unsigned jobs, CommandTest counts = nullptr);

/// The indices of the lines in the files that `isWanted` accepts, dearest first.
std::vector<uint32_t> dearestLines(const ReadGraph &reads, const Cost &cost,
                                   llvm::function_ref<bool(const ReadGraph::File &)> isWanted);
/// The indices of the project files that are read, and of the other headers that they include. The
/// file with the highest `figure` comes first.
std::vector<uint32_t> dearestFiles(const ReadGraph &reads, const Cost &cost,
                                   uint64_t FileCost::*figure);

/// Whether somebody could act on the line: it saves something, and is not a source's own header.
bool isWorthRemoving(const ReadGraph &reads, const Cost &cost, uint32_t line);

/// "5 kB" or "2.9 GB", in powers of 1,000.
std::string formatBytes(uint64_t bytes);
/// "2.9%".
std::string formatShare(uint64_t part, uint64_t whole);

} // namespace layerlint
