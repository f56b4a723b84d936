// The editor's side of the Language Server Protocol, with a real `layerlint lsp` on the other.
#pragma once

#include "tests/support/Project.h"

#include <cstdio>

namespace layerlint::test {

namespace json = llvm::json;

class Editor {
public:
  /// Starts the server, with the project as the editor's folder.
  explicit Editor(const Project &project);
  ~Editor() { exit(); }
  Editor(const Editor &) = delete;
  Editor &operator=(const Editor &) = delete;

  void open(const std::string &name, const std::string &text);
  /// Replaces a buffer's text, after opening the file if need be.
  void edit(const std::string &name, const std::string &text);
  void close(const std::string &name);
  void reportChangeOnDisk(const std::string &name);

  /// The diagnostics of each file that has some, once the server has handled all that was sent.
  const std::map<std::string, json::Array> &diagnostics();
  /// The same as "file:line code". Lines count from 1, here and below.
  Strings places();
  std::string hover(const std::string &name, unsigned line);
  /// For the title of each quick fix on the line, the buffer as the fix would leave it.
  std::map<std::string, std::string> quickFixes(const std::string &name, unsigned line);

  void sendBytes(StringRef bytes) const;
  void sendBody(const std::string &body) const;
  void notify(StringRef method, json::Object params) const;
  /// Returns the whole response.
  json::Object request(StringRef method, json::Object params = {});
  json::Object nextResponse();
  /// Sends `exit`, and returns the server's exit code.
  int exit();

  json::Object documentOf(const std::string &name) const;
  /// The messages that the server has had the editor show.
  const Strings &popups() const { return messages; }
  const std::map<std::string, std::string> &buffers() const { return texts; }

private:
  const Project &project;
  pid_t server = 0;
  FILE *input = nullptr, *output = nullptr;
  int64_t requests = 0;
  Strings messages;
  std::map<std::string, std::string> texts;
  std::map<std::string, json::Array> shown;
};

/// The value at a path of keys, which must exist.
const json::Value &at(const json::Value &value, std::initializer_list<StringRef> keys);

} // namespace layerlint::test
