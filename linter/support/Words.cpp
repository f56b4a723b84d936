#include "support/Words.h"

#include "support/Encoding.h"

#include <algorithm>

namespace layerlint {

std::string counted(size_t count, StringRef noun, StringRef plural) {
  std::string digits = std::to_string(count);
  for (size_t at = digits.size(); at > 3; at -= 3)
    digits.insert(at - 3, ",");
  if (count == 1)
    return digits + " " + noun.str();
  return digits + " " + (plural.empty() ? noun.str() + "s" : plural.str());
}

std::string listed(ArrayRef<std::string> items, size_t most, StringRef last) {
  Strings shown = items.take_front(most).vec();
  if (items.size() > most)
    shown.push_back(counted(items.size() - most, "more", "more"));
  std::string text;
  for (size_t i = 0; i < shown.size(); ++i) {
    if (i > 0)
      text += i + 1 == shown.size() ? " " + last.str() + " " : ", ";
    text += shown[i];
  }
  return text;
}

std::string withoutBlanks(StringRef text) {
  std::string packed = text.str();
  std::erase_if(packed, [](char c) { return uint8_t(c) <= ' '; });
  return packed;
}

std::string inQuotes(StringRef text) { return "'" + text.str() + "'"; }

std::optional<std::string> nearest(StringRef word, ArrayRef<std::string> candidates) {
  auto best = unsigned(std::max<size_t>(word.size() / 3, 2) + 1);
  std::optional<std::string> found;
  for (const std::string &candidate : candidates) {
    const unsigned distance = word.edit_distance_insensitive(candidate, true, best);
    if (distance < best && distance < word.size()) {
      best = distance;
      found = candidate;
    }
    if (best == 0)
      break;
  }
  return found;
}

std::string suggestion(StringRef word, ArrayRef<std::string> candidates, StringRef otherwise) {
  const std::optional<std::string> near = nearest(word, candidates);
  return near ? "did you mean " + inQuotes(*near) + "?" : otherwise.str();
}

std::string printable(StringRef text) {
  std::string out = toUtf8(text);
  for (size_t at = 0; at < out.size(); ++at) {
    const auto byte = uint8_t(out[at]);
    if (byte == '\n' || byte == '\r' || byte == '\t')
      out[at] = ' ';
    else if (byte < 0x20 || byte == 0x7F)
      out[at] = '?';
    else if (byte == 0xC2 && uint8_t(out[at + 1]) < 0xA0)
      out.replace(at, 2, "?");
  }
  return out;
}

unsigned lineAt(StringRef text, size_t offset) {
  return unsigned(text.take_front(offset).count('\n')) + 1;
}

StringRef textOfLine(StringRef text, unsigned line) {
  for (; line > 1 && !text.empty(); --line)
    text = text.split('\n').second;
  return text.split('\n').first.rtrim('\r');
}

} // namespace layerlint
