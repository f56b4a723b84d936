#include "commands/VendorOptions.h"

#include "commands/OptionFilter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

using Family = CompilerFamily;

struct Translation {
  StringRef option, gnuOption;
  /// Unset for an option that no other compiler uses for something else.
  std::optional<Family> family;
  /// The value is a list with commas.
  bool isList = false;
};

constexpr Translation WithValue[] = {{"--include_path", "-I"},
                                     {"--system_include_dir", "-isystem"},
                                     {"--preinclude", "-include"},
                                     {"--define", "-D"},
                                     {"--undefine", "-U"},
                                     {"-i", "-I", Family::Ti},
                                     {"-d", "-D", Family::Ti},
                                     {"-I", "-I", Family::Armcc, true},
                                     {"-J", "-isystem", Family::Armcc, true}};

constexpr std::pair<StringRef, StringRef> WithoutValue[] = {
    {"--c89", "-std=c89"},     {"--c90", "-std=c89"},
    {"--c99", "-std=c99"},     {"--c11", "-std=c11"},
    {"--c++03", "-std=c++03"}, {"--c++14", "-std=c++14"},
    {"--c++17", "-std=c++17"}, {"--cpp", "-xc++"},
    {"--c++", "-xc++"},        {"--ec++", "-xc++"},
    {"--eec++", "-xc++"},      {"--cpp_default", "-xc++"},
    {"--cpp11", "-std=c++11"}, {"--no_system_include", "-nostdinc"}};

/// The macros by which code tells the compiler from GCC. A version is a recent one.
Strings macrosOf(const CommandLine &command) {
  if (command.family == Family::Ti)
    return {"-U__GNUC__", "-D__TI_COMPILER_VERSION__=22006000"};
  if (command.family == Family::Armcc)
    return {"-U__GNUC__", "-D__CC_ARM", "-D__ARMCC_VERSION=5060960"};
  const StringRef name =
      StringRef(command.compiler).substr(command.compiler.find_last_of("/\\") + 1);
  return {"-U__GNUC__", "-D__IAR_SYSTEMS_ICC__=9", "-D__" + name.split('.').first.upper() + "__"};
}

/// Returns whether `words[index]` is an option with a value that has a translation.
bool translateOption(Family family, ArrayRef<std::string> words, size_t &index, Strings &out) {
  for (const Translation &known : WithValue) {
    const std::optional<StringRef> value = known.family.value_or(family) == family
                                               ? takeOptionValue(known.option, words, index)
                                               : std::nullopt;
    if (!value)
      continue;
    for (const StringRef item : llvm::split(*value, known.isList ? ',' : '\0'))
      llvm::append_range(out, Strings{known.gnuOption.str(), item.str()});
    return true;
  }
  return false;
}

} // namespace

std::optional<CompilerFamily> vendorOf(StringRef compiler) {
  const std::string lower = compiler.substr(compiler.find_last_of("/\\") + 1).lower();
  StringRef name = lower;
  name.consume_back(".exe");
  if (llvm::is_contained<StringRef>(
          {"armcl", "cl2000", "cl430", "cl470", "cl500", "cl55", "cl6x", "cl7x", "clpru"}, name))
    return Family::Ti;
  if (name == "armcc")
    return Family::Armcc;
  // IAR's are iccarm, iccavr and so on. Intel's is icc, or icc-2021.
  if (name.consume_front("icc") && !name.empty() && llvm::all_of(name, llvm::isAlnum))
    return Family::Iar;
  return std::nullopt;
}

ArrayRef<StringRef> optionFileOptionsOf(CompilerFamily family) {
  static constexpr StringRef OfNvcc[] = {"--options-file", "-optf"}, OfIar[] = {"--f", "-f"},
                             OfOthers[] = {"--cmd_file", "-@", "--via"};
  if (family == Family::Nvcc)
    return OfNvcc;
  return family == Family::Iar ? ArrayRef(OfIar) : ArrayRef(OfOthers);
}

std::optional<StringRef> takeOptionValue(StringRef option, ArrayRef<std::string> words,
                                         size_t &index) {
  StringRef value = words[index];
  if (!value.consume_front(option))
    return std::nullopt;
  if (value.empty())
    return index + 1 < words.size() ? std::optional<StringRef>(words[++index]) : std::nullopt;
  return value.consume_front("=") || !option.starts_with("--") ? std::optional(value)
                                                               : std::nullopt;
}

void translateVendorOptions(CommandLine &command) {
  const bool isVendor = command.family >= Family::Ti;
  if (!isVendor &&
      llvm::none_of(command.arguments, [](StringRef word) { return word.starts_with("--"); }))
    return;
  const Strings words = std::exchange(command.arguments, isVendor ? macrosOf(command) : Strings());
  for (size_t index = 0; index < words.size(); ++index) {
    if (translateOption(command.family, words, index, command.arguments))
      continue;
    const StringRef word = words[index];
    const auto *flag = llvm::find_if(WithoutValue, [&](auto known) { return known.first == word; });
    if (isVendor && flag != std::end(WithoutValue))
      command.arguments.push_back(flag->second.str());
    // Clang would take a vendor's other options for its own, such as TI's -ml for a processor's.
    else if (!isVendor || !word.starts_with("-") || mayAffectSearchPath(word) ||
             llvm::is_contained({"-I", "-D", "-U", "-o"}, word.take_front(2)))
      command.arguments.push_back(words[index]);
  }
}

} // namespace layerlint
