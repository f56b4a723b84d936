#include "report/DiagnosticPrinter.h"

#include "support/Words.h"

#include <array>

namespace layerlint::report {

DiagnosticPrinter &DiagnosticPrinter::write(const Twine &text, TextStyle style) {
  // The ANSI codes, in the order of `TextStyle`.
  static constexpr std::array<StringRef, 7> Codes{"", "1", "2", "1;31", "1;33", "1;32", "1;36"};
  const std::string shown = printable(text.str());
  if (shown.empty())
    return *this;
  if (useColour && style != TextStyle::Plain)
    out << "\x1b[" << Codes[size_t(style)] << "m" << shown << "\x1b[0m";
  else
    out << shown;
  isLineEmpty = false;
  return *this;
}

void DiagnosticPrinter::endLine() {
  out << '\n';
  wasLastLineEmpty = isLineEmpty;
  isLineEmpty = true;
}

void DiagnosticPrinter::blankLine() {
  if (!wasLastLineEmpty)
    endLine();
}

void DiagnosticPrinter::headline(StringRef location, StringRef severity, StringRef message,
                                 StringRef tag) {
  TextStyle style = TextStyle::Note;
  if (severity == "error")
    style = TextStyle::Error;
  else if (severity == "warning")
    style = TextStyle::Warning;
  write((location.empty() ? "layerlint" : location) + ":", TextStyle::Bold).write(" ");
  write(severity + ":", style).write(" ").write(message, TextStyle::Bold);
  if (!tag.empty())
    write(" [" + tag + "]");
  endLine();
}

void DiagnosticPrinter::sourceLine(unsigned line, const SourceExcerpt &excerpt, TextStyle style) {
  constexpr size_t GutterWidth = 5;
  std::string number = std::to_string(line);
  number.insert(0, GutterWidth - std::min(number.size(), GutterWidth), ' ');
  write(number + " |", TextStyle::Dim);
  write(" " + excerpt.before + excerpt.marked + excerpt.after).endLine();
  if (excerpt.marked.empty())
    return;
  write(std::string(number.size(), ' ') + " |", TextStyle::Dim);
  write(std::string(displayWidth(excerpt.before) + 1, ' '));
  write("^" + std::string(std::max<size_t>(displayWidth(excerpt.marked), 1) - 1, '~'), style);
  endLine();
}

void DiagnosticPrinter::detail(StringRef label, ArrayRef<std::string> lines) {
  if (lines.empty() || lines.front().empty())
    return;
  write("  ").write(label + ":", TextStyle::Note).write(" " + lines.front()).endLine();
  for (const std::string &line : lines.drop_front())
    write(std::string(label.size() + 4, ' ') + line).endLine();
}

} // namespace layerlint::report
