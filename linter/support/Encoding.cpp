#include "support/Encoding.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

namespace layerlint {

void normalizeSource(std::string &bytes) {
  const ArrayRef<char> units(bytes.data(), bytes.size());
  const StringRef start = StringRef(bytes).take_front(4);
  const bool isUtf32 =
      start == StringRef("\xFF\xFE\0\0", 4) || start == StringRef("\0\0\xFE\xFF", 4);
  if (std::string text;
      isUtf32 ? llvm::convertUTF32ToUTF8String(units, text)
              : llvm::hasUTF16ByteOrderMark(units) && llvm::convertUTF16ToUTF8String(units, text))
    bytes = std::move(text);
  while (bytes.starts_with("\xEF\xBB\xBF"))
    bytes.erase(0, 3);
  for (size_t at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1))
    if (bytes[at + 1] != '\n')
      bytes[at] = '\n';
}

std::string decodeText(std::string bytes) {
  normalizeSource(bytes);
  std::erase(bytes, '\r');
  return toUtf8(bytes);
}

std::string toUtf8(StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

} // namespace layerlint
