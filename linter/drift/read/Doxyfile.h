// Doxygen's configuration file, as a table of settings. Nothing that it names is ever run.
#pragma once

#include "support/InputError.h"
#include "workspace/Snapshot.h"

#include <functional>

namespace layerlint {

class Doxyfile {
public:
  /// The value of an environment variable, for `$(NAME)`.
  using Environment = std::function<std::optional<std::string>(StringRef)>;

  /// `@INCLUDE` looks in `root`, in `@INCLUDE_PATH`, and beside the file that has it.
  static Expected<Doxyfile> read(const Snapshot &snapshot, StringRef path, StringRef root,
                                 const Environment &environment);

  ArrayRef<std::string> list(StringRef key) const;
  bool flag(StringRef key, bool otherwise) const;
  unsigned number(StringRef key, unsigned otherwise) const;

  /// Whether the first line for a key adds to Doxygen's default, and no later one replaces it.
  bool extendsDefault(StringRef key) const { return settings.lookup(key).extendsDefault; }
  /// Whether the key's value uses a variable that is not set here.
  bool lacksVariable(StringRef key) const { return settings.lookup(key).lacksVariable; }
  /// The last line that sets a key, or else the file as a whole.
  Location placeOf(StringRef key) const;

  /// The file itself, then those that it includes.
  const Strings &paths() const { return pathsRead; }

private:
  struct Setting {
    Strings values;
    Location place;
    bool extendsDefault = false;
    bool lacksVariable = false;
  };
  class Parser;

  llvm::StringMap<Setting> settings;
  Strings pathsRead;
};

} // namespace layerlint
