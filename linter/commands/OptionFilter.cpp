#include "commands/OptionFilter.h"

#include "commands/ClangOptionTable.h"
#include "support/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/Arg.h>
#include <llvm/Option/ArgList.h>

namespace layerlint {
namespace {

using namespace clangopt;
using llvm::opt::Arg;
using llvm::opt::Option;

bool isAnyOf(const Option &option, std::initializer_list<unsigned> ids) {
  return llvm::any_of(ids, [&](unsigned id) { return option.matches(id); });
}

std::optional<IncludeFolder::Group> includeGroupOf(const Option &option) {
  using Group = IncludeFolder::Group;
  if (isAnyOf(option, {OPT_I, OPT_iwithprefixbefore}))
    return Group::Angled;
  if (option.matches(OPT_iquote))
    return Group::Quoted;
  if (isAnyOf(option, {OPT_F, OPT_iframework, OPT_iframeworkwithsysroot}))
    return Group::Framework;
  if (isAnyOf(option, {OPT_idirafter, OPT_isystem_after, OPT_iwithprefix, OPT_cuda_path_EQ,
                       OPT_rocm_path_EQ, OPT_hip_path_EQ}))
    return Group::After;
  if (isAnyOf(option, {OPT_isystem, OPT_iwithsysroot, OPT_B, OPT__SLASH_imsvc, OPT_internal_isystem,
                       OPT_internal_externc_isystem}))
    return Group::System;
  return std::nullopt;
}

/// Whether an option is for the driver and has a folder as its value.
bool namesToolchainFolder(const Option &option) {
  return isAnyOf(option, {OPT__sysroot_EQ, OPT_isysroot, OPT_gcc_toolchain, OPT_gcc_install_dir_EQ,
                          OPT_cxx_isystem, OPT_stdlibxx_isystem, OPT__SLASH_winsysroot,
                          OPT__SLASH_vctoolsdir, OPT__SLASH_winsdkdir});
}

/// Whether an option, which was forwarded to Clang's frontend, adds a folder for one language.
bool addsFolderForOneLanguage(const Option &option) {
  return isAnyOf(option, {OPT_c_isystem, OPT_objc_isystem, OPT_objcxx_isystem});
}

/// Whether an option means the same to the driver as to the preprocessor that it was forwarded to.
bool meansSameToDriver(const Option &option) {
  return namesToolchainFolder(option) ||
         isAnyOf(option, {OPT_nostdinc, OPT_nostdincxx, OPT_nobuiltininc, OPT_undef, OPT_std_EQ});
}

/// Whether an option makes the driver change a predefined macro, a language feature or the default
/// include folders.
bool affectsPreprocessing(const Option &option) {
  const StringRef name = option.getName();
  if (name.contains("module") || name.contains("offload") || name.contains("sycl") ||
      name.contains("pch") || name.contains("profile") || option.matches(OPT_mllvm))
    return false;
  if (isAnyOf(option, {OPT_f_Group, OPT_f_clang_Group}) && option.getKind() == Option::FlagClass)
    return !name.contains("trace") && !name.contains("save") && !name.contains("lto");
  return isAnyOf(option, {OPT_m_Group,
                          OPT_O_Group,
                          OPT_target,
                          OPT_arch,
                          OPT_stdlib_EQ,
                          OPT_pthread,
                          OPT_ansi,
                          OPT_undef,
                          OPT_nostdinc,
                          OPT_nostdincxx,
                          OPT_nostdlibinc,
                          OPT_nobuiltininc,
                          OPT_iwithprefix,
                          OPT_iwithprefixbefore,
                          OPT__SLASH_external_env,
                          OPT_fsanitize_EQ,
                          OPT_fno_sanitize_EQ,
                          OPT_fopenmp_EQ,
                          OPT_fopenmp_version_EQ,
                          OPT_fcf_protection_EQ,
                          OPT_ffp_model_EQ,
                          OPT_fgnuc_version_EQ,
                          OPT_fmsc_version,
                          OPT_fms_compatibility_version,
                          OPT_fobjc_runtime_EQ,
                          OPT_ftemplate_depth_EQ,
                          OPT_fconstexpr_depth_EQ,
                          OPT_fconstexpr_steps_EQ,
                          OPT_fbracket_depth_EQ,
                          OPT_fpack_struct_EQ,
                          OPT_fvisibility_EQ,
                          OPT__SLASH_M_Group,
                          OPT__SLASH_O,
                          OPT__SLASH_EH,
                          OPT__SLASH_GR,
                          OPT__SLASH_GR_,
                          OPT__SLASH_X,
                          OPT__SLASH_arch,
                          OPT__SLASH_permissive,
                          OPT__SLASH_permissive_,
                          OPT__SLASH_Zc___STDC__,
                          OPT__SLASH_Zc___cplusplus,
                          OPT__SLASH_Zc_wchar_t,
                          OPT__SLASH_Zc_wchar_t_});
}

/// An option's value without leading spaces. It has them when `-I include` is written as one line
/// of compile_flags.txt, or as one item of `flags`.
StringRef valueOf(const Arg &argument) {
  return argument.getNumValues() > 0 ? StringRef(argument.getValue()).ltrim(' ') : "";
}

/// The `#define` line for the value of `-D`. As in Clang, the macro ends at a line break, and a
/// final backslash does not join the next line to it.
std::string defineDirective(StringRef value) {
  value = value.take_until([](char c) { return c == '\n' || c == '\r'; });
  const auto [name, body] = value.split('=');
  return ("#define " + name + " " + (value.contains('=') ? body : "1") +
          (value.rtrim().ends_with("\\") ? "\\\n\n" : "\n"))
      .str();
}

class OptionFilter {
public:
  OptionFilter(const OptionContext &context, FilteredOptions &kept)
      : context(context), kept(kept) {}

  void run(ArrayRef<std::string> arguments) {
    parse(arguments, context.isMsvcStyle ? CLOption : ClangOption);
    // Clang's driver puts forwarded options (`/clang:`, `-Xclang`, `-Wp,`) after all the others.
    parse(std::exchange(forClang, {}), ClangOption);
    isForwarded = true;
    parse(std::exchange(forFrontend, {}), ClangOption | CC1Option);
  }

private:
  void parse(ArrayRef<std::string> arguments, unsigned visibility) {
    SmallVector<const char *, 64> words;
    for (const std::string &argument : arguments)
      if (!argument.empty())
        words.push_back(argument.c_str());
    const llvm::opt::InputArgList list(words.begin(), words.end());
    for (unsigned next = 0; next < words.size();) {
      const unsigned first = next;
      std::unique_ptr<Arg> argument =
          clangOptionTable().ParseOneArg(list, next, llvm::opt::Visibility(visibility));
      // One list of `extra_flags` serves every compiler, so `-isystem` must work with cl too.
      const bool isGnuOption = argument && visibility == CLOption && context.acceptsGnuOptions &&
                               argument->getOption().matches(OPT_UNKNOWN);
      if (isGnuOption)
        argument =
            clangOptionTable().ParseOneArg(list, next = first, llvm::opt::Visibility(ClangOption));
      if (!argument)
        break;
      const ArrayRef<const char *> written = ArrayRef(words).slice(first, next - first);
      // Warning options make up most of a command, so they are dropped before the slower tests.
      if (argument->getOption().matches(OPT_W_Group) || isRemoved(written))
        continue;
      if (keepIncludeFolder(*argument) || keepForPreprocessor(*argument) || keepIndirect(*argument))
        continue;
      if (!isForwarded || meansSameToDriver(argument->getOption()))
        keepForDriver(*argument, written,
                      context.isMsvcStyle && (isGnuOption || visibility != CLOption));
    }
  }

  bool isRemoved(ArrayRef<const char *> written) const {
    return llvm::any_of(context.removed, [&](const llvm::GlobPattern &pattern) {
      const SmallVector<StringRef> parts(written.begin(), written.end());
      return pattern.match(parts.front()) || pattern.match(llvm::join(parts, " ")) ||
             pattern.match(llvm::join(parts, ""));
    });
  }

  /// The path for `IncludeFolder` of an option that adds a folder.
  std::string includePathOf(const Option &option, StringRef value) const {
    if (isAnyOf(option, {OPT_iwithprefix, OPT_iwithprefixbefore}))
      return context.absolute(includePrefix.value_or("") + value.str());
    if (isAnyOf(option, {OPT_B, OPT_cuda_path_EQ, OPT_rocm_path_EQ, OPT_hip_path_EQ}))
      return joinPath(context.absolute(value), "include");
    // The sysroot is not known until the driver has run.
    if (isAnyOf(option, {OPT_iwithsysroot, OPT_iframeworkwithsysroot}) ||
        value.consume_front("=") || value.consume_front("$SYSROOT"))
      return "=" + value.str();
    return context.absolute(value);
  }

  bool keepIncludeFolder(const Arg &argument) {
    const Option &option = argument.getOption();
    const StringRef value = valueOf(argument);
    // Without -iprefix, the prefix is the compiler's own folder, which the driver knows.
    if (isAnyOf(option, {OPT_iwithprefix, OPT_iwithprefixbefore}) && !includePrefix)
      return false;
    if (const std::optional<IncludeFolder::Group> group = includeGroupOf(option)) {
      kept.includeFolders.push_back({*group, includePathOf(option, value)});
    } else if (option.matches(OPT_iprefix)) {
      includePrefix = value;
    } else if (option.matches(OPT_I_)) {
      // GCC's old `-I-` limits the folders before it to quoted includes.
      for (IncludeFolder &folder : kept.includeFolders)
        if (folder.group == IncludeFolder::Group::Angled)
          folder.group = IncludeFolder::Group::Quoted;
    } else if (addsFolderForOneLanguage(option)) {
      llvm::append_range(kept.driverFlags, Strings{"-Xclang", argument.getSpelling().str(),
                                                   "-Xclang", context.absolute(value)});
    } else {
      return false;
    }
    return true;
  }

  bool keepForPreprocessor(const Arg &argument) {
    const Option &option = argument.getOption();
    const StringRef value = valueOf(argument);
    if (option.matches(OPT_D)) {
      std::string definition = value.str();
      if (const size_t sign = value.find_first_of("=#"); context.isMsvcStyle && sign < value.size())
        definition[sign] = '=';
      kept.macros += defineDirective(definition);
    } else if (option.matches(OPT_U)) {
      kept.macros += "#undef " + value.split('\n').first.str() + "\n";
    } else if (isAnyOf(option, {OPT_include, OPT_imacros})) {
      kept.forcedIncludes.push_back(value.str());
      kept.forcingOption = context.isMsvcStyle ? "/FI" : "-" + option.getName().str();
    } else if (option.matches(OPT_include_pch)) {
      kept.precompiledHeaders.push_back(value.str());
      kept.forcingOption = "-include-pch";
    } else {
      return false;
    }
    return true;
  }

  /// Keeps an option that holds further options, or names a file that does.
  bool keepIndirect(const Arg &argument) {
    const Option &option = argument.getOption();
    const StringRef value = valueOf(argument);
    if (isAnyOf(option, {OPT_Wp_COMMA, OPT_Xpreprocessor, OPT_Xclang})) {
      llvm::append_range(forFrontend, argument.getValues());
    } else if (isAnyOf(option, {OPT__SLASH_clang, OPT_Xarch_host, OPT_Xarch__})) {
      forClang.emplace_back(argument.getValues().back());
    } else if (option.matches(OPT_config)) {
      kept.configFiles.push_back(value.str());
    } else if (option.matches(OPT_no_default_config)) {
      kept.usesDefaultConfig = false;
    } else if (isAnyOf(option, {OPT_specs, OPT_specs_EQ})) {
      kept.specFiles.push_back(value.str());
    } else {
      return false;
    }
    return true;
  }

  void keepForDriver(const Arg &argument, ArrayRef<const char *> written, bool needsEscape) {
    const Option &option = argument.getOption();
    Strings flags;
    if (option.matches(OPT_x)) {
      // A value with capitals is no language: Intel's compilers name a processor so, as in -xHost.
      if (llvm::none_of(valueOf(argument), llvm::isUpper))
        kept.language = valueOf(argument);
    } else if (isAnyOf(option, {OPT__SLASH_TP, OPT__SLASH_Tp})) {
      kept.language = "c++";
    } else if (isAnyOf(option, {OPT__SLASH_TC, OPT__SLASH_Tc})) {
      kept.language = "c";
    } else if (isAnyOf(option, {OPT_std_EQ, OPT__SLASH_std})) {
      kept.standard = argument.getValue();
    } else if (namesToolchainFolder(option)) {
      if (!valueOf(argument).empty())
        flags = {argument.getSpelling().str() + context.absolute(valueOf(argument))};
    } else if (affectsPreprocessing(option)) {
      flags.assign(written.begin(), written.end());
    } else if (isAnyOf(option, {OPT_ivfsoverlay, OPT_vfsoverlay, OPT_imultilib}) ||
               (option.matches(OPT_UNKNOWN) && mayAffectSearchPath(written.front()))) {
      const StringRef name = option.matches(OPT_UNKNOWN) ? written.front() : argument.getSpelling();
      if (const StringRef stem = name.split('=').first;
          !llvm::is_contained(kept.unknownOptions, stem))
        kept.unknownOptions.push_back(stem.str());
    }
    for (const std::string &flag : flags)
      kept.driverFlags.push_back(needsEscape ? "/clang:" + flag : flag);
  }

  const OptionContext &context;
  FilteredOptions &kept;
  Strings forClang, forFrontend;
  /// The value of the last `-iprefix`.
  std::optional<std::string> includePrefix;
  /// Whether the options being parsed bypass the driver, as those after `-Wp,` do.
  bool isForwarded = false;
};

} // namespace

std::string OptionContext::absolute(StringRef path) const {
  std::string written = path.str();
  if (isMsvcStyle)
    std::ranges::replace(written, '\\', '/');
  const std::string joined = joinPath(folder, written);
  return folderExists ? asLookedUp(joined) : tidyPath(joined);
}

bool mayAffectSearchPath(StringRef option) {
  const std::string name = option.split('=').first.lower();
  // These groups are about code, warnings, and the dependency files that a compiler writes.
  if (name.starts_with("-f") || name.starts_with("-m") || name.starts_with("-w") ||
      name.starts_with("--preproc_") || name.starts_with("--depend") || name.starts_with("--diag"))
    return false;
  return llvm::any_of(
      ArrayRef<StringRef>{"incl", "incdir", "inc_", "sysroot", "search", "multiarch"},
      [&](StringRef word) { return StringRef(name).contains(word); });
}

void filterOptions(ArrayRef<std::string> arguments, const OptionContext &context,
                   FilteredOptions &kept) {
  OptionFilter(context, kept).run(arguments);
}

} // namespace layerlint
