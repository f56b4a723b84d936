#include "change/BuildFiles.h"

#include "support/FileTypes.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {
namespace {

/// Build files mention these only to install them.
bool isDocumentation(StringRef path) {
  return llvm::is_contained<StringRef>({".md", ".rst", ".adoc"}, extensionOf(path)) ||
         baseName(path).starts_with("README") || baseName(path).starts_with("LICENSE");
}

} // namespace

bool isBuildFile(StringRef path) {
  static constexpr StringRef Names[] = {"CMakeLists.txt",
                                        "CMakePresets.json",
                                        "CMakeUserPresets.json",
                                        "meson.build",
                                        "meson.options",
                                        "meson_options.txt",
                                        "BUILD",
                                        "BUCK",
                                        "WORKSPACE",
                                        ".bazelrc",
                                        "configure",
                                        "SConstruct",
                                        "SConscript",
                                        "wscript",
                                        "Jamfile",
                                        "Jamroot",
                                        "xmake.lua",
                                        "premake5.lua",
                                        "build.zig",
                                        "conanfile.txt",
                                        "conanfile.py",
                                        "vcpkg.json",
                                        "platformio.ini",
                                        "prj.conf",
                                        ".config",
                                        "compile_commands.json",
                                        "compile_flags.txt"};
  static constexpr StringRef Prefixes[] = {"Makefile", "makefile", "GNUmakefile",
                                           "Kbuild",   "Kconfig",  "sdkconfig"};
  static constexpr StringRef ScriptExtensions[] = {
      ".cmake", ".mk",   ".mak",     ".make",  ".am",      ".ac",       ".m4",  ".ninja", ".bazel",
      ".bzl",   ".gn",   ".gni",     ".gyp",   ".gypi",    ".bp",       ".jam", ".pro",   ".pri",
      ".qbs",   ".wrap", ".vcxproj", ".props", ".pbxproj", ".xcconfig", ".rsp"};
  static constexpr StringRef TemplateExtensions[] = {
      ".in",  ".cmakein", ".meson", ".j2", ".jinja", ".proto", ".fbs", ".capnp", ".thrift",
      ".idl", ".mojom",   ".td",    ".ui", ".y",     ".yy",    ".l",   ".ll"};

  const StringRef name = baseName(path), extension = extensionOf(path);
  return llvm::is_contained(Names, name) || llvm::is_contained(ScriptExtensions, extension) ||
         llvm::is_contained(TemplateExtensions, extension) ||
         (!usesPreprocessor(name) &&
          llvm::any_of(Prefixes, [&](StringRef prefix) { return name.starts_with(prefix); }));
}

std::optional<std::string> changedInputOfBuild(const Workspace &workspace, const Changes &changes) {
  Strings candidates;
  for (const PathChange &changed : changes)
    if (changed.after.kind == GitObject::Kind::File && !isCFamilyFile(changed.path) &&
        !isDocumentation(changed.path))
      candidates.push_back(changed.path);
  const std::optional<Git> &git = workspace.git();
  if (candidates.empty() || !git)
    return std::nullopt;

  for (const std::string &script :
       llvm::expectedToOptional(git->trackedPaths(git->top())).value_or(Strings())) {
    if (!isBuildFile(script))
      continue;
    const StringRef text =
        llvm::expectedToOptional(workspace.snapshot().read(script, limits::SourceBytes))
            .value_or("");
    for (const std::string &path : candidates)
      if (text.contains(baseName(path)))
        return relativePath(workspace.root(), path);
  }
  return std::nullopt;
}

} // namespace layerlint
