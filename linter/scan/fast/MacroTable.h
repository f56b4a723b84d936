#pragma once

#include "scan/fast/DirectiveProgram.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace layerlint {

/// The definition that each macro has at the current point of a unit's preprocessing.
class MacroTable {
public:
  /// Wipes only the blocks that were written to, since a unit uses few of a large project's macros.
  void clear() {
    for (size_t block = 0; (block = isDirty.find('\1', block)) != std::string::npos; ++block) {
      isDirty[block] = 0;
      std::fill_n(&definitions[block * BlockSize], BlockSize, Undefined);
    }
    pushed.clear();
    pinned.clear();
  }

  /// Makes `set` safe for every macro below `limit`.
  void reserve(MacroId limit) {
    if (limit <= definitions.size())
      return;
    isDirty.resize(limit / BlockSize + 1);
    definitions.resize(isDirty.size() * BlockSize, Undefined);
  }

  DefinitionId operator[](MacroId macro) const {
    return macro < definitions.size() ? definitions[macro] : Undefined;
  }

  void prefetch(MacroId macro) const {
    if (macro < definitions.size())
      __builtin_prefetch(&definitions[macro]);
  }

  void set(MacroId macro, DefinitionId definition) {
    definitions[macro] = definition;
    isDirty[macro / BlockSize] = 1;
  }

  /// Whether each of these macros has the given definition.
  bool matches(ArrayRef<MacroValue> values) const {
    return llvm::all_of(values,
                        [&](MacroValue value) { return (*this)[value.macro] == value.definition; });
  }

  /// `#pragma push_macro` and `pop_macro`. A pop with nothing pushed does nothing.
  void push(MacroId macro) { pushed[macro].push_back(definitions[macro]); }
  void pop(MacroId macro) {
    if (SmallVector<DefinitionId, 2> &saved = pushed[macro]; !saved.empty())
      set(macro, saved.pop_back_val());
  }

  /// Whether a pop could bring back another definition than the present one.
  bool hasPushedOther(MacroId macro) const {
    const auto saved = pushed.find(macro);
    return saved != pushed.end() &&
           llvm::any_of(saved->second, [&](DefinitionId old) { return old != definitions[macro]; });
  }

  /// Marks a macro that code may push or pop without the fast engine seeing it. That changes
  /// nothing while the macro keeps one definition, so the engine falls back only if a pinned macro
  /// is redefined. Returns whether the pin is new.
  bool pin(MacroId macro) { return pinned.insert(macro).second; }
  bool hasPins() const { return !pinned.empty(); }
  bool isPinned(MacroId macro) const { return pinned.contains(macro); }

private:
  /// One cache line. Wiping larger blocks would push the headers' programs out of the cache.
  static constexpr size_t BlockSize = 16;

  std::vector<DefinitionId> definitions;
  /// One byte for each block, in a string because that can be searched quickly.
  std::string isDirty;
  llvm::DenseMap<MacroId, SmallVector<DefinitionId, 2>> pushed;
  llvm::SmallDenseSet<MacroId, 16> pinned;
};

} // namespace layerlint
