#include "config/Rule.h"

namespace layerlint {

SelectorList Rule::selectors() const {
  SelectorList all = std::visit([](const auto &own) { return own.selectors(); }, options);
  for (const std::optional<Selector> *selector : {&covers, &unlessThrough})
    if (*selector)
      all.push_back(&**selector);
  return all;
}

std::string Rule::description() const {
  return std::visit([&](const auto &own) { return own.description(verb()); }, options) +
         (unlessThrough ? ", except through " + describe(*unlessThrough) : "");
}

} // namespace layerlint
