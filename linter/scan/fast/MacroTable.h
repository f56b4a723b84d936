#pragma once

#include "scan/fast/Program.h"

namespace layerlint {

/// The definition that each macro has at the current point of a walk.
class MacroTable {
public:
  /// Undefines everything, in time proportional to what was defined.
  void clear() {
    for (const MacroId macro : touched)
      definitions[macro] = Undefined;
    touched.clear();
    pushed.clear();
  }

  /// Makes `set` safe for every macro below `limit`.
  void reserve(MacroId limit) {
    if (limit > definitions.size())
      definitions.resize(std::max<size_t>(limit, definitions.size() * 2), Undefined);
  }

  DefinitionId operator[](MacroId macro) const {
    return macro < definitions.size() ? definitions[macro] : Undefined;
  }

  void set(MacroId macro, DefinitionId definition) {
    if (definitions[macro] == Undefined)
      touched.push_back(macro);
    definitions[macro] = definition;
  }

  /// `#pragma push_macro` and `pop_macro`. A pop with nothing pushed does nothing.
  void push(MacroId macro) { pushed[macro].push_back(definitions[macro]); }
  void pop(MacroId macro) {
    if (SmallVector<DefinitionId, 2> &saved = pushed[macro]; !saved.empty())
      set(macro, saved.pop_back_val());
  }

private:
  std::vector<DefinitionId> definitions;
  std::vector<MacroId> touched;
  llvm::DenseMap<MacroId, SmallVector<DefinitionId, 2>> pushed;
};

} // namespace layerlint
