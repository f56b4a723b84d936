#include "scan/clang/Toolchain.h"

#include "commands/GccInstallation.h"
#include "commands/PlatformSdk.h"
#include "commands/VendorOptions.h"
#include "scan/clang/QuietDiagnostics.h"
#include "scan/clang/TreeFileSystem.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Basic/Version.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Driver/ToolChain.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <llvm/TargetParser/Host.h>

namespace layerlint {
namespace {

/// `aarch64-linux-gnu` for `aarch64-linux-gnu-g++-12`; empty if the name has no such prefix.
std::string targetInName(const DriverOptions &options) {
  std::string prefix =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(options.compiler).TargetPrefix;
  const bool isArchitecture = llvm::Triple(prefix).getArch() != llvm::Triple::UnknownArch;
  return isArchitecture || StringRef(prefix).contains('-') ? prefix : "";
}

/// Removes every `--target` from `flags`. Returns the last one's value, or else `target`.
std::string takeTarget(Strings &flags, std::string target) {
  Strings others;
  for (size_t i = 0; i < flags.size(); ++i) {
    StringRef flag = flags[i];
    flag.consume_front("/clang:");
    if (flag.consume_front("--target=")) {
      target = flag;
    } else if (flag == "-target" && i + 1 < flags.size()) {
      flag = flags[++i];
      flag.consume_front("/clang:");
      target = flag;
    } else {
      others.push_back(flags[i]);
    }
  }
  flags = std::move(others);
  return target;
}

bool namesProcessor(StringRef flag) {
  return (flag.starts_with("-m") && flag.contains('=')) || flag.starts_with("-mips");
}

/// The driver must not see a GPU target: it would start a program to ask which device is installed.
bool isGpuTarget(StringRef target) {
  const llvm::Triple triple(llvm::Triple::normalize(target));
  return triple.isNVPTX() || triple.isAMDGPU() || triple.isSPIRV() || triple.isDXIL();
}

/// For Linux targets, Debian's build of Clang's driver looks for the resource folder on the real
/// disk. Ours is only in memory, so the driver falls back on a folder of Debian's clang package,
/// which the user may not have. This puts ours back, in the same position of the search path.
void useEmbeddedBuiltinHeaders(clang::HeaderSearchOptions &search) {
  for (clang::HeaderSearchOptions::Entry &entry : search.UserEntries)
    if (entry.Path == "/usr/include/clang/" CLANG_VERSION_STRING "/include/")
      entry.Path = joinPath(ResourceFolder, "include");
}

/// Clang 19 ignores the values of `/std:` that are newer than it.
std::string standardForClangCl(StringRef standard) {
  if (standard.starts_with("c++2") && standard != "c++20")
    return "c++latest";
  return standard == "clatest" ? "c17" : standard.str();
}

/// Whether the compiler is known not to be Clang.
bool isOtherCompiler(const DriverOptions &options) {
  return isGcc(options) || vendorOf(options.compiler) || programName(options.compiler) == "cl";
}

Strings languageFlags(const DriverOptions &options, const GccInstallation &gcc) {
  static constexpr std::array<const char *, 4> Names{"c", "c++", "objective-c", "objective-c++"};
  const bool wantsCxx = isCxx(options.language);
  Strings flags{"-x", Names[size_t(options.language)]};
  if (options.isMsvcStyle)
    flags = {wantsCxx ? "/TP" : "/TC"};
  if (!options.standard.empty() && isCxxStandard(options.standard) == wantsCxx)
    flags.push_back(options.isMsvcStyle ? "/std:" + standardForClangCl(options.standard)
                                        : "-std=" + options.standard);
  else if (const StringRef standard = defaultGccStandard(gcc.version, options.language);
           !standard.empty() && !llvm::is_contained(options.flags, "-ansi"))
    flags.push_back("-std=" + standard.str());
  return flags;
}

/// `flags`, with the options that make Clang's driver behave as the GCC at hand does.
Strings withGccFlags(const DriverOptions &options, const GccInstallation &gcc) {
  // These come first, because a later option of the same kind wins.
  Strings flags;
  if (!gcc.sysroot.empty())
    flags.push_back("--sysroot=" + gcc.sysroot);
  if (!gcc.version.empty())
    flags.push_back("-fgnuc-version=" + gcc.version.withoutBuild().getAsString());
  auto choosesLibrary = [](StringRef flag) {
    return flag.starts_with("--gcc-") || flag.starts_with("--sysroot");
  };
  if (!gcc.folderForDriver.empty() && llvm::none_of(options.flags, choosesLibrary))
    flags.push_back("--gcc-install-dir=" + gcc.folderForDriver);
  // `-iwithprefix include` names the compiler's builtin headers.
  if (!options.isMsvcStyle)
    flags.push_back("-iprefix" + ResourceFolder.str() + "/");
  llvm::append_range(flags, options.flags);
  // GCC takes its system headers from -isysroot. Clang does that only for Apple's targets.
  for (StringRef flag : options.flags)
    if (isGcc(options) && flag.consume_front("-isysroot"))
      flags.push_back("--sysroot=" + flag.str());
  return flags;
}

std::string macrosOfOtherCompiler(const DriverOptions &options) {
  std::string text;
  for (const char *macro : {"__clang__", "__clang_major__", "__clang_minor__",
                            "__clang_patchlevel__", "__clang_version__", "__llvm__"})
    text += std::string("#undef ") + macro + "\n";
  text += "#if __has_feature(address_sanitizer)\n#define __SANITIZE_ADDRESS__ 1\n#endif\n"
          "#if __has_feature(thread_sanitizer)\n#define __SANITIZE_THREAD__ 1\n#endif\n";
  if (options.isMsvcStyle &&
      llvm::none_of(options.flags, [](StringRef flag) { return flag.ends_with("Zc:__cplusplus"); }))
    text += "#ifdef __cplusplus\n#undef __cplusplus\n#define __cplusplus 199711L\n#endif\n";
  return text;
}

class ToolchainBuilder {
public:
  ToolchainBuilder(SourceTree &tree, const DriverOptions &options, Toolchain &toolchain)
      : tree(tree), options(options), toolchain(toolchain) {}

  /// If Clang rejects the options, tries again without the processor options, and then without the
  /// target.
  void run() {
    toolchain.ownMacros = isOtherCompiler(options) ? macrosOfOtherCompiler(options) : "";
    const auto files = makeFileSystem(tree, FileUse::Setup);
    std::string ownTarget = targetInName(options);
    if (ownTarget.empty())
      ownTarget = targetOfWindowsCompiler(options, *files);
    if (!options.isMsvcStyle)
      gcc = findGccInstallation(options, ownTarget, *files);
    if (!llvm::is_contained(options.flags, "-nostdinc"))
      toolchain.ownHeaders = gcc.headerFolders;
    Strings flags = withGccFlags(options, gcc);
    const std::string target = takeTarget(flags, ownTarget);
    const llvm::Triple triple(
        llvm::Triple::normalize(target.empty() ? llvm::sys::getDefaultTargetTriple() : target));
    const Strings forSdk = sdkFlags(options, triple, *files);
    flags.insert(flags.begin(), forSdk.begin(), forSdk.end());
    Strings portable = flags;
    std::erase_if(portable, namesProcessor);

    if (!isGpuTarget(target)) {
      if (attempt(target, flags))
        return;
      const std::string firstError = lastError;
      if (portable != flags && attempt(target, portable))
        return toolchain.notes.push_back("the processor options were left out: " + firstError);
    }
    if (!target.empty() && attempt("", portable))
      return toolchain.notes.push_back("Clang lacks the target " + inQuotes(target) +
                                       ", so the host's macros and headers were used");
    toolchain.notes.push_back("Clang rejects its options: " + lastError);
  }

private:
  bool attempt(const std::string &target, const Strings &flags) {
    // Clang's config files are turned off, since one could hold options that the filter forbids.
    Strings words{
        options.compiler,      options.isMsvcStyle ? "--driver-mode=cl" : "--driver-mode=gcc",
        "--no-default-config", "-fsyntax-only",
        "-resource-dir",       ResourceFolder.str()};
    if (!target.empty())
      words.push_back("--target=" + target);
    llvm::append_range(words, flags);
    llvm::append_range(words, languageFlags(options, gcc));
    words.emplace_back("source");
    SmallVector<const char *, 32> arguments;
    for (const std::string &word : words)
      arguments.push_back(word.c_str());

    // Most errors, such as an option that the target does not support, still leave a usable job.
    QuietDiagnostics diagnostics;
    lastError = "the driver made no job";
    diagnostics.onError = [&](const auto &error) {
      lastError = QuietDiagnostics::messageOf(error);
    };
    clang::driver::Driver driver(options.compiler, llvm::sys::getDefaultTargetTriple(),
                                 diagnostics.get(), "layerlint",
                                 makeFileSystem(tree, FileUse::Setup));
    driver.setCheckInputsExist(false);
    const std::unique_ptr<clang::driver::Compilation> compilation(
        driver.BuildCompilation(arguments));
    if (!compilation || compilation->getJobs().empty())
      return false;
    const llvm::opt::ArgStringList &job = compilation->getJobs().begin()->getArguments();
    if (job.empty() || StringRef(job.front()) != "-cc1")
      return false;

    auto invocation = std::make_shared<clang::CompilerInvocation>();
    clang::CompilerInvocation::CreateFromArgs(*invocation, ArrayRef(job).drop_front(),
                                              diagnostics.get());
    useEmbeddedBuiltinHeaders(invocation->getHeaderSearchOpts());
    const auto targetOptions = std::make_shared<clang::TargetOptions>(invocation->getTargetOpts());
    const llvm::IntrusiveRefCntPtr<clang::TargetInfo> targetInfo(
        clang::TargetInfo::CreateTargetInfo(diagnostics.get(), passOptions(targetOptions)));
    if (!targetInfo)
      return false;
    toolchain.invocation = std::move(invocation);
    // A wrapper such as mpicxx most likely runs the GCC that the driver has found.
    if (!isGcc(options) && !StringRef(options.linkedName).contains("clang") &&
        !llvm::is_contained(options.flags, "-nostdinc"))
      for (const std::string &libraries : compilation->getDefaultToolChain().getFilePaths())
        if (StringRef(libraries).contains("/gcc") && !StringRef(libraries).contains("/../../"))
          toolchain.ownHeaders.push_back(libraries + "/include");
    return true;
  }

  SourceTree &tree;
  const DriverOptions &options;
  Toolchain &toolchain;
  GccInstallation gcc;
  std::string lastError;
};

} // namespace

const Toolchain &Toolchains::get(const CompileOptions &options) {
  const std::scoped_lock lock(mutex);
  auto [entry, added] = known.try_emplace(options.driverHash);
  if (added) {
    entry->second.id = uint32_t(known.size());
    ToolchainBuilder(tree, options.driver, entry->second).run();
  }
  return entry->second;
}

} // namespace layerlint
