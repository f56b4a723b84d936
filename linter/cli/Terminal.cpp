#include "cli/Terminal.h"

#include "support/InputError.h"
#include "support/Words.h"

#include <llvm/Support/Errno.h>

#include <poll.h>
#include <unistd.h>

namespace layerlint {
namespace {

using namespace std::chrono_literals;

StringRef environmentValue(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool isTerminal(int descriptor) {
  return isatty(descriptor) != 0 && environmentValue("TERM") != "dumb";
}

bool wantsColour(ColourChoice choice, int descriptor) {
  if (choice != ColourChoice::Auto)
    return choice == ColourChoice::Always;
  return environmentValue("NO_COLOR").empty() && isTerminal(descriptor);
}

/// Returns the error number, or 0. LLVM's streams would abort on an error instead.
int writeFully(int descriptor, StringRef text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text = text.drop_front(written);
    } else if (errno == EAGAIN) {
      pollfd request{descriptor, POLLOUT, 0};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

} // namespace

Terminal::Terminal(ColourChoice choice)
    : isOutputColoured(wantsColour(choice, STDOUT_FILENO)),
      areErrorsColoured(wantsColour(choice, STDERR_FILENO)),
      isInteractive(isTerminal(STDERR_FILENO)),
      nextProgress(Clock::now() + (isInteractive ? 500ms : 5s)) {}

Error Terminal::print(StringRef text) {
  clearProgress();
  if (const int error = writeFully(STDOUT_FILENO, text))
    return failure("cannot write to standard output: " + llvm::sys::StrError(error));
  return Error::success();
}

void Terminal::printError(StringRef text) {
  clearProgress();
  writeFully(STDERR_FILENO, text);
}

void Terminal::remark(const Twine &text) {
  printError("layerlint: " + printable(text.str()) + "\n");
}

void Terminal::showProgress(StringRef what, size_t done, size_t total) {
  if (Clock::now() < nextProgress)
    return;
  nextProgress = Clock::now() + (isInteractive ? 100ms : 10s);
  const std::string line = ("layerlint: " + Twine(done) + " of " + Twine(total) + " " + what).str();
  writeFully(STDERR_FILENO, isInteractive ? "\r" + line + "\x1b[K" : line + "\n");
  showsProgress = isInteractive;
}

void Terminal::clearProgress() {
  if (std::exchange(showsProgress, false))
    writeFully(STDERR_FILENO, "\r\x1b[K");
}

} // namespace layerlint
