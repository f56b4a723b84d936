// Parses Doxygen's configuration file. Programs that it names, such as filters, are never run.
#pragma once

#include "support/InputError.h"
#include "workspace/Snapshot.h"

#include <functional>

namespace layerlint {

/// The settings of a Doxyfile and of the files that it includes, by key and not yet interpreted.
class Doxyfile {
public:
  /// Returns the value of the environment variable that `$(NAME)` refers to, if it is set.
  using Environment = std::function<std::optional<std::string>(StringRef)>;

  /// `@INCLUDE` looks in `root`, in `@INCLUDE_PATH`, and beside the including file.
  static Expected<Doxyfile> read(const Snapshot &snapshot, StringRef path, StringRef root,
                                 const Environment &environment);

  ArrayRef<std::string> list(StringRef key) const;
  bool flag(StringRef key, bool otherwise) const;
  unsigned number(StringRef key, unsigned otherwise) const;

  /// Whether the key is only ever set with `+=`, so that its values add to Doxygen's default.
  bool extendsDefault(StringRef key) const { return settings.lookup(key).extendsDefault; }
  /// Whether the key's value uses an environment variable that is not set.
  bool lacksVariable(StringRef key) const { return settings.lookup(key).lacksVariable; }
  /// The last line that sets a key, or else the file as a whole.
  Location locationOf(StringRef key) const;

  /// The path of the Doxyfile, then those of the files that it includes.
  const Strings &paths() const { return pathsRead; }

private:
  struct Setting {
    Strings values;
    Location location;
    bool extendsDefault = false;
    bool lacksVariable = false;
  };
  class Parser;

  llvm::StringMap<Setting> settings;
  Strings pathsRead;
};

} // namespace layerlint
