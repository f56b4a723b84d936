// Chooses which header to include for a symbol, and how to spell it.
#pragma once

#include "fix/explain/Codebase.h"
#include "fix/explain/Needs.h"

namespace layerlint {

/// Whether a file is meant to be included by one particular header only.
bool isFragment(StringRef path);

/// The header that the project's code includes to get at `provider`. That is the provider itself,
/// unless it is a fragment such as an `.inl` file, or a private header of a library. `reach` is
/// what the need's file reached before the edit.
FileId publicHeaderOf(FileId provider, const Need &need, const Reach &reach,
                      const Codebase &codebase);

/// How `includer` should name `header`, with quotes or brackets: in a way that all of its commands
/// resolve, and that is most like the includes which it and its neighbours in `table` have.
std::string spellHeader(FileId header, FileId includer, const IncludeReachability &table,
                        const Codebase &codebase);

} // namespace layerlint
