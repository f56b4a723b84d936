#include "support/Encoding.h"

#include <llvm/Support/ConvertUTF.h>

#include <array>

namespace layerlint {
namespace {

constexpr uint32_t ReplacementCharacter = 0xFFFD;

void appendCodePoint(std::string &out, uint32_t codePoint) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> buffer{};
  char *end = buffer.data();
  if (!llvm::ConvertCodePointToUTF8(codePoint, end))
    llvm::ConvertCodePointToUTF8(ReplacementCharacter, end = buffer.data());
  out.append(buffer.data(), end);
}

struct WideForm {
  unsigned unitBytes;
  bool bigEndian;
  unsigned markBytes;
};

std::optional<WideForm> detectWideForm(StringRef bytes) {
  if (bytes.starts_with(StringRef("\xFF\xFE\0\0", 4)))
    return WideForm{4, false, 4};
  if (bytes.starts_with(StringRef("\0\0\xFE\xFF", 4)))
    return WideForm{4, true, 4};
  if (bytes.starts_with("\xFF\xFE"))
    return WideForm{2, false, 2};
  if (bytes.starts_with("\xFE\xFF"))
    return WideForm{2, true, 2};
  // Without a mark, UTF-16 shows in the zero half of its first ASCII characters.
  if (bytes.size() >= 4 && bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0)
    return WideForm{2, false, 0};
  if (bytes.size() >= 4 && bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0)
    return WideForm{2, true, 0};
  return std::nullopt;
}

std::string decodeWide(StringRef bytes, WideForm form) {
  auto unitAt = [&](size_t at) {
    uint32_t unit = 0;
    for (unsigned i = 0; i < form.unitBytes; ++i)
      unit = unit << 8 | uint8_t(bytes[at + (form.bigEndian ? i : form.unitBytes - 1 - i)]);
    return unit;
  };
  std::string out;
  for (size_t at = form.markBytes; at + form.unitBytes <= bytes.size(); at += form.unitBytes) {
    uint32_t codePoint = unitAt(at);
    const bool startsPair = form.unitBytes == 2 && (codePoint & 0xFC00) == 0xD800 &&
                            at + 4 <= bytes.size() && (unitAt(at + 2) & 0xFC00) == 0xDC00;
    if (startsPair) {
      at += 2;
      codePoint = 0x10000 + ((codePoint & 0x3FF) << 10) + (unitAt(at) & 0x3FF);
    }
    appendCodePoint(out, codePoint);
  }
  return out;
}

const llvm::UTF8 *asUnits(const char *text) { return reinterpret_cast<const llvm::UTF8 *>(text); }

} // namespace

void normalizeSource(std::string &bytes) {
  if (const std::optional<WideForm> form = detectWideForm(bytes))
    bytes = decodeWide(bytes, *form);
  while (StringRef(bytes).starts_with("\xEF\xBB\xBF"))
    bytes.erase(0, 3);
  for (size_t at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1))
    if (bytes[at + 1] != '\n')
      bytes[at] = '\n';
}

std::string decodeText(std::string bytes) {
  normalizeSource(bytes);
  if (bytes.find('\r') != std::string::npos)
    std::erase(bytes, '\r');
  return isUtf8(bytes) ? std::move(bytes) : toUtf8(bytes);
}

bool isUtf8(StringRef bytes) {
  unsigned char seen = 0;
  for (const char byte : bytes)
    seen |= static_cast<unsigned char>(byte);
  const llvm::UTF8 *start = asUnits(bytes.begin());
  return seen < 0x80 || llvm::isLegalUTF8String(&start, asUnits(bytes.end())) != 0;
}

std::string toUtf8(StringRef bytes) {
  if (isUtf8(bytes))
    return bytes.str();
  std::string out;
  while (!bytes.empty()) {
    size_t length = 1;
    if (llvm::isLegalUTF8Sequence(asUnits(bytes.begin()), asUnits(bytes.end())) != 0) {
      length = llvm::getNumBytesForUTF8(bytes.front());
      out += bytes.take_front(length);
    } else {
      appendCodePoint(out, uint8_t(bytes.front()));
    }
    bytes = bytes.drop_front(length);
  }
  return out;
}

std::string toLatin1(StringRef utf8) {
  std::string out;
  for (size_t at = 0; at < utf8.size(); ++at) {
    const auto lead = uint8_t(utf8[at]);
    if ((lead & 0xFE) == 0xC2 && at + 1 < utf8.size())
      out += char((lead & 3) << 6 | (utf8[++at] & 0x3F));
    else
      out += char(lead);
  }
  return out;
}

} // namespace layerlint
