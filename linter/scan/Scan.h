// One scan, which turns a project and its compile commands into the include graph. Scanner.h is the
// entry point, and keeps what one scan leaves for the next.
//
// After edits to sources, ScanUpdate.h tries to edit the last graph first.
//
// Each folder of scan/ uses only those listed below it:
//
//   schedule/     decides which units to preprocess, and runs them on several threads
//   assemble/     merges the units' results into the graph, and reports what could not be read
//   cache/        stores the results, and finds out which are still valid in the next run
//   fast/         the default engine, which runs only the directives
//   reference/    the engine that runs Clang's full preprocessor
//   record/       the interface of both engines, and the recorder that they report to
//   guess/        finds the project file for a header that is not on the search path
//   state/        units, their results, and the tables that hold them
//   clang/        Clang's driver, header search and preprocessor, set up on the source tree
//   tree/         a summary of each file that was read
//   directives/   finds the directives, imports and waivers in a file's text
#pragma once

#include "commands/BuildInputs.h"
#include "commands/CompileOptions.h"
#include "graph/Coverage.h"
#include "graph/ReadGraph.h"
#include "scan/state/ScanOptions.h"

namespace layerlint {

/// The project files that one compile command enters, its source first.
using CommandFiles = Strings;

struct ScanResult {
  IncludeGraph graph;
  Coverage coverage;
  ScanStatistics statistics;
  /// The options that each unit was preprocessed with, indexed by `TranslationUnit::options`.
  std::vector<CompileOptions> unitOptions;
  std::vector<CommandFiles> commandFiles;
  ReadGraph reads;
};

struct ProjectFiles;
struct ScanState;

/// Runs the units that `state` has no result for, and assembles the graph.
Expected<ScanResult> runScan(ScanState &state, const ProjectFiles &files, const BuildInputs &inputs,
                             const ScanOptions &options);

/// The version of Clang that is linked in.
StringRef clangVersion();

} // namespace layerlint
