#include "scan/directives/Characters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace layerlint {

size_t unicodeSpaceLength(StringRef text) {
  const llvm::UTF8 *next = text.bytes_begin();
  llvm::UTF32 code = 0;
  if (text.empty() || llvm::convertUTF8Sequence(&next, text.bytes_end(), &code,
                                                llvm::strictConversion) != llvm::conversionOK)
    return 0;
  // Clang keeps its list, `UnicodeWhitespaceCharRanges`, in a private header.
  const bool isSpace =
      (code >= 0x2000 && code <= 0x200A) ||
      llvm::is_contained<llvm::UTF32>(
          {0x85, 0xA0, 0x1680, 0x180E, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000}, code);
  return isSpace ? size_t(next - text.bytes_begin()) : 0;
}

} // namespace layerlint
