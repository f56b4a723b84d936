#pragma once

#include "scan/fast/DirectiveProgram.h"

#include <llvm/ADT/DenseSet.h>

namespace layerlint {

/// The definition that each macro has at the current point of a unit's preprocessing.
class MacroTable {
public:
  /// Wiping the whole table is cheaper than keeping track of what a command defines.
  void clear() {
    std::ranges::fill(definitions, Undefined);
    pushed.clear();
    pinned.clear();
  }

  /// Makes `set` safe for every macro below `limit`.
  void reserve(MacroId limit) {
    if (limit > definitions.size())
      definitions.resize(limit, Undefined);
  }

  DefinitionId operator[](MacroId macro) const {
    return macro < definitions.size() ? definitions[macro] : Undefined;
  }

  void set(MacroId macro, DefinitionId definition) { definitions[macro] = definition; }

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
  /// is redefined.
  void pin(MacroId macro) { pinned.insert(macro); }
  bool hasPins() const { return !pinned.empty(); }
  bool isPinned(MacroId macro) const { return pinned.contains(macro); }

private:
  std::vector<DefinitionId> definitions;
  llvm::DenseMap<MacroId, SmallVector<DefinitionId, 2>> pushed;
  llvm::SmallDenseSet<MacroId, 16> pinned;
};

} // namespace layerlint
