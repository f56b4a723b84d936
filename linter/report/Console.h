#pragma once

#include "report/SourceLines.h"

namespace layerlint::report {

enum class Tone : uint8_t { Plain, Strong, Faint, Bad, Doubtful, Good, Aside };

/// Lays out diagnostics as a compiler does. All text passes through `printable`, so that no file
/// name or reason can start a line of its own or send the terminal a control sequence.
class Console {
public:
  explicit Console(bool useColour) : useColour(useColour) {}

  Console &write(const Twine &text, Tone tone = Tone::Plain);
  void endLine() { out += '\n'; }
  /// A blank line, unless at the start or after another.
  void separate();

  /// `place: severity: message [tag]`. An empty place stands for layerlint itself.
  void headline(StringRef place, StringRef severity, StringRef message, StringRef tag = "");
  /// The numbered line, with its marked part underlined.
  void quote(unsigned line, const Excerpt &excerpt, Tone tone);
  /// `  label: text`, with further lines aligned below the first. Nothing if there is no text.
  void detail(StringRef label, ArrayRef<std::string> lines);

  std::string take() { return std::move(out); }

private:
  bool useColour;
  std::string out;
};

} // namespace layerlint::report
