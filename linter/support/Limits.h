// Bounds on every input, far above real use, so that bad input is refused instead of exhausting
// time or memory. docs/troubleshooting.md lists them for users.
#pragma once

#include <cstddef>

namespace layerlint::limits {

inline constexpr size_t MiB = size_t{1} << 20;

inline constexpr size_t ConfigBytes = 1 * MiB;
inline constexpr size_t BaselineBytes = 256 * MiB;
/// The part of a baseline that is not one plain entry a line, and so needs the slow YAML parser.
inline constexpr size_t BaselineYamlBytes = 32 * MiB;
inline constexpr size_t DatabaseBytes = 1024 * MiB;
inline constexpr size_t ResponseFileBytes = 16 * MiB;
inline constexpr size_t SourceBytes = 256 * MiB;
inline constexpr size_t MapBytes = 32 * MiB;
inline constexpr size_t DoxyfileBytes = 4 * MiB;
inline constexpr size_t DiagramBytes = 4 * MiB;

/// The deepest nesting of YAML, JSON, `extends`, groups in groups, response files and a Doxyfile's
/// `@INCLUDE`.
inline constexpr size_t Nesting = 32;
/// How many files one config, compile command or Doxyfile may pull in, repeats included.
inline constexpr size_t IncludedFiles = 1000;
inline constexpr size_t YamlAliasedValues = 100'000;
inline constexpr size_t PatternBytes = 1024;
inline constexpr size_t PatternAlternatives = 1024;
inline constexpr size_t SelectorPatterns = 10'000;
inline constexpr size_t CaptureValues = 100'000;
/// The groups that one definition with a capture stands for.
inline constexpr size_t CapturedGroups = 10'000;
/// The memory for the sources and routes of one rule's findings.
inline constexpr size_t RouteBytes = 512 * MiB;
/// The nodes of one image map. DOT_GRAPH_MAX_NODES can be no higher.
inline constexpr size_t MapAreas = 10'000;
/// The entries in one list of a Doxyfile, such as INPUT.
inline constexpr size_t DoxyfileEntries = 100'000;
inline constexpr size_t DiagramArrows = 100'000;

inline constexpr size_t ConditionBytes = size_t{64} * 1024;
inline constexpr size_t FilesEnteredPerCommand = 200'000;
inline constexpr size_t TokensPerCommand = 100'000'000;
inline constexpr size_t MacroExpansionsPerCommand = 10'000'000;
/// How many tokens one macro call in code may read or make, with all the calls nested in it.
inline constexpr size_t TokensPerExpansion = 4'000'000;
/// The same for the macros of one `#if` together. It is lower because every command that includes
/// the file pays for it.
inline constexpr size_t TokensPerCondition = 500'000;
/// The length of a token that the `#` or `##` operator makes.
inline constexpr size_t MadeTokenBytes = size_t{128} * 1024;

} // namespace layerlint::limits
