#include "cli/Commands.h"
#include "lsp/Server.h"

namespace layerlint {

Expected<ExitCode> runLsp(Invocation &invocation) {
  // Each folder is located as `check` would be if it ran there.
  auto findProject = [&](StringRef folder) -> std::optional<ProjectOptions> {
    const Arguments &arguments = invocation.arguments;
    const bool isNamed = arguments.config || arguments.root;
    Invocation inFolder(arguments, invocation.terminal,
                        isNamed ? invocation.currentFolder : folder.str());
    if (llvm::errorToBool(inFolder.locate()) || inFolder.options.config.empty())
      return std::nullopt;
    inFolder.options.scan.onProgress = nullptr;
    inFolder.options.scan.mapsCache = false;
    return std::move(inFolder.options);
  };
  bool wasShutDown = false;
  if (Error error = invocation.terminal.print([&](llvm::raw_ostream &out) {
        wasShutDown = lsp::serve(out, findProject, layerlintVersion());
      }))
    return error;
  // The protocol asks for 1 if the editor ends the server without a shutdown.
  return wasShutDown ? ExitCode::Clean : ExitCode::Findings;
}

} // namespace layerlint
