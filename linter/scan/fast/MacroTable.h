#pragma once

#include "scan/fast/Program.h"

namespace layerlint {

/// The definition that each macro has at the current point of a walk.
class MacroTable {
public:
  /// Wiping the whole table is cheaper than keeping track of what a command defines.
  void clear() {
    std::ranges::fill(definitions, Undefined);
    pushed.clear();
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

private:
  std::vector<DefinitionId> definitions;
  llvm::DenseMap<MacroId, SmallVector<DefinitionId, 2>> pushed;
};

} // namespace layerlint
