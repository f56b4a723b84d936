#include "commands/cmake/LinkCalls.h"

#include "support/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

void mergeForm(std::optional<LinkForm> &shared, std::optional<LinkForm> form) {
  if (form)
    shared = !shared || shared == form ? *form : LinkForm::Unknown;
}

/// `arguments` are those after the target's name.
LinkForm formOfCall(ArrayRef<StringRef> arguments) {
  const StringRef first = arguments.front();
  if (llvm::is_contained<StringRef>(
          {"PRIVATE", "PUBLIC", "INTERFACE", "LINK_PRIVATE", "LINK_PUBLIC"}, first))
    return LinkForm::WithScope;
  // A variable before the libraries may hold the scope.
  const bool isVariable = first.starts_with("${") && first.ends_with("}");
  return isVariable && arguments.size() > 1 ? LinkForm::Unknown : LinkForm::Plain;
}

} // namespace

void LinkCalls::addFile(StringRef path, StringRef text) {
  std::string code;
  for (const StringRef line : llvm::split(text, '\n'))
    code.append(line.split('#').first).push_back('\n');

  bool definesHelper = baseName(path) != "CMakeLists.txt";
  for (const StringRef call : llvm::split(code, ')')) {
    const auto [before, inside] = call.split('(');
    const std::string command = before.trim().lower();
    definesHelper = definesHelper || command.ends_with("function") || command.ends_with("macro");
    if (!command.ends_with("target_link_libraries"))
      continue;
    SmallVector<StringRef> words;
    llvm::SplitString(inside, words, " \t\r\n\"");
    if (words.size() < 2)
      continue;
    SharedForm &shared = !words[0].contains('$') ? byTarget[words[0]]
                         : definesHelper         ? inHelpers
                                                 : byFolder[folderOf(path)];
    mergeForm(shared, formOfCall(ArrayRef(words).drop_front()));
  }
}

LinkForm LinkCalls::formOf(const CMakeTarget &target, bool passesLinksOn) const {
  if (const SharedForm named = byTarget.lookup(target.name); named && named != LinkForm::Unknown)
    return *named;
  SharedForm form = byTarget.lookup(target.name);
  mergeForm(form, byFolder.lookup(target.folder));
  mergeForm(form, inHelpers);
  // Without a call, the links come from `link_libraries` or from a module outside the project. A
  // plain call in such a module would have passed them on.
  return form.value_or(passesLinksOn ? LinkForm::Unknown : LinkForm::WithScope);
}

} // namespace layerlint
