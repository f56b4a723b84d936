#include "config/Selector.h"

#include "support/Limits.h"
#include "support/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace layerlint {
namespace {

Expected<Pattern> parseAnyPattern(const LocatedText &written, bool knowsGroups) {
  auto refuse = [&](const Twine &cause, const Twine &help = "") {
    return errorAt(written.location,
                   "the pattern " + inQuotes(StringRef(written.text).take_front(80)) + " " + cause,
                   help);
  };
  StringRef text = StringRef(written.text).trim();
  Pattern pattern{.isNegated = text.consume_front("!"), .location = written.location};
  pattern.text = (text = text.ltrim()).str();

  if (text.consume_front("<")) {
    if (!text.consume_back(">"))
      return refuse("has a '<' that is not closed");
    pattern.kind = Pattern::Kind::Header;
  } else if (knowsGroups && isGroupName(text)) {
    pattern.kind = Pattern::Kind::Group;
    return pattern;
  }
  if (text.empty())
    return refuse("is empty");
  if (text.contains('\\'))
    return refuse("has a backslash", "write / between folders, on every system");
  if (pattern.kind == Pattern::Kind::Path && knowsGroups &&
      (text.starts_with('/') || text.starts_with("../")))
    return refuse("does not start inside the root",
                  "paths are relative to the root, and <name> matches a header outside it");

  Expected<Glob> glob = Glob::parse(text);
  if (!glob)
    return llvm::handleErrors(
        glob.takeError(), [&](const InputError &error) { return refuse(error.cause, error.help); });
  pattern.glob = std::move(*glob);
  return pattern;
}

} // namespace

bool isGroupName(StringRef text) {
  return !text.empty() && text.find_first_of("/.*{\\<!") == StringRef::npos;
}

Expected<Pattern> parsePattern(const LocatedText &written) {
  return parseAnyPattern(written, true);
}

Expected<Pattern> parsePathPattern(const LocatedText &written) {
  return parseAnyPattern(written, false);
}

Selector readSelector(const YamlReader &reader, const YamlNode &node) {
  Selector selector;
  if (node.is(YamlNode::Kind::List) && node.children.empty())
    reader.refuse(node, "an empty list selects nothing", "write \"**\" for every file");
  const std::vector<LocatedText> entries = reader.texts(node);
  if (entries.size() > limits::SelectorPatterns) {
    reader.refuse(node, "this selector is past the limit of " +
                            counted(limits::SelectorPatterns, "pattern"));
    return selector;
  }
  for (const LocatedText &entry : entries) {
    if (Expected<Pattern> pattern = parsePattern(entry))
      selector.push_back(std::move(*pattern));
    else
      reader.errorList().add(pattern.takeError());
  }
  return selector;
}

std::vector<Selector> splitMembers(const Selector &all) {
  std::vector<Selector> members;
  for (const Pattern &plain : all) {
    if (plain.isNegated)
      continue;
    llvm::copy_if(all, std::back_inserter(members.emplace_back(Selector{plain})),
                  [](const Pattern &pattern) { return pattern.isNegated; });
  }
  return members;
}

bool matchesPlainly(const Selector &selector, StringRef name) {
  auto anyMatches = [&](bool isNegated) {
    return llvm::any_of(selector, [&](const Pattern &pattern) {
      return pattern.isNegated == isNegated && pattern.glob.matches(name);
    });
  };
  return anyMatches(false) && !anyMatches(true);
}

std::string describe(const Selector &selector, const Binding &binding, StringRef conjunction) {
  Strings plain, negated;
  for (const Pattern &pattern : selector) {
    std::string text = pattern.text;
    for (const auto &[name, value] : binding)
      for (size_t at = 0; (at = text.find("{" + name + "}", at)) != std::string::npos;
           at += value.size())
        text.replace(at, name.size() + 2, value);
    (pattern.isNegated ? negated : plain).push_back(std::move(text));
  }
  constexpr size_t MostShown = 3;
  if (plain.empty() && !negated.empty())
    return "files outside " + listed(negated, MostShown);
  const std::string start = plain.empty() || plain == Strings{"**"}
                                ? "project files"
                                : listed(plain, MostShown, conjunction);
  return negated.empty() ? start : start + " (except " + listed(negated, MostShown) + ")";
}

std::string valuesOf(const Binding &binding) {
  Strings values;
  llvm::append_range(values, llvm::make_second_range(binding));
  return llvm::join(values, "/");
}

} // namespace layerlint
