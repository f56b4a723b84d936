// Reads the JSON files that build systems write.
//
// It uses LLVM's YAML parser, as Clang does for compile databases. Unlike LLVM's JSON parser, that
// one accepts file names that are not UTF-8, knows the line of each value, and does not recurse.
#pragma once

#include "support/Basics.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

namespace layerlint {

/// Walks one JSON text from start to end. Each value that a callback is given must be read or
/// skipped before the callback returns.
class JsonReader {
public:
  using Value = llvm::yaml::Node;

  /// `help` goes with every error. All three strings must outlive the reader.
  JsonReader(StringRef path, StringRef text, StringRef help);

  /// Calls `readRoot` on the outermost value. A syntax error replaces any error that it returns.
  Error read(llvm::function_ref<Error(Value &)> readRoot);

  Error forEachItem(Value &array, llvm::function_ref<Error(Value &)> readItem);
  Error forEachField(Value &object, llvm::function_ref<Error(StringRef key, Value &)> readField);
  /// Returns false, and reads nothing, if `value` is not a string.
  bool appendString(Value &value, std::string &out);
  Error skip(Value &value, size_t depth = 1);

  static bool isArray(const Value &value) { return llvm::isa<llvm::yaml::SequenceNode>(value); }
  static bool isObject(const Value &value) { return llvm::isa<llvm::yaml::MappingNode>(value); }
  static bool isString(const Value &value);

  Error errorAtValue(const Value &value, const Twine &cause) const;
  /// `position` points into the text.
  Error errorAtByte(const char *position, const Twine &cause) const;

private:
  StringRef path, text, help;
  llvm::SourceMgr sources;
  llvm::yaml::Stream stream;
  std::optional<llvm::SMDiagnostic> syntaxError;
  /// A buffer that is reused from string to string.
  llvm::SmallString<256> unescaped;
};

} // namespace layerlint
