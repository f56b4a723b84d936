// The options of the compilers of Texas Instruments and IAR, and of Arm's armcc, in GCC's spelling.
#pragma once

#include "commands/CommandLine.h"

namespace layerlint {

/// The family of such a compiler, by its name.
std::optional<CompilerFamily> vendorOf(StringRef compiler);

/// The options that name a file of further options, as `@file` does for GCC.
ArrayRef<StringRef> optionFileOptionsOf(CompilerFamily family);

/// If `words[index]` is `option` with its value, as in `--via=x`, `--via x` or `-fx`, returns the
/// value and leaves `index` at the last word of the option.
std::optional<StringRef> takeOptionValue(StringRef option, ArrayRef<std::string> words,
                                         size_t &index);

/// Rewrites the options that affect preprocessing. The long ones, such as `--include_path`, count
/// for a compiler of any name, since it may be a wrapper.
void translateVendorOptions(CommandLine &command);

} // namespace layerlint
