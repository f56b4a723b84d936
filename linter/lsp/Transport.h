// JSON-RPC messages with the framing of the Language Server Protocol.
#pragma once

#include "support/Basics.h"

#include <llvm/Support/JSON.h>

#include <condition_variable>
#include <deque>
#include <thread>

namespace layerlint::lsp {

namespace json = llvm::json;

enum class ErrorCode : int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  NotInitialized = -32002,
  Cancelled = -32800,
};

struct Message {
  /// Empty for a response, and for input that is no message.
  std::string method;
  /// Unset for a notification.
  std::optional<json::Value> id;
  json::Object params;
  /// Why the message gets an error as its answer, and is not handled.
  std::optional<ErrorCode> error;
};

/// Reads standard input on a thread of its own, so that the server can tell when newer edits are
/// waiting, and a request can be cancelled before its turn.
class Transport {
public:
  explicit Transport(llvm::raw_ostream &out);
  /// Call this only after `next` has returned nothing.
  ~Transport() { reader.join(); }
  Transport(const Transport &) = delete;
  Transport &operator=(const Transport &) = delete;

  /// Waits for a message. Returns nothing after the `exit` notification, or at the end of the
  /// input.
  std::optional<Message> next();
  bool isMessageWaiting();

  void respond(const json::Value &id, json::Value result);
  void refuse(const json::Value &id, ErrorCode code, const Twine &reason);
  void notify(StringRef method, json::Object params);
  /// The response is ignored.
  void request(StringRef method, json::Object params);

private:
  void readAll();
  void enqueue(Message message);
  void send(json::Object message);

  llvm::raw_ostream &out;
  int64_t requests = 0;
  std::mutex mutex;
  std::condition_variable hasArrived;
  std::deque<Message> waiting;
  bool isAtEnd = false;
  std::thread reader;
};

} // namespace layerlint::lsp
