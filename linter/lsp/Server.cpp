// Notifications only note what has changed. The projects are checked once no message is waiting, so
// a burst of edits costs one check, and diagnostics that a newer edit has outdated are never sent.
#include "lsp/Server.h"

#include "lsp/OpenProject.h"
#include "support/Paths.h"
#include "support/Words.h"

#include <set>

namespace layerlint::lsp {
namespace {

/// The value at a path of keys, or null.
const json::Value *valueAt(const json::Object &object, std::initializer_list<StringRef> keys) {
  const json::Object *current = &object;
  const json::Value *value = nullptr;
  for (const StringRef key : keys) {
    value = current != nullptr ? current->get(key) : nullptr;
    current = value != nullptr ? value->getAsObject() : nullptr;
  }
  return value;
}

std::optional<StringRef> textAt(const json::Object &object, std::initializer_list<StringRef> keys) {
  const json::Value *value = valueAt(object, keys);
  return value != nullptr ? value->getAsString() : std::nullopt;
}

std::optional<int64_t> numberAt(const json::Object &object, std::initializer_list<StringRef> keys) {
  const json::Value *value = valueAt(object, keys);
  return value != nullptr ? value->getAsInteger() : std::nullopt;
}

/// The objects of a list.
std::vector<const json::Object *> objectsAt(const json::Object &object, StringRef key) {
  std::vector<const json::Object *> objects;
  if (const json::Array *list = object.getArray(key))
    for (const json::Value &item : *list)
      if (item.getAsObject() != nullptr)
        objects.push_back(item.getAsObject());
  return objects;
}

class Server {
public:
  Server(llvm::raw_ostream &out, const ProjectFinder &findProject, StringRef version)
      : transport(out), findProject(findProject), version(version) {}

  bool run() {
    while (std::optional<Message> message = transport.next()) {
      if (message->id)
        answer(*message);
      else if (phase == Phase::Running)
        handleNotification(message->method, message->params);
      if (phase == Phase::Running && !transport.isMessageWaiting())
        refreshProjects();
      if (phase == Phase::Running && !transport.isMessageWaiting())
        publish();
    }
    return phase == Phase::ShutDown;
  }

private:
  enum class Phase : uint8_t { Starting, Running, ShutDown };
  /// The root and the config. In this order, a project comes before those inside it.
  using ProjectKey = std::pair<std::string, std::string>;

  void answer(const Message &request) {
    const json::Value &id = *request.id;
    const std::string &method = request.method;
    if (request.error)
      return transport.refuse(
          id, *request.error,
          request.error == ErrorCode::Cancelled ? "cancelled" : "this is no JSON-RPC message");
    if (phase == Phase::Starting && method == "initialize")
      return transport.respond(id, initialize(request.params));
    if (phase == Phase::Starting)
      return transport.refuse(id, ErrorCode::NotInitialized, "initialize must come first");
    if (phase == Phase::ShutDown || method == "initialize")
      return transport.refuse(id, ErrorCode::InvalidRequest, "it is too late for " + method);
    if (method == "shutdown") {
      phase = Phase::ShutDown;
      return transport.respond(id, nullptr);
    }
    if (method != "textDocument/hover" && method != "textDocument/codeAction")
      return transport.refuse(id, ErrorCode::MethodNotFound, "layerlint has no method " + method);
    answerAboutLine(id, method == "textDocument/hover", request.params);
  }

  void answerAboutLine(const json::Value &id, bool isHover, const json::Object &params) {
    const std::optional<int64_t> line = isHover ? numberAt(params, {"position", "line"})
                                                : numberAt(params, {"range", "start", "line"});
    if (!line || *line < 0 || !textAt(params, {"textDocument", "uri"}))
      return transport.refuse(id, ErrorCode::InvalidParams, "the document or position is missing");
    refreshProjects();
    publish(); // The answer has to fit what the editor shows.
    const auto found = documents.open().find(textAt(params, {"textDocument", "uri"})->str());
    OpenProject *project =
        found == documents.open().end() ? nullptr : projectOf(found->second.path);
    if (project == nullptr)
      return transport.respond(id, nullptr);
    const Document &document = found->second;
    if (!isHover)
      return transport.respond(
          id, project->codeActions(document, *line + 1,
                                   numberAt(params, {"range", "end", "line"}).value_or(*line) + 1));
    const std::string text = project->describeInclude(document.path, *line + 1);
    transport.respond(
        id, text.empty()
                ? json::Value(nullptr)
                : json::Object{{"contents", json::Object{{"kind", "markdown"}, {"value", text}}}});
  }

  json::Object initialize(const json::Object &params) {
    phase = Phase::Running;
    const json::Value *watches = valueAt(
        params, {"capabilities", "workspace", "didChangeWatchedFiles", "dynamicRegistration"});
    canWatch = watches != nullptr && watches->getAsBoolean() == true;
    SmallVector<StringRef> uris{textAt(params, {"rootUri"}).value_or("")};
    for (const json::Object *folder : objectsAt(params, "workspaceFolders"))
      uris.push_back(textAt(*folder, {"uri"}).value_or(""));
    for (const StringRef uri : uris)
      if (const std::optional<std::string> path = documents.pathOf(uri))
        folders.insert(*path);
    constexpr int WholeText = 1;
    return json::Object{
        {"capabilities",
         json::Object{
             {"positionEncoding", "utf-16"},
             {"textDocumentSync",
              json::Object{{"openClose", true}, {"change", WholeText}, {"save", true}}},
             {"hoverProvider", true},
             {"codeActionProvider", json::Object{{"codeActionKinds", json::Array{"quickfix"}}}}}},
        {"serverInfo", json::Object{{"name", "layerlint"}, {"version", version}}}};
  }

  std::optional<std::string> pathIn(const json::Object &params) {
    return documents.pathOf(textAt(params, {"textDocument", "uri"}).value_or(""));
  }

  void handleNotification(StringRef method, const json::Object &params) {
    if (method == "initialized")
      start();
    else if (method == "workspace/didChangeWatchedFiles")
      noteWatchedFiles(params);
    else if (const std::optional<std::string> path = pathIn(params);
             path && method.consume_front("textDocument/"))
      noteDocument(method, *path, params);
  }

  void start() {
    needsConfigSearch = true;
    // Any file can matter: a header of any name, a response file, or a document that a rule reads.
    if (canWatch)
      transport.request(
          "client/registerCapability",
          json::Object{{"registrations",
                        json::Array{json::Object{
                            {"id", "files"},
                            {"method", "workspace/didChangeWatchedFiles"},
                            {"registerOptions",
                             json::Object{{"watchers", json::Array{json::Object{
                                                           {"globPattern", "**/*"}}}}}}}}}});
  }

  void noteWatchedFiles(const json::Object &params) {
    for (const json::Object *change : objectsAt(params, "changes")) {
      const StringRef uri = textAt(*change, {"uri"}).value_or("");
      const std::optional<std::string> path = documents.pathOf(uri),
                                       folder = documents.pathOf(uri.rsplit('/').first);
      if (!path || StringRef(*path).contains(CacheFolderName))
        continue;
      needsConfigSearch = true;
      for (auto &[key, project] : projects) {
        project.noteChangedOnDisk(*path);
        // The file itself may be a symlink that has changed.
        if (const std::optional<std::string> spelled = pathOfUri(uri); spelled && folder)
          project.noteChangedOnDisk(joinPath(*folder, baseName(*spelled)));
      }
    }
  }

  void noteDocument(StringRef event, const std::string &path, const json::Object &params) {
    const std::string uri = textAt(params, {"textDocument", "uri"})->str();
    const int64_t newVersion = numberAt(params, {"textDocument", "version"}).value_or(0);
    if (event == "didOpen") {
      documents.set(
          {uri, path, textAt(params, {"textDocument", "text"}).value_or("").str(), newVersion});
    } else if (event == "didChange" && documents.open().contains(uri)) {
      for (const json::Object *change : objectsAt(params, "contentChanges"))
        if (const std::optional<StringRef> text = textAt(*change, {"text"});
            text && change->get("range") == nullptr)
          documents.set({uri, path, text->str(), newVersion});
    } else if (event == "didClose") {
      documents.close(uri);
    } else if (event != "didSave") {
      return;
    }
    if (documents.open().contains(uri))
      edited.insert(uri);
    // Not every editor watches files, and none watches those outside its folder. An edit that gives
    // the disk's text may be a reload after a checkout.
    const bool looksAtDisk = event != "didChange" || !documents.open().contains(uri) ||
                             documents.open().at(uri).isSaved();
    needsConfigSearch = needsConfigSearch || looksAtDisk;
    for (auto &[key, project] : projects)
      looksAtDisk ? project.noteAnythingMayHaveChanged() : project.noteEdit();
  }

  /// A project stays open after its files are closed, for as long as it has its config.
  void searchForConfigs() {
    for (const auto &[uri, document] : documents.open())
      folders.insert(folderOf(document.path).str());
    std::set<ProjectKey> found;
    for (const std::string &folder : folders) {
      if (std::optional<ProjectOptions> options = findProject(folder)) {
        const ProjectKey &key = *found.emplace(options->root, options->config).first;
        projects.try_emplace(key, std::move(*options));
      }
    }
    if (std::erase_if(projects,
                      [&](const auto &project) { return !found.contains(project.first); }) != 0)
      needsPublishing = true;
  }

  void refreshProjects() {
    if (std::exchange(needsConfigSearch, false))
      searchForConfigs();
    // A subproject is checked in the run of the project around it, which has the build, the
    // baseline and the rules between subprojects.
    checked.clear();
    for (auto &[key, project] : projects) {
      if (llvm::any_of(checked, [&](OpenProject *outer) { return outer->hasSubproject(project); }))
        continue;
      needsPublishing = project.refresh(documents) || needsPublishing;
      checked.push_back(&project);
    }
  }

  /// The project that applies the nearest config above the file.
  OpenProject *projectOf(StringRef path) const {
    for (OpenProject *project : llvm::reverse(checked))
      if (pathBelow(project->root(), path))
        return project;
    return nullptr;
  }

  /// By URI.
  Diagnostics currentDiagnostics() {
    Diagnostics byUri;
    for (const OpenProject *project : checked)
      for (const auto &[path, list] : project->diagnostics())
        if (const OpenProject *owner = projectOf(path); owner == nullptr || owner == project)
          byUri[documents.uriOf(path)] = list;
    // A second buffer of a file shows the same, as long as its text is the same.
    for (const auto &[uri, document] : documents.open())
      if (const Document &latest = *documents.latest(document.path);
          byUri.contains(latest.uri) && latest.text == document.text)
        byUri.try_emplace(uri, byUri.at(latest.uri));
    return byUri;
  }

  void publish() {
    if (!std::exchange(needsPublishing, false))
      return;
    Diagnostics current = currentDiagnostics();
    // An edited file always gets an answer, by which the editor knows that its version was checked.
    std::set<std::string> uris = std::exchange(edited, {});
    std::erase_if(uris, [&](const std::string &uri) {
      return !documents.open().contains(uri) || projectOf(documents.open().at(uri).path) == nullptr;
    });
    for (const auto &[now, other] :
         {std::pair(&current, &published), std::pair(&published, &current)})
      for (const auto &[uri, list] : *now)
        if (const auto same = other->find(uri); same == other->end() || same->second != list)
          uris.insert(uri);
    for (const std::string &uri : uris) {
      json::Object params{
          {"uri", uri},
          {"diagnostics", current.contains(uri) ? json::Array(current.at(uri)) : json::Array()}};
      if (documents.open().contains(uri))
        params["version"] = documents.open().at(uri).version;
      transport.notify("textDocument/publishDiagnostics", std::move(params));
    }
    published = std::move(current);
    reportTrouble();
  }

  /// Without this, a source whose project cannot be checked would look as if it had passed.
  void reportTrouble() {
    std::string problems, broken;
    for (const OpenProject *project : checked) {
      problems += project->describeProblems();
      // Someone who has the config open sees its errors there.
      if (project->isBroken() && documents.latest(project->config()) == nullptr)
        broken += (broken.empty() ? "" : ", ") + printable(project->config());
    }
    constexpr int Warning = 2;
    if (std::exchange(loggedProblems, problems) != problems && !problems.empty())
      transport.notify(
          "window/logMessage",
          json::Object{{"type", Warning}, {"message", "the check is incomplete:\n" + problems}});
    if (std::exchange(brokenConfigs, broken) != broken && !broken.empty())
      transport.notify("window/showMessage",
                       json::Object{{"type", Warning},
                                    {"message", "layerlint cannot check the project of " + broken +
                                                    ". Its diagnostics say why."}});
  }

  Transport transport;
  const ProjectFinder &findProject;
  const StringRef version;
  Phase phase = Phase::Starting;
  bool canWatch = false, needsConfigSearch = false, needsPublishing = false;
  Documents documents;
  /// The editor's own folders, and those of the files that it has opened.
  std::set<std::string> folders;
  std::map<ProjectKey, OpenProject> projects;
  /// Those that are no subproject of another, in the same order.
  std::vector<OpenProject *> checked;
  /// What the editor shows, and the buffers that were edited since that was sent, by URI.
  Diagnostics published;
  std::set<std::string> edited;
  std::string loggedProblems, brokenConfigs;
};

} // namespace

bool serve(llvm::raw_ostream &out, const ProjectFinder &findProject, StringRef version) {
  return Server(out, findProject, version).run();
}

} // namespace layerlint::lsp
