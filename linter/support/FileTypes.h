// What a file's extension says about it. FileTypes.cpp has the one list of extensions.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// The language that a file is preprocessed as.
enum class Language : uint8_t { C, Cxx, ObjC, ObjCxx };

/// Whether the file is a source or a module unit in C, C++ or a language derived from them.
bool isSourceFile(StringRef path);
bool isHeaderFile(StringRef path);
inline bool isCFamilyFile(StringRef path) { return isSourceFile(path) || isHeaderFile(path); }

/// Whether the file may hold `#include` lines: it is of the C family, or in another language that
/// uses the C preprocessor, such as OpenCL or assembly in a `.S` file.
bool usesPreprocessor(StringRef path);

/// Whether a build makes another file of it, as of `config.h.in`.
bool isTemplate(StringRef path);
/// Whether only its content can tell if the file has `#include` lines: it is a template of a C or
/// C++ file, is a `.def`, `.icc` or `.pch` file, or has no extension.
bool mayHoldIncludes(StringRef path);

/// The language that a file's extension implies. A `.h` file implies none: it may be C or C++.
std::optional<Language> languageOfFile(StringRef path);

} // namespace layerlint
