#include "lsp/Transport.h"

#include "support/Encoding.h"
#include "support/Limits.h"

#include <llvm/Support/FileSystem.h>

namespace layerlint::lsp {
namespace {

/// Cuts standard input into the bodies of messages.
class FrameReader {
public:
  /// Nothing at the end of the input. A body past the limit is skipped, and returned empty.
  std::optional<std::string> next() {
    std::optional<size_t> length;
    while (const std::optional<std::string> line = nextLine()) {
      // The search resynchronises after a body that was longer than its header said.
      const StringRef name = "content-length:";
      size_t value = 0;
      if (const size_t at = StringRef(*line).rfind_insensitive(name);
          at != StringRef::npos &&
          !StringRef(*line).substr(at + name.size()).trim().getAsInteger(10, value))
        length = value;
      else if (length && StringRef(*line).trim().empty())
        return nextBody(*length);
    }
    return std::nullopt;
  }

private:
  bool readMore() {
    std::array<char, 65536> chunk;
    const size_t count = llvm::expectedToOptional(
                             llvm::sys::fs::readNativeFile(llvm::sys::fs::getStdinHandle(), chunk))
                             .value_or(0);
    buffer.append(chunk.data(), count);
    return count != 0;
  }

  std::string take(size_t count) {
    std::string taken = buffer.substr(0, count);
    buffer.erase(0, count);
    return taken;
  }

  std::optional<std::string> nextLine() {
    constexpr size_t LongestHeader = 4096;
    while (buffer.find('\n') == std::string::npos) {
      buffer.erase(0, buffer.size() - std::min(buffer.size(), LongestHeader));
      if (!readMore())
        return std::nullopt;
    }
    return take(buffer.find('\n') + 1);
  }

  std::optional<std::string> nextBody(size_t length) {
    const bool isSkipped = length > limits::SourceBytes;
    while (buffer.size() < length) {
      length -= isSkipped ? take(buffer.size()).size() : 0;
      if (!readMore())
        return std::nullopt;
    }
    std::string body = take(length);
    return isSkipped ? "" : std::move(body);
  }

  std::string buffer;
};

/// LLVM's parser recurses without a limit.
bool nestsTooDeeply(StringRef text) {
  constexpr int64_t Deepest = 200;
  int64_t depth = 0;
  bool isInString = false;
  for (size_t at = 0; at < text.size() && depth <= Deepest; ++at) {
    const char c = text[at];
    if (c == '\\')
      ++at;
    else if (c == '"')
      isInString = !isInString;
    else if (!isInString)
      depth += int(c == '[' || c == '{') - int(c == ']' || c == '}');
  }
  return depth > Deepest;
}

Message parseMessage(StringRef body) {
  // Some editors pass on the bytes of a buffer that is not UTF-8.
  std::optional<json::Value> value =
      nestsTooDeeply(body) ? std::nullopt : llvm::expectedToOptional(json::parse(toUtf8(body)));
  json::Object *object = value ? value->getAsObject() : nullptr;
  if (object == nullptr)
    return {.id = nullptr, .error = value ? ErrorCode::InvalidRequest : ErrorCode::ParseError};
  Message message{object->getString("method").value_or("").str()};
  if (json::Value *id = object->get("id"))
    message.id = std::move(*id);
  if (json::Object *params = object->getObject("params"))
    message.params = std::move(*params);
  if (message.method.empty() && object->get("result") == nullptr && object->get("error") == nullptr)
    return {.id = message.id.value_or(nullptr), .error = ErrorCode::InvalidRequest};
  return message;
}

} // namespace

Transport::Transport(llvm::raw_ostream &out) : out(out), reader([this] { readAll(); }) {}

void Transport::readAll() {
  FrameReader frames;
  while (const std::optional<std::string> body = frames.next()) {
    Message message = parseMessage(*body);
    if (message.method == "exit")
      break;
    enqueue(std::move(message));
  }
  const std::scoped_lock lock(mutex);
  isAtEnd = true;
  hasArrived.notify_one();
}

void Transport::enqueue(Message message) {
  const std::scoped_lock lock(mutex);
  if (const json::Value *id = message.params.get("id");
      id != nullptr && message.method == "$/cancelRequest") {
    for (Message &earlier : waiting)
      if (earlier.id == *id)
        earlier.error = ErrorCode::Cancelled;
  } else if (!message.method.empty() || message.error) {
    waiting.push_back(std::move(message));
    hasArrived.notify_one();
  }
}

std::optional<Message> Transport::next() {
  std::unique_lock lock(mutex);
  hasArrived.wait(lock, [&] { return isAtEnd || !waiting.empty(); });
  if (waiting.empty())
    return std::nullopt;
  Message message = std::move(waiting.front());
  waiting.pop_front();
  return message;
}

bool Transport::isMessageWaiting() {
  const std::scoped_lock lock(mutex);
  return !waiting.empty();
}

void Transport::send(json::Object message) {
  message["jsonrpc"] = "2.0";
  std::string body;
  llvm::raw_string_ostream(body) << json::Value(std::move(message));
  out << "Content-Length: " << body.size() << "\r\n\r\n" << body;
  out.flush();
}

void Transport::respond(const json::Value &id, json::Value result) {
  send(json::Object{{"id", id}, {"result", std::move(result)}});
}

void Transport::refuse(const json::Value &id, ErrorCode code, const Twine &reason) {
  send(json::Object{{"id", id},
                    {"error", json::Object{{"code", int(code)}, {"message", reason.str()}}}});
}

void Transport::notify(StringRef method, json::Object params) {
  send(json::Object{{"method", method}, {"params", std::move(params)}});
}

void Transport::request(StringRef method, json::Object params) {
  send(json::Object{{"id", ++requests}, {"method", method}, {"params", std::move(params)}});
}

} // namespace layerlint::lsp
