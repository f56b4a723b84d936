#include "config/ConfigFiles.h"

#include "support/Embedded.h"
#include "support/Limits.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace layerlint {
namespace {

constexpr unsigned ConfigVersion = 1;
constexpr StringRef PackPrefix = "built-in pack ";

/// Walks the `extends` entries of a config depth first, and parses each file once.
class ConfigFileCollector {
public:
  ConfigFileCollector(const Snapshot &snapshot, StringRef root, ErrorList &errors)
      : snapshot(snapshot), root(root), errors(errors) {}

  ConfigFiles collect(StringRef path, StringRef text) {
    result.paths = {snapshot.realPath(path)};
    addFile(path.str(), snapshot.realPath(path), text);
    return std::move(result);
  }

private:
  /// `path` names the file in messages. `identity` is the same for all the paths of one file.
  void addFile(const std::string &path, const std::string &identity, StringRef text) {
    ConfigFile file{YamlReader(path, errors), parseYaml(text, path, errors)};
    if (file.root.is(YamlNode::Kind::Null))
      return;
    if (!file.reader.expectVersion(file.root, ConfigVersion) ||
        !file.reader.expectMap(file.root, configKeys(), "the config")) {
      result.isWhole = false;
      return;
    }

    inProgress.push_back(identity);
    if (const YamlNode *extends = file.find("extends"))
      for (const LocatedText &base : file.reader.texts(*extends))
        extend(base, path);
    inProgress.pop_back();
    finished.insert(identity);
    result.files.push_back(std::move(file));
  }

  void refuseBase(const LocatedText &base, const Twine &cause, const Twine &help = "") {
    errors.add(base.location, "cannot extend " + inQuotes(base.text) + ": " + cause, help);
    result.isWhole = false;
  }

  void extend(const LocatedText &base, StringRef extender) {
    const bool isPack = StringRef(base.text).find_first_of("/.") == StringRef::npos;
    const std::string identity = isPack ? PackPrefix.str() + base.text : locate(base, extender);
    if (llvm::is_contained(inProgress, identity))
      return refuseBase(base, "the files extend each other in a loop");
    if (finished.contains(identity))
      return;
    if (inProgress.size() >= limits::Nesting || finished.size() >= limits::IncludedFiles)
      return refuseBase(base, "`extends` is past its limit of " +
                                  counted(limits::Nesting, "level") + " or " +
                                  counted(limits::IncludedFiles, "file"));

    if (isPack) {
      if (const std::optional<StringRef> text = embeddedFile("rules/" + base.text + ".yaml"))
        return addFile(identity, identity, *text);
      return refuseBase(base, "there is no such pack",
                        suggestion(base.text, builtinPacks(),
                                   "the packs are " + listed(builtinPacks()) +
                                       "; a file's name needs a dot or a slash"));
    }
    Expected<std::string> text = snapshot.readText(identity, limits::ConfigBytes);
    if (!text)
      return refuseBase(base, "it " + causeOf(text.takeError()));
    result.paths.push_back(identity);
    addFile(identity, identity, *text);
  }

  /// Returns the real path of the file that `base` names in the file `extender`.
  std::string locate(const LocatedText &base, StringRef extender) const {
    for (const StringRef folder : {root, folderOf(extender)})
      if (std::string path = snapshot.realPath(joinPath(folder, base.text));
          snapshot.kindOf(path) == EntryKind::File && path != snapshot.realPath(extender))
        return path;
    return snapshot.realPath(joinPath(folderOf(extender), base.text));
  }

  const Snapshot &snapshot;
  StringRef root;
  ErrorList &errors;
  ConfigFiles result;
  /// The identities of the files whose `extends` is being followed, outermost first.
  Strings inProgress;
  llvm::StringSet<> finished;
};

} // namespace

const YamlNode *ConfigFile::find(StringRef key) const {
  const YamlNode *node = root.find(key);
  return node != nullptr && !node->is(YamlNode::Kind::Null) ? node : nullptr;
}

ConfigFiles parseConfigFiles(const Snapshot &snapshot, StringRef root, StringRef path,
                             StringRef text, ErrorList &errors) {
  return ConfigFileCollector(snapshot, root, errors).collect(path, text);
}

const Strings &configKeys() {
  static const Strings Keys{"version",  "build",         "flags",    "extra_flags", "remove_flags",
                            "exclude",  "allow_missing", "baseline", "extends",     "overrides",
                            "inactive", "groups",        "rules",    "subprojects"};
  return Keys;
}

Strings builtinPacks() {
  Strings packs;
  for (const EmbeddedFile &file : embeddedFiles())
    if (StringRef name = file.name; name.consume_front("rules/") && name.consume_back(".yaml"))
      packs.push_back(name.str());
  llvm::sort(packs);
  return packs;
}

} // namespace layerlint
