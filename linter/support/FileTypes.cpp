#include "support/FileTypes.h"

#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace layerlint {
namespace {

enum class FileRole : uint8_t { None, Header, Source, OtherLanguage };

struct FileType {
  FileRole role = FileRole::None;
  std::optional<Language> language;
};

/// The extensions of Clang's driver (`types::lookupTypeForExtension`), with those that other
/// compilers use for modules and that projects use for headers.
llvm::StringMap<FileType> makeExtensionTable() {
  llvm::StringMap<FileType> types;
  auto add = [&](FileType type, std::initializer_list<StringRef> extensions) {
    for (const StringRef extension : extensions)
      types[extension] = type;
  };
  add({FileRole::Header}, {".h", ".inl"});
  add({FileRole::Header, Language::Cxx},
      {".H", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tcc", ".tpp", ".txx", ".cuh"});
  add({FileRole::Source, Language::C}, {".c"});
  add({FileRole::Source, Language::Cxx},
      {".C", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cu", ".hip"});
  add({FileRole::Source, Language::Cxx},
      {".cppm", ".ccm", ".cxxm", ".c++m", ".ixx", ".mpp", ".mxx"});
  add({FileRole::Source, Language::ObjC}, {".m"});
  add({FileRole::Source, Language::ObjCxx}, {".M", ".mm"});
  add({FileRole::OtherLanguage, Language::C}, {".S", ".sx", ".cl"});
  add({FileRole::OtherLanguage, Language::Cxx}, {".clcpp", ".hlsl", ".hlsli"});
  add({FileRole::OtherLanguage}, {".F", ".FOR", ".FPP", ".F90", ".F95", ".F03", ".F08"});
  // Fragments that are made to be included, and Arduino sketches.
  add({FileRole::OtherLanguage}, {".inc", ".ino"});
  return types;
}

/// Case matters only where the table has both forms, as with `.c` and `.C`.
FileType typeOf(StringRef path) {
  static const llvm::StringMap<FileType> Types = makeExtensionTable();
  const StringRef extension = extensionOf(path);
  const auto exact = Types.find(extension);
  return exact != Types.end() ? exact->second : Types.lookup(extension.lower());
}

StringRef withoutTemplateSuffix(StringRef path) {
  while (llvm::is_contained({".in", ".cmake", ".cmakein", ".meson"}, extensionOf(path)))
    path = path.drop_back(extensionOf(path).size());
  return path;
}

} // namespace

bool isSourceFile(StringRef path) { return typeOf(path).role == FileRole::Source; }

bool isHeaderFile(StringRef path) { return typeOf(path).role == FileRole::Header; }

bool usesPreprocessor(StringRef path) { return typeOf(path).role != FileRole::None; }

bool isTemplate(StringRef path) { return withoutTemplateSuffix(path) != path; }

bool mayHoldIncludes(StringRef path) {
  const StringRef made = withoutTemplateSuffix(path), extension = extensionOf(made);
  if (extension.empty())
    return made == path && !baseName(path).starts_with(".");
  return usesPreprocessor(made) || llvm::is_contained({".def", ".icc", ".pch"}, extension);
}

std::optional<Language> languageOfFile(StringRef path) {
  return typeOf(withoutTemplateSuffix(path)).language;
}

} // namespace layerlint
