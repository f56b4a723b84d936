#include "commands/Nvcc.h"

#include "commands/CommandLine.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace layerlint {

Strings translateNvcc(ArrayRef<std::string> arguments) {
  struct Spelling {
    StringRef brief, full, gnu;
  };
  static constexpr std::array<Spelling, 8> Spellings{{{"-isystem", "--system-include", "-isystem"},
                                                      {"-include", "--pre-include", "-include"},
                                                      {"-std", "--std", "-std="},
                                                      {"-Xcompiler", "--compiler-options", ""},
                                                      {"-x", "--x", "-x"},
                                                      {"-I", "--include-path", "-I"},
                                                      {"-D", "--define-macro", "-D"},
                                                      {"-U", "--undefine-macro", "-U"}}};
  Strings translated;
  for (size_t i = 0; i < arguments.size(); ++i) {
    for (const Spelling &option : Spellings) {
      StringRef value = arguments[i];
      if (!value.consume_front(option.full) && !value.consume_front(option.brief))
        continue;
      if (value.empty() && i + 1 < arguments.size())
        value = arguments[++i];
      else
        value.consume_front("=");
      // A value is a list with commas, unless they are inside a macro's parentheses or quotes.
      const bool isOneValue = option.gnu == "-D" && value.find_first_of("(\"") != StringRef::npos;
      for (const StringRef item : llvm::split(value, isOneValue ? '\0' : ',')) {
        if (option.gnu.empty())
          llvm::append_range(translated, splitWords(item, CompilerFamily::Gnu));
        else if (!item.empty())
          translated.push_back((option.gnu + item).str());
      }
      break;
    }
  }
  return translated;
}

} // namespace layerlint
