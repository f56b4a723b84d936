#include "commands/JsonReader.h"

#include "support/InputError.h"
#include "support/Limits.h"
#include "support/Words.h"

#include <llvm/Support/JSON.h>

#include <algorithm>

namespace layerlint {

JsonReader::JsonReader(StringRef path, StringRef text, StringRef help)
    : path(path), text(text), help(help), stream(text, sources, /*ShowColors=*/false) {
  sources.setDiagHandler(
      [](const llvm::SMDiagnostic &diagnostic, void *reader) {
        auto &first = static_cast<JsonReader *>(reader)->syntaxError;
        if (!first)
          first = diagnostic;
      },
      this);
}

Error JsonReader::read(llvm::function_ref<Error(Value &)> readRoot) {
  llvm::yaml::document_iterator document = stream.begin();
  Value *root = document->getRoot();
  Error error = root != nullptr ? readRoot(*root) : errorAtByte(text.begin(), "this is not JSON");
  if (!error && !syntaxError && ++document != stream.end()) {
    const Value *next = document->getRoot();
    error = errorAtByte(next != nullptr ? next->getSourceRange().Start.getPointer() : text.end(),
                        "text follows the end of the JSON");
  }
  if (!syntaxError)
    return error;
  // After a syntax error, the parser makes up empty values, and complaints about them mislead.
  llvm::consumeError(std::move(error));
  return errorAtByte(syntaxError->getLoc().getPointer(),
                     "invalid JSON: " + syntaxError->getMessage());
}

Error JsonReader::forEachItem(Value &array, llvm::function_ref<Error(Value &)> readItem) {
  if (!isArray(array))
    return errorAtValue(array, "expected an array, which starts with '['");
  for (Value &item : llvm::cast<llvm::yaml::SequenceNode>(array))
    if (Error error = readItem(item))
      return error;
  return Error::success();
}

Error JsonReader::forEachField(Value &object,
                               llvm::function_ref<Error(StringRef, Value &)> readField) {
  if (!isObject(object))
    return errorAtValue(object, "expected an entry, which starts with '{'");
  for (llvm::yaml::KeyValueNode &field : llvm::cast<llvm::yaml::MappingNode>(object)) {
    std::string key;
    if (field.getKey() == nullptr || !appendString(*field.getKey(), key) ||
        field.getValue() == nullptr)
      return errorAtValue(field, "invalid JSON: expected a key in double quotes, and a value");
    if (Error error = readField(key, *field.getValue()))
      return error;
  }
  return Error::success();
}

bool JsonReader::isString(const Value &value) {
  const auto *scalar = llvm::dyn_cast<llvm::yaml::ScalarNode>(&value);
  return scalar != nullptr && scalar->getRawValue().starts_with("\"");
}

bool JsonReader::appendString(Value &value, std::string &out) {
  if (!isString(value))
    return false;
  const auto &scalar = llvm::cast<llvm::yaml::ScalarNode>(value);
  const StringRef raw = scalar.getRawValue();
  if (!raw.contains('\\')) {
    out += raw.drop_front().drop_back();
  } else if (auto json = raw.contains("\\u") ? llvm::expectedToOptional(llvm::json::parse(raw))
                                             : std::nullopt) {
    // YAML would not join the two `\u` escapes with which JSON writes a character above U+FFFF.
    out += json->getAsString().value_or("");
  } else {
    out += scalar.getValue(unescaped);
  }
  return true;
}

// The parser's own `skip` would recurse without a limit, and accept words that are not JSON.
Error JsonReader::skip(Value &value, size_t depth) {
  if (depth > limits::Nesting)
    return errorAtValue(value,
                        "this entry nests deeper than the limit of " + Twine(limits::Nesting));
  if (isArray(value))
    return forEachItem(value, [&](Value &item) { return skip(item, depth + 1); });
  if (isObject(value))
    return forEachField(value, [&](StringRef, Value &field) { return skip(field, depth + 1); });
  const auto *scalar = llvm::dyn_cast<llvm::yaml::ScalarNode>(&value);
  const StringRef raw = scalar != nullptr ? scalar->getRawValue() : "";
  if (isString(value) || llvm::expectedToOptional(llvm::json::parse(raw)))
    return Error::success();
  return errorAtValue(value, "invalid JSON: " + inQuotes(raw.take_front(40)) + " is no value");
}

Error JsonReader::errorAtByte(const char *position, const Twine &cause) const {
  const size_t offset = std::clamp(position, text.begin(), text.end()) - text.begin();
  return errorAt({path.str(), lineAt(text, offset)}, cause, help);
}

Error JsonReader::errorAtValue(const Value &value, const Twine &cause) const {
  return errorAtByte(value.getSourceRange().Start.getPointer(), cause);
}

} // namespace layerlint
