#include "support/InputError.h"

#include "support/Limits.h"

#include <algorithm>
#include <tuple>

namespace layerlint {

char InputError::ID = 0;

void InputError::log(llvm::raw_ostream &out) const {
  if (!location.path.empty()) {
    out << location.path;
    if (location.line != 0)
      out << ':' << location.line;
    out << ": ";
  }
  out << cause;
  if (!help.empty())
    out << " (" << help << ')';
}

std::error_code InputError::convertToErrorCode() const { return llvm::inconvertibleErrorCode(); }

Error errorAt(Location location, const Twine &cause, const Twine &help) {
  return llvm::make_error<InputError>(std::move(location), cause.str(), help.str());
}

Error failure(const Twine &cause, const Twine &help) { return errorAt({}, cause, help); }

Error tooLarge(StringRef path, size_t limit) {
  return errorAt({path.str()},
                 "is larger than the limit of " + Twine(limit / limits::MiB) + " MiB");
}

void ErrorList::add(Location location, const Twine &cause, const Twine &help) {
  errors.emplace_back(std::move(location), cause.str(), help.str());
}

void ErrorList::add(Error error) {
  llvm::handleAllErrors(
      std::move(error), [&](const InputError &known) { errors.push_back(known); },
      [&](const llvm::ErrorInfoBase &other) { add({}, other.message()); });
}

Error ErrorList::take() {
  auto key = [](const InputError &e) {
    return std::tie(e.location.path, e.location.line, e.cause);
  };
  std::ranges::stable_sort(errors, {}, key);
  errors.erase(std::ranges::unique(errors, {}, key).begin(), errors.end());

  Error all = Error::success();
  for (const InputError &error : errors)
    all = llvm::joinErrors(std::move(all), errorAt(error.location, error.cause, error.help));
  errors.clear();
  return all;
}

std::string causeOf(Error error) {
  std::string cause;
  llvm::handleAllErrors(
      std::move(error), [&](const InputError &known) { cause = known.cause; },
      [&](const llvm::ErrorInfoBase &other) { cause = other.message(); });
  return cause;
}

} // namespace layerlint
