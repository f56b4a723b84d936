#include "report/Console.h"

#include "support/Words.h"

#include <array>

namespace layerlint::report {

Console &Console::write(const Twine &text, Tone tone) {
  static constexpr std::array<StringRef, 7> Codes{"", "1", "2", "1;31", "1;33", "1;32", "1;36"};
  const std::string shown = printable(text.str());
  if (useColour && tone != Tone::Plain && !shown.empty())
    out += ("\x1b[" + Codes[size_t(tone)] + "m" + shown + "\x1b[0m").str();
  else
    out += shown;
  return *this;
}

void Console::separate() {
  if (!out.empty() && !out.ends_with("\n\n"))
    endLine();
}

void Console::headline(StringRef place, StringRef severity, StringRef message, StringRef tag) {
  Tone tone = Tone::Aside;
  if (severity == "error")
    tone = Tone::Bad;
  else if (severity == "warning")
    tone = Tone::Doubtful;
  write((place.empty() ? "layerlint" : place) + ":", Tone::Strong).write(" ");
  write(severity + ":", tone).write(" ").write(message, Tone::Strong);
  if (!tag.empty())
    write(" [" + tag + "]");
  endLine();
}

void Console::quote(unsigned line, const Excerpt &excerpt, Tone tone) {
  constexpr size_t GutterWidth = 5;
  std::string number = std::to_string(line);
  number.insert(0, GutterWidth - std::min(number.size(), GutterWidth), ' ');
  write(number + " |", Tone::Faint);
  write(" " + excerpt.before + excerpt.marked + excerpt.after).endLine();
  if (excerpt.marked.empty())
    return;
  write(std::string(number.size(), ' ') + " |", Tone::Faint);
  write(std::string(displayWidth(excerpt.before) + 1, ' '));
  write("^" + std::string(std::max<size_t>(displayWidth(excerpt.marked), 1) - 1, '~'), tone);
  endLine();
}

void Console::detail(StringRef label, ArrayRef<std::string> lines) {
  if (lines.empty() || lines.front().empty())
    return;
  write("  ").write(label + ":", Tone::Aside).write(" " + lines.front()).endLine();
  for (const std::string &line : lines.drop_front())
    write(std::string(label.size() + 4, ' ') + line).endLine();
}

} // namespace layerlint::report
