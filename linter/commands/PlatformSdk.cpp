#include "commands/PlatformSdk.h"

#include "commands/GccInstallation.h"
#include "commands/VendorOptions.h"
#include "support/Paths.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/TargetParser/Triple.h>

namespace layerlint {
namespace {

/// Only for the variables that `CacheSlot` takes into its identity.
std::string folderInVariable(StringRef name) {
  return internalPath(llvm::sys::Process::GetEnv(name).value_or(""));
}

bool hasFlagWith(const DriverOptions &options, std::initializer_list<StringRef> parts) {
  return llvm::any_of(options.flags, [&](StringRef flag) {
    return llvm::any_of(parts, [&](StringRef part) { return flag.contains(part); });
  });
}

/// A toolset is a folder such as `Microsoft Visual
/// Studio/2022/Community/VC/Tools/MSVC/14.38.33130`. Prefers the one that holds the compiler, then
/// the newest of the compiler's Visual Studio, then the newest of any. Empty if there is none.
std::string findMsvcToolset(StringRef compiler, llvm::vfs::FileSystem &files) {
  Strings toolsets;
  for (StringRef folder = compiler; hasParent(folder); folder = folderOf(folder)) {
    if (endsWithPath(folderOf(folder), "Tools/MSVC") && files.exists(folder + "/include"))
      return folder.str();
    if (endsWithPath(folder, "VC/Tools"))
      toolsets = pathsInFolder(files, folder + "/MSVC");
  }
  if (toolsets.empty())
    for (const StringRef variable : {"ProgramFiles", "ProgramFiles(x86)"})
      if (const std::string programs = folderInVariable(variable); !programs.empty())
        for (const std::string &year : pathsInFolder(files, programs + "/Microsoft Visual Studio"))
          for (const std::string &edition : pathsInFolder(files, year))
            llvm::append_range(toolsets, pathsInFolder(files, edition + "/VC/Tools/MSVC"));
  // An update can leave the folder of an old toolset behind, empty.
  std::erase_if(toolsets, [&](StringRef folder) { return !files.exists(folder + "/include"); });
  const auto newest = std::ranges::max_element(
      toolsets, {}, [](StringRef folder) { return leadingVersion(baseName(folder)); });
  return newest == toolsets.end() ? "" : *newest;
}

// Given the toolset, Clang's driver finds the Windows SDK in the registry.
Strings msvcFlags(const DriverOptions &options, llvm::vfs::FileSystem &files) {
  // Microsoft's C++ library refuses a Clang that is older than it.
  Strings flags{"-D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH"};
  const std::string toolset = hasFlagWith(options, {"vctoolsdir", "winsysroot", "visualc-tools"})
                                  ? ""
                                  : findMsvcToolset(options.compiler, files);
  if (toolset.empty())
    return flags;
  // The compiler of toolset 14.38 has the version 19.38.
  if (const std::optional<unsigned> minor = leadingVersion(baseName(toolset)).getMinor();
      minor && !hasFlagWith(options, {"-fmsc-version"}))
    flags.push_back("-fms-compatibility-version=19." + std::to_string(*minor));
  if (folderInVariable("INCLUDE").empty())
    llvm::append_range(
        flags,
        Strings{options.isMsvcStyle ? "/vctoolsdir" : "-Xmicrosoft-visualc-tools-root", toolset});
  return flags;
}

/// Looks where `xcrun` does, unless the compiler lies in an Xcode or its command line tools.
Strings macSdkFlags(const DriverOptions &options, llvm::vfs::FileSystem &files) {
  if (hasFlagWith(options, {"sysroot"}) || !folderInVariable("SDKROOT").empty())
    return {};
  const StringRef compiler = options.compiler;
  const std::string chosen = folderInVariable("DEVELOPER_DIR");
  for (const std::string &developer :
       Strings{compiler.split("/Toolchains/").first.split("/usr/bin/").first.str(), chosen,
               chosen.empty() ? "" : chosen + "/Contents/Developer", "/var/db/xcode_select_link",
               "/Applications/Xcode.app/Contents/Developer", "/Library/Developer/CommandLineTools"})
    for (const StringRef below : {"Platforms/MacOSX.platform/Developer/SDKs", "SDKs"})
      if (const std::string sdk = joinPath(joinPath(developer, below), "MacOSX.sdk");
          !developer.empty() && files.exists(sdk))
        return {"-isysroot" + sdk};
  return {};
}

} // namespace

std::string targetOfWindowsCompiler(const DriverOptions &options, llvm::vfs::FileSystem &files) {
  // cl.exe lies in a folder such as bin/Hostx64/x86.
  const StringRef folder = folderOf(options.compiler), prefix = folderOf(folder);
  if (programName(options.compiler) == "cl" && baseName(prefix).starts_with_insensitive("Host"))
    return llvm::StringSwitch<std::string>(baseName(folder).lower())
               .Case("x86", "i686")
               .Case("arm", "thumbv7")
               .Case("arm64", "aarch64")
               .Default("x86_64") +
           "-pc-windows-msvc";
  if (!IsWindows || options.isMsvcStyle || vendorOf(options.compiler))
    return "";
  auto hasMsvc = [&] {
    return !folderInVariable("INCLUDE").empty() ||
           !findMsvcToolset(options.compiler, files).empty();
  };
  // A `cc` that does not exist is the compiler of the config's `flags`, and stands for any.
  if (baseName(options.compiler) == "cc" && hasMsvc())
    return "x86_64-pc-windows-msvc";
  for (const StringRef target : {"x86_64-w64-mingw32", "i686-w64-mingw32", "aarch64-w64-mingw32"})
    if (files.exists(joinPath(prefix, target)))
      return target.str();
  const bool isMinGw = isGcc(options) || files.exists(joinPath(prefix, "include/_mingw.h"));
  return !isMinGw && hasMsvc() ? "x86_64-pc-windows-msvc" : "";
}

Strings sdkFlags(const DriverOptions &options, const llvm::Triple &target,
                 llvm::vfs::FileSystem &files) {
  if (options.isMsvcStyle || target.isKnownWindowsMSVCEnvironment())
    return msvcFlags(options, files);
  return target.isMacOSX() ? macSdkFlags(options, files) : Strings();
}

} // namespace layerlint
