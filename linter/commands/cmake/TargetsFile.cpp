#include "commands/cmake/TargetsFile.h"

#include "commands/JsonReader.h"
#include "commands/cmake/LinkCalls.h"
#include "commands/cmake/PropertyItems.h"
#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/MD5.h>

#include <algorithm>
#include <map>

namespace layerlint {
namespace {

using StringFields = std::map<std::string, std::string, std::less<>>;

StringRef fieldOf(const StringFields &fields, StringRef key) {
  const auto found = fields.find(key);
  return found == fields.end() ? StringRef() : found->second;
}

/// The content of one targets file.
struct RecordedBuild {
  StringFields header;
  /// Each target's name and properties.
  std::vector<StringFields> targets;
  StringFields aliases;
  /// The MD5 hash of each CMake file, by its path.
  StringFields inputs;
};

Error readStringField(JsonReader &json, StringRef key, JsonReader::Value &value,
                      StringFields &fields) {
  // The script lists an alias once for each folder that refers to it.
  std::string &field = fields[key.str()];
  field.clear();
  if (json.appendString(value, field))
    return Error::success();
  return json.errorAtValue(value, "the value of \"" + key + "\" is not a string");
}

Error readStringFields(JsonReader &json, JsonReader::Value &object, StringFields &fields) {
  return json.forEachField(object, [&](StringRef key, JsonReader::Value &value) {
    return readStringField(json, key, value, fields);
  });
}

Expected<RecordedBuild> parseTargetsFile(StringRef path, StringRef text) {
  RecordedBuild build;
  JsonReader json(path, text, HowToWriteTargets);
  auto readTarget = [&](JsonReader::Value &target) {
    return readStringFields(json, target, build.targets.emplace_back());
  };
  auto readField = [&](StringRef key, JsonReader::Value &value) -> Error {
    if (key == "targets")
      return json.forEachItem(value, readTarget);
    if (key == "aliases" || key == "inputs")
      return readStringFields(json, value, key == "aliases" ? build.aliases : build.inputs);
    return readStringField(json, key, value, build.header);
  };
  if (Error error = json.read([&](auto &root) { return json.forEachField(root, readField); }))
    return error;
  if (fieldOf(build.header, "version") != "1")
    return errorAt({path.str()}, "this file was written by another version of the CMake script",
                   HowToWriteTargets);
  return build;
}

std::optional<CMakeTarget::Type> targetTypeOf(StringRef name) {
  return llvm::StringSwitch<std::optional<CMakeTarget::Type>>(name)
      .Case("UTILITY", std::nullopt)
      .Case("STATIC_LIBRARY", CMakeTarget::Type::Library)
      .Case("SHARED_LIBRARY", CMakeTarget::Type::Library)
      .Case("OBJECT_LIBRARY", CMakeTarget::Type::ObjectLibrary)
      .Case("INTERFACE_LIBRARY", CMakeTarget::Type::InterfaceLibrary)
      .Default(CMakeTarget::Type::Program);
}

bool hasHash(StringRef text, StringRef hash) {
  return llvm::MD5::hash(llvm::arrayRefFromStringRef(text)).digest() == hash;
}

template <typename List>
void sortAndDeduplicate(List &list) {
  llvm::sort(list);
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

/// Turns recorded builds into `CMakeTargets`.
class TargetsBuilder {
public:
  explicit TargetsBuilder(const Snapshot &snapshot) : snapshot(snapshot) {}

  Expected<CMakeTargets> build(ArrayRef<RecordedBuild> builds, Strings files) {
    result.files = std::move(files);
    numberTargets(builds);
    for (const auto [build, file] : llvm::zip(builds, result.files)) {
      result.isComplete = result.isComplete && fieldOf(build.header, "complete") == "true";
      for (const auto &[path, hash] : build.inputs)
        if (Error error = addCMakeFile(path, hash, file))
          return error;
      for (const StringFields &properties : build.targets)
        if (const StringRef library = fieldOf(properties, "file"); !library.empty())
          byLibraryFile[tidyPath(library)] = idOf(fieldOf(properties, "name"));
      for (const StringFields &properties : build.targets)
        if (const TargetId id = idOf(fieldOf(properties, "name")); id != NoId)
          addProperties(properties, result.targets[id]);
    }
    for (CMakeTarget &target : result.targets)
      sortLists(target);
    return std::move(result);
  }

private:
  TargetId idOf(StringRef name) const {
    const auto found = result.ids.find(name);
    return found == result.ids.end() ? NoId : found->second;
  }

  void numberTargets(ArrayRef<RecordedBuild> builds) {
    std::map<StringRef, CMakeTarget::Type> types;
    for (const RecordedBuild &build : builds)
      for (const StringFields &properties : build.targets)
        if (const auto type = targetTypeOf(fieldOf(properties, "TYPE")))
          types.try_emplace(fieldOf(properties, "name"), *type);
    for (const auto &[name, type] : types) {
      result.ids[name] = result.size();
      result.targets.push_back({.name = name.str(), .type = type, .isImported = true});
    }
    for (const RecordedBuild &build : builds)
      for (const auto &[alias, name] : build.aliases)
        if (const TargetId id = idOf(name); id != NoId)
          result.ids.try_emplace(alias, id);
  }

  /// A build lists thousands of files in few folders, so only the folders are resolved, once each.
  const std::string &realFolder(StringRef folder) {
    auto [known, isNew] = realFolders.try_emplace(folder);
    if (isNew)
      known->second = snapshot.realPath(folder);
    return known->second;
  }

  std::string resolveFile(StringRef path) {
    return joinPath(realFolder(folderOf(path)), baseName(path));
  }

  Error addCMakeFile(StringRef path, StringRef hash, StringRef targetsFile) {
    auto ifSame = [&](std::optional<StringRef> text) {
      return text && hasHash(*text, hash) ? text : std::nullopt;
    };
    std::string real = resolveFile(path);
    if (snapshot.kindAt(real) == EntryKind::Link)
      real = snapshot.realPath(real);
    std::optional<StringRef> text =
        ifSame(llvm::expectedToStdOptional(snapshot.read(real, limits::SourceBytes)));
    // CMake read the work tree, so another revision may differ without the build being out of date.
    if (!text) {
      text = ifSame(snapshot.readFromWorkTree(path));
      result.differingFiles.push_back(real);
    }
    if (!text)
      return errorAt({targetsFile.str()},
                     "the record of CMake's targets is out of date, because " + path +
                         " has changed since",
                     "configure again, as with `cmake " + folderOf(targetsFile) +
                         "`; if that is not enough, " + HowToWriteTargets);
    linkCalls.addFile(real, *text);
    result.cmakeFiles.push_back(std::move(real));
    return Error::success();
  }

  /// The target whose library file `item` names, as a path or as the linker would look it up.
  TargetId idOfLibraryFile(StringRef item, const Strings &searchFolders) const {
    Strings paths;
    if (isAbsolute(item))
      paths.push_back(item.str());
    item.consume_front("-l");
    item.consume_front(":");
    for (const std::string &folder : searchFolders)
      for (const std::string &name :
           {item.str(), ("lib" + item + ".a").str(), ("lib" + item + ".so").str(),
            ("lib" + item + ".dylib").str(), (item + ".lib").str()})
        paths.push_back(joinPath(folder, name));
    for (const std::string &path : paths)
      if (const auto found = byLibraryFile.find(tidyPath(path)); found != byLibraryFile.end())
        return found->second;
    return NoId;
  }

  void addLinks(StringRef value, Strings searchFolders, TargetList &links, CMakeTarget &target) {
    for (const PropertyItem &item : splitProperty(value)) {
      if (item.kind == PropertyItem::Kind::Unknown)
        target.unknownLink = item.text;
      if (item.text.starts_with("-L"))
        searchFolders.push_back(item.text.substr(2));
      TargetId id = idOf(item.text);
      if (id == NoId)
        id = idOfLibraryFile(item.text, searchFolders);
      // The script cannot see the imported targets of a folder that ended before it was included.
      if (id == NoId && item.text.find("::") != std::string::npos &&
          linkCalls.hasCallFor(item.text))
        target.unknownLink = item.text;
      if (id == NoId)
        continue;
      (item.kind == PropertyItem::Kind::LinkOnly ? target.linkOnlyLinks : links).push_back(id);
      if (item.kind == PropertyItem::Kind::Objects)
        target.objectLibraries.push_back(id);
    }
  }

  void addLinkProperties(const StringFields &properties, CMakeTarget &target) {
    Strings searchFolders;
    for (const PropertyItem &item : splitProperty(fieldOf(properties, "LINK_DIRECTORIES")))
      searchFolders.push_back(item.text);
    const StringRef own = fieldOf(properties, "LINK_LIBRARIES");
    TargetList linked;
    addLinks(own, searchFolders, linked, target);
    llvm::append_range(target.links, linked);
    for (const StringRef name :
         {"INTERFACE_LINK_LIBRARIES", "INTERFACE_LINK_LIBRARIES_DIRECT", "IMPORTED_LOCATION"})
      addLinks(fieldOf(properties, name), searchFolders, target.interfaceLinks, target);

    // A binary takes in the object libraries that it links itself, and not those further down.
    for (const TargetId id : linked) {
      if (result[id].type == CMakeTarget::Type::ObjectLibrary &&
          target.type != CMakeTarget::Type::ObjectLibrary) {
        target.objectLibraries.push_back(id);
        result.targets[id].isLinkedObjectLibrary = true;
      }
    }
    const bool passesLinksOn = properties.contains("INTERFACE_LINK_LIBRARIES");
    if (passesLinksOn || properties.contains("LINK_LIBRARIES"))
      target.linkForm = linkCalls.formOf(target, passesLinksOn);
  }

  /// Returns the absolute paths in `value`, and adds the targets that it refers to to `links`.
  Strings pathsIn(StringRef value, TargetList &links, CMakeTarget &target) {
    Strings paths;
    for (const PropertyItem &item : splitProperty(value)) {
      if (item.kind == PropertyItem::Kind::Plain)
        paths.push_back(joinPath(target.folder, item.text));
      else if (const TargetId id = idOf(item.text); id != NoId)
        links.push_back(id);
    }
    return paths;
  }

  void addFiles(StringRef value, Strings &files, CMakeTarget &target) {
    for (const std::string &path : pathsIn(value, target.objectLibraries, target))
      files.push_back(resolveFile(path));
  }

  void addProperties(const StringFields &properties, CMakeTarget &target) {
    auto property = [&](const Twine &name) { return fieldOf(properties, name.str()); };
    target.isImported = target.isImported && property("IMPORTED") == "TRUE";
    target.folder = realFolder(property("SOURCE_DIR"));
    if (const StringRef folder = property("objects"); !folder.empty())
      target.objectFolders.push_back(tidyPath(folder));
    addLinkProperties(properties, target);

    pathsIn(property("INCLUDE_DIRECTORIES"), target.links, target);
    for (const std::string &folder :
         pathsIn(property("INTERFACE_INCLUDE_DIRECTORIES"), target.interfaceLinks, target))
      target.exportedFolders.push_back(realFolder(folder));

    addFiles(property("SOURCES"), target.listedFiles, target);
    addFiles(property("INTERFACE_SOURCES"), target.listedFiles, target);
    addFiles(property("PUBLIC_HEADER"), target.publicHeaders, target);
    addFiles(property("PRIVATE_HEADER"), target.privateHeaders, target);
    for (const StringRef name : llvm::split(property("INTERFACE_HEADER_SETS"), ';'))
      addFiles(property("HEADER_SET_" + name), target.publicHeaders, target);
    for (const StringRef name : llvm::split(property("HEADER_SETS"), ';'))
      addFiles(property("HEADER_SET_" + name), target.privateHeaders, target);
    // The script records the files of only the private sets of modules.
    for (const StringRef name : llvm::split(property("CXX_MODULE_SETS"), ';'))
      addFiles(property("CXX_MODULE_SET_" + name), target.privateHeaders, target);
  }

  static void sortLists(CMakeTarget &target) {
    for (TargetList *list :
         {&target.links, &target.interfaceLinks, &target.linkOnlyLinks, &target.objectLibraries})
      sortAndDeduplicate(*list);
    for (Strings *list : {&target.publicHeaders, &target.privateHeaders, &target.exportedFolders})
      sortAndDeduplicate(*list);
    // A `PUBLIC` file set is listed as both the target's own and its interface.
    std::erase_if(target.privateHeaders, [&](const std::string &header) {
      return std::ranges::binary_search(target.publicHeaders, header);
    });
  }

  const Snapshot &snapshot;
  CMakeTargets result;
  llvm::StringMap<std::string> realFolders;
  llvm::StringMap<TargetId> byLibraryFile;
  LinkCalls linkCalls;
};

} // namespace

Expected<CMakeTargets> readCMakeTargets(const Snapshot &snapshot, ArrayRef<std::string> databases) {
  if (databases.empty())
    return failure("`links` and @target need a build that CMake has configured, and there is none",
                   HowToWriteTargets);
  std::vector<RecordedBuild> builds;
  Strings files;
  for (const StringRef database : databases) {
    const std::string path = snapshot.realPath(joinPath(folderOf(database), TargetsFileName));
    if (snapshot.kindAt(path) != EntryKind::File)
      return errorAt({database.str()},
                     "there is no " + TargetsFileName +
                         " beside the compile database, and `links` and @target need one",
                     HowToWriteTargets);
    Expected<StringRef> text = snapshot.read(path, limits::DatabaseBytes);
    if (!text)
      return text.takeError();
    if (Error error = parseTargetsFile(path, *text).moveInto(builds.emplace_back()))
      return error;
    files.push_back(path);
  }
  return TargetsBuilder(snapshot).build(builds, std::move(files));
}

} // namespace layerlint
