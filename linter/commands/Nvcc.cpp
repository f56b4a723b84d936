#include "commands/Nvcc.h"

#include "commands/CommandLine.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/VersionTuple.h>

#include <array>

namespace layerlint {
namespace {

/// An option of nvcc that takes a value.
struct NvccOption {
  enum class Use : uint8_t { Translate, PassToHost, NameHost, Drop };
  StringRef shortName, longName;
  Use use = Use::Drop;
  /// For `Translate`: GCC's spelling, to which the value is appended.
  StringRef gnuName;
};

constexpr auto NvccOptions = std::to_array<NvccOption>({
    {"-I", "--include-path", NvccOption::Use::Translate, "-I"},
    {"-D", "--define-macro", NvccOption::Use::Translate, "-D"},
    {"-U", "--undefine-macro", NvccOption::Use::Translate, "-U"},
    {"-O", "--optimize", NvccOption::Use::Translate, "-O"},
    {"-isystem", "--system-include", NvccOption::Use::Translate, "-isystem"},
    {"-include", "--pre-include", NvccOption::Use::Translate, "-include"},
    {"-std", "--std", NvccOption::Use::Translate, "-std="},
    {"-x", "--x", NvccOption::Use::Translate, "-x"},
    {"-Xcompiler", "--compiler-options", NvccOption::Use::PassToHost},
    {"-ccbin", "--compiler-bindir", NvccOption::Use::NameHost},
    // Clang would misread these, or take their values for options.
    {"-arch", "--gpu-architecture"},
    {"-maxrregcount", "--maxrregcount"},
    {"-Xlinker", "--linker-options"},
    {"-Xarchive", "--archive-options"},
    {"-Xptxas", "--ptxas-options"},
    {"-Xnvlink", "--nvlink-options"},
    {"-Xcudafe", "--cudafe-options"},
    {"-Xfatbin", "--fatbin-options"},
});

/// The macro that a word of an nvcc command defines, if any.
StringRef macroOfNvccFlag(StringRef word) {
  const StringRef flag = word.ltrim('-');
  auto isAnyOf = [&](ArrayRef<StringRef> names) {
    return word.starts_with("-") && llvm::is_contained(names, flag);
  };
  if (isAnyOf({"rdc=true", "relocatable-device-code=true", "dc", "device-c"}))
    return "__CUDACC_RDC__";
  if (isAnyOf({"extended-lambda", "expt-extended-lambda"}))
    return "__CUDACC_EXTENDED_LAMBDA__";
  if (isAnyOf({"expt-relaxed-constexpr"}))
    return "__CUDACC_RELAXED_CONSTEXPR__";
  return isAnyOf({"G", "device-debug"}) ? "__CUDACC_DEBUG__" : "";
}

/// If `words` start with `option`, removes it and returns its value.
std::optional<StringRef> takeNvccOption(ArrayRef<std::string> &words, const NvccOption &option) {
  StringRef value = words.front();
  const bool isLong = value.consume_front(option.longName);
  if (!isLong && !value.consume_front(option.shortName))
    return std::nullopt;
  const bool isSeparate = value.empty() && words.size() > 1;
  const bool mayBeJoined =
      !isLong && (option.shortName.size() == 2 || option.shortName == "-isystem");
  if (isSeparate)
    value = words[1];
  else if (!value.consume_front("=") && !mayBeJoined)
    return std::nullopt;
  words = words.drop_front(isSeparate ? 2 : 1);
  return value;
}

/// Splits a list at its commas, except those that are escaped or inside parentheses or quotes.
Strings splitNvccList(StringRef list) {
  Strings items(1);
  int depth = 0;
  bool isQuoted = false;
  for (size_t i = 0; i < list.size(); ++i) {
    isQuoted = isQuoted != (list[i] == '"');
    depth += int(list[i] == '(') - int(list[i] == ')');
    if (list[i] == ',' && depth <= 0 && !isQuoted)
      items.emplace_back();
    else
      items.back() += list[list.substr(i).starts_with("\\,") ? ++i : i];
  }
  std::erase(items, "");
  return items;
}

void applyNvccOption(const NvccOption &option, StringRef value, NvccHostCommand &host) {
  if (option.use == NvccOption::Use::NameHost)
    host.compiler = value;
  // nvcc removes quotes that the shell has left around a whole value.
  if (value.starts_with("\"") && value.ends_with("\"") && value.count('"') == 2)
    value = value.trim('"');
  for (const std::string &item : splitNvccList(value)) {
    if (option.use == NvccOption::Use::Translate)
      host.arguments.push_back(option.gnuName.str() + item);
    else if (option.use == NvccOption::Use::PassToHost)
      llvm::append_range(host.arguments, splitWords(item, CompilerFamily::Nvcc));
  }
}

/// The number that follows the first `marker` in a file.
std::optional<unsigned> numberAfter(const Snapshot &snapshot, StringRef path, StringRef marker) {
  const std::optional<StringRef> text =
      llvm::expectedToStdOptional(snapshot.read(snapshot.realPath(path), limits::SourceBytes));
  StringRef rest = text.value_or("").split(marker).second.ltrim();
  unsigned number = 0;
  return rest.consumeInteger(10, number) ? std::nullopt : std::optional(number);
}

/// The version that a toolkit's headers state, or else the one in a path such as /opt/cuda-11.8.
llvm::VersionTuple cudaVersion(const Snapshot &snapshot, ArrayRef<IncludeFolder> folders,
                               StringRef nvcc) {
  for (const IncludeFolder &folder : folders) {
    std::optional<unsigned> number =
        numberAfter(snapshot, joinPath(folder.path, "cuda.h"), "#define CUDA_VERSION");
    if (!number)
      number = numberAfter(snapshot, joinPath(folder.path, "cuda_runtime_api.h"),
                           "#define CUDART_VERSION");
    if (number)
      return llvm::VersionTuple(*number / 1000, *number % 1000 / 10);
  }
  const StringRef home = baseName(folderOf(folderOf(nvcc)));
  llvm::VersionTuple version;
  if (version.tryParse(home.drop_until(llvm::isDigit)) || !version.getMinor())
    return llvm::VersionTuple(12, 0);
  return version;
}

} // namespace

NvccHostCommand translateNvcc(ArrayRef<std::string> arguments) {
  NvccHostCommand host;
  while (!arguments.empty()) {
    const bool wasTaken = llvm::any_of(NvccOptions, [&](const NvccOption &option) {
      const std::optional<StringRef> value = takeNvccOption(arguments, option);
      if (value)
        applyNvccOption(option, *value, host);
      return value.has_value();
    });
    if (wasTaken)
      continue;
    // Any other option is either nvcc's own, which the filter will drop, or one that nvcc forwards
    // under -forward-unknown-to-host-compiler.
    const StringRef macro = macroOfNvccFlag(arguments.front());
    host.arguments.push_back(macro.empty() ? arguments.front() : "-D" + macro.str());
    arguments = arguments.drop_front();
  }
  return host;
}

CudaToolkit findCudaToolkit(const Snapshot &snapshot, StringRef nvcc) {
  CudaToolkit toolkit;
  for (const StringRef home : {"../targets/x86_64-linux", "../targets/sbsa-linux", ".."}) {
    for (const StringRef name : {"include", "include/cccl"}) {
      std::string folder = snapshot.realPath(joinPath(joinPath(folderOf(nvcc), home), name));
      if (snapshot.kindOf(folder) != EntryKind::Folder)
        continue;
      if (snapshot.kindOf(joinPath(folder, "cuda_runtime.h")) == EntryKind::File)
        toolkit.runtimeInclude = "#include <cuda_runtime.h>\n";
      // A distribution's nvcc has /usr/include here, which must not precede the C++ library.
      toolkit.includeFolders.push_back({IncludeFolder::Group::After, std::move(folder)});
    }
  }
  const llvm::VersionTuple version = cudaVersion(snapshot, toolkit.includeFolders, nvcc);
  toolkit.versionMacros = llvm::formatv("#define __CUDACC_VER_MAJOR__ {0}\n"
                                        "#define __CUDACC_VER_MINOR__ {1}\n"
                                        "#define __CUDACC_VER_BUILD__ 0\n",
                                        version.getMajor(), version.getMinor().value_or(0));
  return toolkit;
}

} // namespace layerlint
