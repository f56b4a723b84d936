// Finds and parses the YAML files that make up a config, by following `extends`.
#pragma once

#include "config/YamlReader.h"
#include "workspace/Snapshot.h"

namespace layerlint {

/// One parsed config file or built-in pack. Its top-level keys and its version have been checked.
struct ConfigFile {
  YamlReader reader;
  YamlNode root;

  /// The value of a top-level key. A key whose entries are all commented out counts as absent.
  const YamlNode *find(StringRef key) const;
};

struct ConfigFiles {
  /// Each file comes after all that it extends, so the config itself is last.
  std::vector<ConfigFile> files;
  /// The real paths of the files. Built-in packs have none.
  Strings paths;
  /// False if one of the files is missing or unusable.
  bool isWhole = true;
};

/// Parses `text` as the config at `path`, along with all that it extends. A relative path in
/// `extends` starts at `root`, or else beside the file that has it.
ConfigFiles parseConfigFiles(const Snapshot &snapshot, StringRef root, StringRef path,
                             StringRef text, ErrorList &errors);

/// The top-level keys of a config file.
const Strings &configKeys();
/// The names of the built-in rule packs, which `extends` accepts.
Strings builtinPacks();

} // namespace layerlint
