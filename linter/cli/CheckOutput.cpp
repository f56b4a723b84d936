#include "cli/CheckOutput.h"

#include "support/AtomicFile.h"
#include "support/ByteStreams.h"

#include <llvm/ADT/STLExtras.h>

namespace layerlint {

std::string CheckOutput::serialize() const {
  ByteWriter out;
  out.fields(exitCode, problems, depfile);
  out.list(reports, [&](const auto &report) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    report(stream);
    out.field(text);
  });
  return std::move(out.bytes);
}

CheckOutput CheckOutput::deserialize(StringRef bytes) {
  ByteReader in(bytes);
  CheckOutput output;
  in.fields(output.exitCode, output.problems, output.depfile);
  in.list(output.reports, [&](auto &report) {
    report = [text = in.read<StringRef>()](llvm::raw_ostream &out) { out << text; };
  });
  return output;
}

Expected<ExitCode> CheckOutput::deliver(const Invocation &invocation) const {
  const CheckOptions &options = invocation.arguments.check;
  assert(reports.size() == options.reports.size() + 1 && "the output is of other arguments");
  // Files are written first, so that CI gets its reports even if standard output is a closed pipe.
  ErrorList errors;
  for (const auto [file, report] : llvm::zip(options.reports, reports))
    errors.add(writeOutput(invocation.absolute(file.path), report));
  errors.add(invocation.terminal.print(reports.back()));
  invocation.terminal.printError(problems);
  if (options.depfile && errors.empty())
    errors.add(writeOutput(invocation.absolute(*options.depfile), depfile));
  if (options.stamp && errors.empty() && exitCode == ExitCode::Clean)
    errors.add(writeOutput(invocation.absolute(*options.stamp), ""));
  if (!errors.empty())
    return errors.take();
  return exitCode;
}

} // namespace layerlint
