#include "commands/GccInstallation.h"

#include "commands/CommandLine.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace layerlint {
namespace {

/// The version in a name such as `g++-11`, `gcc12` or `x86_64-linux-gnu-gcc-9.4`.
llvm::VersionTuple versionInName(StringRef name) {
  const size_t stem = programName(name).size();
  return leadingVersion(name.substr(stem).ltrim('-'));
}

/// A folder that GCC names after its version, such as lib/gcc/x86_64-linux-gnu/12.
struct VersionFolder {
  std::string path;
  llvm::VersionTuple version;
  bool hasCxxLibrary = false;
};

class GccFinder {
public:
  GccFinder(const DriverOptions &options, StringRef target, llvm::vfs::FileSystem &files)
      : options(options), target(target.str()), files(files),
        prefix(folderOf(folderOf(options.compiler)).str()) {}

  GccInstallation find() {
    if (isGcc(options))
      findOwnFolder();
    if (!target.empty()) {
      findCrossSysroot();
      findCrossHeaders();
    }
    return std::move(found);
  }

private:
  std::vector<VersionFolder> versionsIn(const std::string &folder) {
    std::vector<VersionFolder> versions;
    for (const std::string &path : pathsInFolder(files, folder))
      if (const llvm::VersionTuple version = leadingVersion(baseName(path)); !version.empty())
        versions.push_back({path, version});
    return versions;
  }

  /// Prefers the version that is known already, then one with a C++ library, then the newest.
  const VersionFolder *choose(ArrayRef<VersionFolder> folders) const {
    const auto *best = std::ranges::max_element(folders, {}, [&](const VersionFolder &folder) {
      return std::tuple(folder.version == found.version,
                        folder.version.getMajor() == found.version.getMajor(), folder.hasCxxLibrary,
                        folder.version);
    });
    return best == folders.end() ? nullptr : best;
  }

  bool servesTarget(StringRef folderName) const {
    const llvm::Triple folder(llvm::Triple::normalize(folderName));
    const llvm::Triple host(llvm::sys::getDefaultTargetTriple());
    return target.empty() ? folder.getArch() == host.getArch() && folder.getOS() == host.getOS()
                          : folderName == target;
  }

  /// Every `lib/gcc/TARGET/VERSION` for the compiler's target.
  std::vector<VersionFolder> installedVersions() {
    std::vector<VersionFolder> installed;
    for (const StringRef home : {"lib/gcc", "lib64/gcc", "lib/gcc-cross"}) {
      for (const std::string &targetFolder : pathsInFolder(files, joinPath(prefix, home))) {
        if (!servesTarget(baseName(targetFolder)))
          continue;
        for (VersionFolder &folder : versionsIn(targetFolder)) {
          const std::string library = "include/c++/" + baseName(folder.path).str();
          folder.hasCxxLibrary =
              files.exists(joinPath(prefix, library)) ||
              files.exists(joinPath(joinPath(prefix, baseName(targetFolder)), library)) ||
              files.exists(folder.path + "/include/c++");
          installed.push_back(std::move(folder));
        }
      }
    }
    return installed;
  }

  void findOwnFolder() {
    found.version = versionInName(options.linkedName);
    if (found.version.empty())
      found.version = versionInName(baseName(options.compiler));
    std::vector<VersionFolder> installed = installedVersions();
    const bool isInstalled = !installed.empty();
    // A native compiler that is not on this machine gets the system's headers, and so its version.
    if (!isInstalled && target.empty()) {
      prefix = "/usr";
      installed = installedVersions();
    }
    const VersionFolder *own = choose(installed);
    if (own == nullptr)
      return;
    if (found.version.empty() || own->version.getMajor() == found.version.getMajor())
      found.version = own->version;
    if (isInstalled && own->hasCxxLibrary)
      found.folderForDriver = own->path;
    addHeaderFolder(own->path + "/include"); // It holds omp.h and quadmath.h.
    addHeaderFolder(own->path + "/include-fixed");
  }

  /// A cross GCC for Linux needs no `--sysroot`, because the path is compiled into it. This looks
  /// for the sysroot where Buildroot, crosstool-NG, conda and Arm put it.
  void findCrossSysroot() {
    for (const StringRef name : {"sysroot", "libc"})
      if (std::string sysroot = joinPath(joinPath(prefix, target), name);
          found.sysroot.empty() && files.exists(sysroot + "/usr/include"))
        found.sysroot = std::move(sysroot);
  }

  /// A bare-metal GCC keeps its C and C++ libraries in a folder named after the target.
  void findCrossHeaders() {
    const Strings compilerHeaders = std::exchange(found.headerFolders, {});
    for (const std::string &home : {target, "lib/" + target}) {
      const std::string include = joinPath(prefix, home + "/include");
      const std::vector<VersionFolder> libraries = versionsIn(include + "/c++");
      const VersionFolder *library = choose(libraries);
      if (library != nullptr && found.version.empty() && isGcc(options))
        found.version = library->version;
      if (library != nullptr && isCxx(options.language))
        for (const std::string &name : Strings{"", target, "backward"})
          addHeaderFolder(joinPath(library->path, name));
      addHeaderFolder(include);
    }
    llvm::append_range(found.headerFolders, compilerHeaders);
  }

  void addHeaderFolder(const std::string &folder) {
    if (files.exists(folder))
      found.headerFolders.push_back(folder);
  }

  const DriverOptions &options;
  const std::string target;
  llvm::vfs::FileSystem &files;
  /// The folder that holds the installation's `bin/`, `lib/` and `include/`.
  std::string prefix;
  GccInstallation found;
};

} // namespace

llvm::VersionTuple leadingVersion(StringRef text) {
  llvm::VersionTuple version;
  const StringRef digits = text.take_while([](char c) { return llvm::isDigit(c) || c == '.'; });
  return version.tryParse(digits.rtrim('.')) ? llvm::VersionTuple() : version;
}

Strings pathsInFolder(llvm::vfs::FileSystem &files, const Twine &folder) {
  Strings paths;
  std::error_code error;
  for (auto entry = files.dir_begin(folder, error);
       !error && entry != llvm::vfs::directory_iterator(); entry.increment(error))
    paths.push_back(entry->path().str());
  return paths;
}

bool isGcc(const DriverOptions &options) {
  // GCC has no such option, so `cc` with `--target` in the config's `flags` must mean Clang.
  if (llvm::any_of(options.flags,
                   [](StringRef flag) { return flag.ltrim('-').starts_with("target"); }))
    return false;
  const std::string name = programName(options.compiler);
  return !StringRef(options.linkedName).contains("clang") &&
         llvm::is_contained<StringRef>({"gcc", "g++", "cc", "c++"},
                                       StringRef(name).substr(name.rfind('-') + 1));
}

GccInstallation findGccInstallation(const DriverOptions &options, StringRef target,
                                    llvm::vfs::FileSystem &files) {
  GccInstallation found = GccFinder(options, target, files).find();
  // Distributions name the folder by the major version alone. The first release of each is N.1.
  if (!found.version.empty() && !found.version.getMinor())
    found.version = llvm::VersionTuple(found.version.getMajor(), 1);
  return found;
}

StringRef defaultGccStandard(llvm::VersionTuple version, Language language) {
  using Default = std::pair<unsigned, StringRef>;
  static constexpr std::array<Default, 4> CxxDefaults{
      {{16, "gnu++20"}, {11, "gnu++17"}, {6, "gnu++14"}, {1, "gnu++98"}}};
  static constexpr std::array<Default, 4> CDefaults{
      {{15, "gnu23"}, {8, "gnu17"}, {5, "gnu11"}, {1, "gnu89"}}};
  for (const auto &[since, standard] : isCxx(language) ? CxxDefaults : CDefaults)
    if (version.getMajor() >= since)
      return standard;
  return "";
}

} // namespace layerlint
