// The error for input that layerlint cannot use: where it is, why, and what to do about it.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// A line of a file. An empty path means no file, and line 0 the file as a whole.
struct Place {
  std::string path;
  unsigned line = 0;
};

class InputError : public llvm::ErrorInfo<InputError> {
public:
  InputError(Place place, std::string cause, std::string help)
      : place(std::move(place)), cause(std::move(cause)), help(std::move(help)) {}

  void log(llvm::raw_ostream &out) const override;
  std::error_code convertToErrorCode() const override;

  static char ID; // NOLINT(readability-identifier-naming): llvm::ErrorInfo requires this name.

  Place place;
  std::string cause;
  std::string help;
};

Error errorAt(Place place, const Twine &cause, const Twine &help = "");
Error failure(const Twine &cause, const Twine &help = "");

/// Collects errors, so that one run can report them all.
class ErrorList {
public:
  void add(Place place, const Twine &cause, const Twine &help = "");
  void add(Error error);
  bool empty() const { return errors.empty(); }
  size_t size() const { return errors.size(); }

  /// Every distinct error, in the order of their places; success if there is none.
  Error take();

private:
  std::vector<InputError> errors;
};

/// The cause alone, for an error that is quoted inside another message.
std::string causeOf(Error error);

} // namespace layerlint
