#include "project/BuildFiles.h"

#include "support/FileTypes.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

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

} // namespace layerlint
