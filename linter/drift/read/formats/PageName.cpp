#include "drift/read/formats/PageName.h"

#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MD5.h>

namespace layerlint {
namespace {

/// The characters that are written `_1` to `_9`, and `_00` to `_0l`.
constexpr StringRef OneDigit = ":/<>*&|.!";
constexpr StringRef TwoDigits = ", {}?^%()+=$\\@][#\"~';`";
constexpr StringRef Digits = "0123456789abcdefghijkl";

constexpr size_t HashedLength = 128;
constexpr size_t KeptLength = 96;

/// Decodes an escape such as `_xC3`. `_x86` can also be an escaped capital X and two digits, so it
/// counts as a byte only where it continues a UTF-8 sequence.
std::optional<char> escapedByte(StringRef rest, bool followsHighByte) {
  unsigned byte = 0;
  const StringRef hex = rest.substr(1, 2);
  if (!rest.starts_with("x") || hex.size() != 2 || hex.upper() != hex || hex.getAsInteger(16, byte))
    return std::nullopt;
  if (byte >= 0xC0 || (byte >= 0x80 && followsHighByte))
    return char(byte);
  return std::nullopt;
}

/// Appends what the escape at the start of `rest` stands for, and returns its length.
size_t decodeEscape(StringRef rest, std::string &name) {
  const char first = rest.front();
  if (const auto byte = escapedByte(rest, !name.empty() && !llvm::isASCII(name.back()))) {
    name += *byte;
    return 3;
  }
  if (first == '0' && rest.size() > 1 && Digits.contains_insensitive(rest[1])) {
    name += TwoDigits[Digits.find_insensitive(rest[1])];
    return 2;
  }
  name += first >= '1' && first <= '9' ? OneDigit[first - '1'] : llvm::toUpper(first);
  return 1;
}

std::string escape(StringRef name, bool escapesCapitals, bool escapesUnicode) {
  std::string page;
  for (const char c : name) {
    if (c == '_')
      page += "__";
    else if (OneDigit.contains(c))
      page += {'_', Digits[OneDigit.find(c) + 1]};
    else if (TwoDigits.contains(c))
      page += {'_', '0', Digits[TwoDigits.find(c)]};
    else if (escapesCapitals && llvm::isUpper(c))
      page += {'_', llvm::toLower(c)};
    else if (escapesUnicode && !llvm::isASCII(c))
      page += "_x" + llvm::utohexstr(uint8_t(c));
    else
      page += c;
  }
  return page;
}

/// Whether a relative folder is one that CREATE_SUBDIRS makes, such as `d4/d2f`.
bool isHashedSubfolder(StringRef folder) {
  return folder.size() == 6 && folder[0] == 'd' && folder.substr(2, 2) == "/d" &&
         llvm::isHexDigit(folder[1]) && llvm::all_of(folder.substr(4), llvm::isHexDigit);
}

/// Whether a link leads to a page of the same docs, as against those of another project.
bool isLocal(StringRef href) {
  if (href.contains('$'))
    return href.starts_with("$");
  href.consume_front("../../");
  return !href.contains('/') || isHashedSubfolder(folderOf(href));
}

} // namespace

std::string decodePageName(StringRef page) {
  const bool isHashed = isHashedName(page);
  if (isHashed)
    page = page.take_front(KeptLength);
  std::string name;
  for (size_t at = 0; at < page.size(); ++at) {
    if (page[at] == '_' && at + 1 < page.size())
      at += decodeEscape(page.substr(at + 1), name);
    else
      name += page[at];
  }
  return name + (isHashed ? "..." : "");
}

bool isHashedName(StringRef page) {
  return page.size() == HashedLength && llvm::all_of(page.substr(KeptLength), llvm::isHexDigit);
}

bool hashesTo(StringRef name, StringRef hashed) {
  // Escapes only lengthen a name, at most fourfold.
  if (name.size() * 4 < HashedLength)
    return false;
  for (const bool escapesCapitals : {false, true}) {
    for (const bool escapesUnicode : {true, false}) {
      const std::string page = escape(name, escapesCapitals, escapesUnicode);
      if (StringRef(page).starts_with(hashed.take_front(KeptLength)) &&
          llvm::MD5::hash(llvm::arrayRefFromStringRef(page)).digest() == hashed.substr(KeptLength))
        return true;
    }
  }
  return false;
}

std::optional<unsigned> shortNameNumber(StringRef page) {
  unsigned number = 0;
  if (page.size() < 6 || !page.consume_front("a") || page.getAsInteger(10, number))
    return std::nullopt;
  return number;
}

std::string shortName(unsigned number) {
  const std::string digits = std::to_string(number);
  return "a" + std::string(5 - std::min<size_t>(digits.size(), 5), '0') + digits;
}

StringRef outputFolderOf(StringRef path) {
  const StringRef folder = folderOf(path);
  const StringRef above = folderOf(folderOf(folder));
  return isHashedSubfolder(folder.substr(above.size() + 1)) ? above : folder;
}

GraphName splitGraphName(StringRef stem) {
  if (stem.consume_back("__dep__incl"))
    return {stem, Direction::Includers};
  if (stem.consume_back("__incl"))
    return {stem, Direction::Includes};
  return {};
}

StringRef withoutDotFolders(StringRef spelling) {
  return spelling.contains("./") ? spelling.rsplit("./").second : spelling;
}

void setLink(MapNode &node, StringRef href) {
  StringRef page = stemOf(href.substr(href.rfind('$') + 1));
  const bool isListing = page.consume_back("_source") || page.consume_back("-source");
  if (isLocal(href)) {
    node.page = page;
    node.isListing = isListing;
  } else if (node.label.empty()) {
    node.label = decodePageName(page);
  }
}

} // namespace layerlint
