#include "support/InputError.h"

#include <algorithm>
#include <tuple>

namespace layerlint {

char InputError::ID = 0;

void InputError::log(llvm::raw_ostream &out) const {
  if (!place.path.empty()) {
    out << place.path;
    if (place.line != 0)
      out << ':' << place.line;
    out << ": ";
  }
  out << cause;
  if (!help.empty())
    out << " (" << help << ')';
}

std::error_code InputError::convertToErrorCode() const { return llvm::inconvertibleErrorCode(); }

Error errorAt(Place place, const Twine &cause, const Twine &help) {
  return llvm::make_error<InputError>(std::move(place), cause.str(), help.str());
}

Error failure(const Twine &cause, const Twine &help) { return errorAt({}, cause, help); }

void ErrorList::add(Place place, const Twine &cause, const Twine &help) {
  errors.emplace_back(std::move(place), cause.str(), help.str());
}

void ErrorList::add(Error error) {
  llvm::handleAllErrors(
      std::move(error), [&](const InputError &known) { errors.push_back(known); },
      [&](const llvm::ErrorInfoBase &other) { add({}, other.message()); });
}

Error ErrorList::take() {
  auto key = [](const InputError &e) { return std::tie(e.place.path, e.place.line, e.cause); };
  std::ranges::stable_sort(errors, {}, key);
  errors.erase(std::ranges::unique(errors, {}, key).begin(), errors.end());

  Error all = Error::success();
  for (const InputError &error : errors)
    all = llvm::joinErrors(std::move(all), errorAt(error.place, error.cause, error.help));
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
