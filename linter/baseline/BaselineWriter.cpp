#include "baseline/SharedSets.h"
#include "config/Yaml.h"

namespace layerlint {
namespace {

class BaselineWriter {
public:
  std::string write(const Baseline &baseline, const BaselineLayout &layout) {
    // An empty list is not written as `[]`, so that this line is the same on every branch.
    text = (BaselineHeading + " After a merge conflict, keep both sides.\nversion: " +
            Twine(BaselineVersion) + "\nfindings:\n")
               .str();
    for (const SourceListing &listing : layout.listings)
      writeListing(listing, baseline.at(listing.user.key));
    for (const auto &[name, members] : layout.sets)
      for (const std::string &member : members.names())
        writeLine("set: " + scalar(name) + field("source", member));
    return std::move(text);
  }

private:
  void writeListing(const SourceListing &listing, const FindingExtent &entry) {
    const FindingKey &key = listing.user.key;
    const std::string start = "rule: " + scalar(key.rule) + field("file", key.file) +
                              field("target", key.target) + field("kind", key.kind) +
                              field("from", key.from) + field("to", key.to);
    std::string end;
    if (!entry.exampleFile.empty())
      end += ", example: [" + scalar(entry.exampleFile) + ", " + scalar(entry.exampleTarget) + "]";
    if (entry.count != 0)
      end += ", count: " + std::to_string(entry.count);
    if (listing.user.isWarning)
      end += ", severity: warning";
    end += field("via", entry.via);
    if (entry.isLoose)
      end += ", loose: true";

    for (const std::string &source : listing.others.names())
      writeLine(Twine(start) + field("source", source) + end);
    for (const std::string &set : listing.sets)
      writeLine(Twine(start) + field("set", set) + end);
  }

  void writeLine(const Twine &fields) { text += ("  - {" + fields + "}\n").str(); }

  /// ", name: value", or nothing for an empty value.
  std::string field(StringRef name, StringRef value) {
    return value.empty() ? "" : (", " + name + ": " + scalar(value)).str();
  }

  /// Most names occur many times, and yaml-cpp takes long to decide how to quote one.
  const std::string &scalar(StringRef value) {
    const auto [found, isNew] = scalars.try_emplace(value);
    if (isNew)
      found->second = yamlScalar(value);
    return found->second;
  }

  std::string text;
  llvm::StringMap<std::string> scalars;
};

} // namespace

std::string formatBaseline(const Baseline &baseline, const BaselineFile &previous) {
  return BaselineWriter().write(baseline, chooseSharedSets(baseline, previous));
}

} // namespace layerlint
