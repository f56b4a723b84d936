#pragma once

#include "report/SourceLineReader.h"

#include <llvm/Support/raw_ostream.h>

namespace layerlint::report {

enum class TextStyle : uint8_t { Plain, Bold, Dim, Error, Warning, Success, Note };

/// Prints diagnostics in a compiler's layout. It replaces control characters and invalid UTF-8 in
/// all text, so that a file name cannot start a new line or send the terminal an escape sequence.
class DiagnosticPrinter {
public:
  DiagnosticPrinter(llvm::raw_ostream &out, bool useColour) : out(out), useColour(useColour) {}

  DiagnosticPrinter &write(const Twine &text, TextStyle style = TextStyle::Plain);
  void endLine();
  /// Prints a blank line, unless nothing was printed yet or the last line is already blank.
  void blankLine();

  /// Prints `location: severity: message [tag]`. An empty location is printed as "layerlint".
  void headline(StringRef location, StringRef severity, StringRef message, StringRef tag = "");
  /// Prints a source line with its line number, and underlines the marked part.
  void sourceLine(unsigned line, const SourceExcerpt &excerpt, TextStyle style);
  /// Prints `  label: text`, with further lines aligned below the first. Empty text prints nothing.
  void detail(StringRef label, ArrayRef<std::string> lines);

private:
  llvm::raw_ostream &out;
  bool useColour;
  bool isLineEmpty = true;
  bool wasLastLineEmpty = true;
};

} // namespace layerlint::report
