#include "tests/lsp/Editor.h"

#include <llvm/Support/FormatVariadic.h>

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace layerlint::test {
namespace {

std::string uriOf(StringRef path) {
  std::string uri = "file://";
  for (const char c : path)
    uri += c == ' ' ? "%20" : std::string{c};
  return uri;
}

json::Object positionOf(unsigned line) {
  return json::Object{{"line", line - 1}, {"character", 0}};
}

/// Only for ASCII text, in which a character is a byte.
size_t offsetOf(StringRef text, const json::Value &position) {
  size_t offset = 0;
  for (int64_t line = *at(position, {"line"}).getAsInteger(); line > 0; --line)
    offset = text.find('\n', offset) + 1;
  return offset + *at(position, {"character"}).getAsInteger();
}

} // namespace

const json::Value &at(const json::Value &value, std::initializer_list<StringRef> keys) {
  const json::Value *current = &value;
  for (const StringRef key : keys) {
    current = current->getAsObject() != nullptr ? current->getAsObject()->get(key) : nullptr;
    if (current == nullptr)
      llvm::report_fatal_error(llvm::formatv("no {0} in {1}", key, value));
  }
  return *current;
}

Editor::Editor(const Project &project) : project(project) {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> to{}, from{};
  EXPECT_EQ(pipe2(to.data(), O_CLOEXEC) | pipe2(from.data(), O_CLOEXEC), 0);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
  std::string program = programPath(), command = "lsp";
  const std::array<char *, 3> words{program.data(), command.data(), nullptr};
  EXPECT_EQ(posix_spawn(&server, words[0], &actions, nullptr, words.data(), environ), 0);
  posix_spawn_file_actions_destroy(&actions);
  ::close(to[0]);
  ::close(from[1]);
  input = fdopen(to[1], "w");
  output = fdopen(from[0], "r");
  request("initialize", json::Object{{"rootUri", uriOf(project.root())}});
  notify("initialized", {});
}

int Editor::exit() {
  int status = 0;
  if (server == 0)
    return status;
  notify("exit", {});
  std::fclose(input);
  while (std::fgetc(output) != EOF) {
  }
  std::fclose(output);
  waitpid(std::exchange(server, 0), &status, 0);
  EXPECT_TRUE(WIFEXITED(status));
  return WEXITSTATUS(status);
}

void Editor::sendBytes(StringRef bytes) const {
  std::fwrite(bytes.data(), 1, bytes.size(), input);
  std::fflush(input);
}

void Editor::sendBody(const std::string &body) const {
  sendBytes("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
}

void Editor::notify(StringRef method, json::Object params) const {
  sendBody(llvm::formatv(
      "{0}", json::Value(json::Object{{"method", method}, {"params", std::move(params)}})));
}

json::Object Editor::request(StringRef method, json::Object params) {
  sendBody(llvm::formatv("{0}", json::Value(json::Object{{"id", ++requests},
                                                         {"method", method},
                                                         {"params", std::move(params)}})));
  json::Object response = nextResponse();
  EXPECT_EQ(response.getInteger("id"), requests);
  return response;
}

json::Object Editor::nextResponse() {
  for (std::array<char, 64> header{};
       std::fgets(header.data(), header.size(), output) != nullptr;) {
    std::string body(std::stoul(StringRef(header.data()).split(':').second.str()) + 2, ' ');
    EXPECT_EQ(std::fread(body.data(), 1, body.size(), output), body.size());
    json::Value message = llvm::cantFail(json::parse(body));
    const std::optional<StringRef> method = message.getAsObject()->getString("method");
    if (!method)
      return std::move(*message.getAsObject());
    if (method == "window/showMessage")
      messages.emplace_back(*at(message, {"params", "message"}).getAsString());
    if (method != "textDocument/publishDiagnostics")
      continue;
    const std::string name = at(message, {"params", "uri"})
                                 .getAsString()
                                 ->drop_front(uriOf(project.root()).size() + 1)
                                 .str();
    shown[name] = *at(message, {"params", "diagnostics"}).getAsArray();
    if (shown[name].empty())
      shown.erase(name);
  }
  ADD_FAILURE() << "the server has ended";
  return {};
}

json::Object Editor::documentOf(const std::string &name) const {
  return json::Object{{"uri", uriOf(project.path(name))}};
}

void Editor::open(const std::string &name, const std::string &text) {
  json::Object document = documentOf(name);
  document["text"] = texts[name] = text;
  notify("textDocument/didOpen", json::Object{{"textDocument", std::move(document)}});
}

void Editor::edit(const std::string &name, const std::string &text) {
  if (!texts.contains(name))
    open(name, project.exists(name) ? project.read(name) : "");
  notify("textDocument/didChange",
         json::Object{{"textDocument", documentOf(name)},
                      {"contentChanges", json::Array{json::Object{{"text", texts[name] = text}}}}});
}

void Editor::close(const std::string &name) {
  texts.erase(name);
  notify("textDocument/didClose", json::Object{{"textDocument", documentOf(name)}});
}

void Editor::reportChangeOnDisk(const std::string &name) {
  notify("workspace/didChangeWatchedFiles",
         json::Object{{"changes", json::Array{documentOf(name)}}});
}

std::string Editor::hover(const std::string &name, unsigned line) {
  const json::Value result =
      request("textDocument/hover", json::Object{{"textDocument", documentOf(name)},
                                                 {"position", positionOf(line)}})["result"];
  return result.getAsNull() ? "" : at(result, {"contents", "value"}).getAsString()->str();
}

const std::map<std::string, json::Array> &Editor::diagnostics() {
  hover("no such file", 1); // The server publishes before it answers.
  return shown;
}

Strings Editor::places() {
  Strings lines;
  for (const auto &[name, list] : diagnostics())
    for (const json::Value &diagnostic : list)
      lines.push_back(llvm::formatv("{0}:{1} {2}", name,
                                    *at(diagnostic, {"range", "start", "line"}).getAsInteger() + 1,
                                    diagnostic.getAsObject()->getString("code").value_or("-")));
  return lines;
}

std::map<std::string, std::string> Editor::quickFixes(const std::string &name, unsigned line) {
  const json::Value actions =
      request("textDocument/codeAction",
              json::Object{{"textDocument", documentOf(name)},
                           {"range", json::Object{{"start", positionOf(line)},
                                                  {"end", positionOf(line)}}}})["result"];
  std::map<std::string, std::string> results;
  for (const json::Value &action : *actions.getAsArray()) {
    std::string &text = results[at(action, {"title"}).getAsString()->str()] = texts.at(name);
    for (const json::Value &edit :
         llvm::reverse(*at(action, {"edit", "changes", uriOf(project.path(name))}).getAsArray())) {
      const size_t start = offsetOf(text, at(edit, {"range", "start"}));
      text.replace(start, offsetOf(text, at(edit, {"range", "end"})) - start,
                   *at(edit, {"newText"}).getAsString());
    }
  }
  return results;
}

} // namespace layerlint::test
