#include "cli/Terminal.h"

#include "support/InputError.h"
#include "support/Words.h"

#include <llvm/Support/Process.h>

namespace layerlint {
namespace {

using namespace std::chrono_literals;
using llvm::sys::Process;

bool isTerminal(const llvm::raw_fd_ostream &stream) {
  return stream.is_displayed() && Process::GetEnv("TERM") != "dumb";
}

bool wantsColour(ColourChoice choice, const llvm::raw_fd_ostream &stream) {
  if (choice != ColourChoice::Auto)
    return choice == ColourChoice::Always;
  return Process::GetEnv("NO_COLOR").value_or("").empty() && isTerminal(stream);
}

} // namespace

Terminal::Terminal(ColourChoice choice)
    : output(/*fd=*/1, /*shouldClose=*/false), errors(/*fd=*/2, /*shouldClose=*/false),
      isOutputColoured(wantsColour(choice, output)), areErrorsColoured(wantsColour(choice, errors)),
      isInteractive(isTerminal(errors)), nextProgress(Clock::now() + (isInteractive ? 500ms : 5s)) {
  // LLVM leaves a terminal unbuffered, which would cost a system call for each word of a report.
  output.SetBufferSize(size_t{64} * 1024);
}

Error Terminal::print(StringRef text) {
  return print([&](llvm::raw_ostream &out) { out << text; });
}

Error Terminal::print(ContentWriter content) {
  clearProgress();
  if (const std::error_code code = writeAndFlush(output, content))
    return failure("cannot write to standard output: " + code.message());
  return Error::success();
}

void Terminal::printError(StringRef text) {
  clearProgress();
  writeToErrors(text);
}

void Terminal::printNote(const Twine &text) {
  printError("layerlint: " + printable(text.str()) + "\n");
}

/// A failure is dropped, since there is nowhere left to report it.
void Terminal::writeToErrors(StringRef text) {
  std::ignore = writeAndFlush(errors, [&](llvm::raw_ostream &out) { out << text; });
}

void Terminal::showProgress(StringRef what, size_t done, size_t total) {
  if (Clock::now() < nextProgress)
    return;
  nextProgress = Clock::now() + (isInteractive ? 100ms : 10s);
  const std::string line = ("layerlint: " + Twine(done) + " of " + Twine(total) + " " + what).str();
  writeToErrors(isInteractive ? "\r" + line + "\x1b[K" : line + "\n");
  showsProgress = isInteractive;
}

void Terminal::clearProgress() {
  if (std::exchange(showsProgress, false))
    writeToErrors("\r\x1b[K");
}

} // namespace layerlint
