#include "scan/tree/BuiltinHeaders.h"

#include "support/Embedded.h"
#include "support/Paths.h"

namespace layerlint {

const Snapshot &builtinHeaders() {
  static const Snapshot Headers = [] {
    Snapshot headers = Snapshot::empty();
    for (const EmbeddedFile &file : embeddedFiles())
      if (file.name.starts_with("include/"))
        headers.setStaticFile(joinPath(ResourceFolder, file.name), file.content);
    return headers;
  }();
  return Headers;
}

} // namespace layerlint
