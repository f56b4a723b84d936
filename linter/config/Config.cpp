#include "config/Config.h"

#include "support/Embedded.h"

namespace layerlint {

bool Config::runsRule(StringRef id) const {
  return llvm::any_of(
      rules, [&](const Rule &rule) { return rule.id == id && rule.severity != Severity::Off; });
}

Strings Config::ruleIds() const {
  Strings ids;
  for (const Rule &rule : rules)
    ids.push_back(rule.id);
  return ids;
}

Selector Config::parseSelector(StringRef text, ErrorList &errors) const {
  Expected<Pattern> pattern = parsePattern({text.str()});
  if (!pattern) {
    errors.add(pattern.takeError());
    return {};
  }
  Selector selector{std::move(*pattern)};
  groups.resolve(selector);
  if (isWhole)
    groups.reportUnknownNames(selector, errors);
  return selector;
}

Strings testCodePatterns() {
  ErrorList errors;
  const YamlNode pack = parseYaml(*embeddedFile("rules/no-test-code.yaml"), "", errors);
  llvm::cantFail(errors.take());
  Strings patterns;
  for (const YamlNode &pattern : pack.find("groups")->find("test-code")->children)
    patterns.push_back(pattern.text);
  return patterns;
}

} // namespace layerlint
