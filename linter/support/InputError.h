// The error for input that layerlint cannot use: where it is, why, and what to do about it.
#pragma once

#include "support/Basics.h"

namespace layerlint {

/// A line of a file. An empty path means no file, and line 0 the file as a whole.
struct Location {
  std::string path;
  unsigned line = 0;
};

class InputError : public llvm::ErrorInfo<InputError> {
public:
  InputError(Location location, std::string cause, std::string help)
      : location(std::move(location)), cause(std::move(cause)), help(std::move(help)) {}

  void log(llvm::raw_ostream &out) const override;
  std::error_code convertToErrorCode() const override;

  static char ID; // NOLINT(readability-identifier-naming): llvm::ErrorInfo requires this name.

  Location location;
  std::string cause;
  std::string help;
};

Error errorAt(Location location, const Twine &cause, const Twine &help = "");
/// An error that concerns no file.
Error failure(const Twine &cause, const Twine &help = "");
/// The error for a file of more than `limit` bytes.
Error tooLarge(StringRef path, size_t limit);

/// Collects errors, so that one run can report them all.
class ErrorList {
public:
  void add(Location location, const Twine &cause, const Twine &help = "");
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
