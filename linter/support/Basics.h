// The LLVM vocabulary types that every part of layerlint uses, without their prefix.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace layerlint {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Twine;

using Strings = std::vector<std::string>;

/// The absent value of every 32-bit id.
inline constexpr uint32_t NoId = UINT32_MAX;

} // namespace layerlint
