// Holds the dominator trees against the definition: delete one line or file, and search again.

#include "cost/Cost.h"
#include "tests/support/Project.h"

#include <random>
#include <set>

namespace layerlint::test {
namespace {

/// Cycles, lines with two targets or none, repeated groups and precompiled headers all occur.
ReadGraph randomReads(unsigned seed) {
  std::mt19937 random(seed);
  const uint32_t fileCount = 3 + random() % 14;
  ReadGraph reads;
  for (uint32_t file = 0; file < fileCount; ++file) {
    reads.files.push_back({.size = 1 + random() % 1000});
    for (unsigned left = random() % 4; left > 0; --left) {
      const bool isOutside = random() % 4 == 0;
      const uint32_t line = isOutside ? NoId : uint32_t(reads.lines.size());
      if (!isOutside)
        reads.lines.push_back({file, left});
      std::vector<ReadGraph::Include> &group = reads.groups.emplace_back();
      for (unsigned targets = random() % 8 == 0 ? 2 : 1; targets > 0; --targets)
        group.push_back({file, random() % 10 == 0 ? NoId : uint32_t(random() % fileCount), line});
    }
  }
  for (uint32_t source = 0; source < 3; ++source) {
    std::vector<uint32_t> groups;
    for (size_t left = 2 * reads.groups.size(); left > 0; --left)
      groups.push_back(random() % reads.groups.size());
    ReadGraph::Command &command = reads.commands.emplace_back(source, "", groups);
    if (!groups.empty() && random() % 4 == 0)
      command.precompiled.push_back(reads.groups[groups.front()].front().from);
  }
  return reads;
}

using IncludeTest = llvm::function_ref<bool(const ReadGraph::Include &)>;

std::set<uint32_t> reachedWithout(const ReadGraph &reads, const ReadGraph::Command &command,
                                  uint32_t start, IncludeTest isDeleted) {
  std::set<uint32_t> reached{start};
  for (size_t round = 0; round < reads.files.size(); ++round)
    for (const uint32_t group : *command.groups)
      for (const ReadGraph::Include &include : reads.groups[group])
        if (include.to != NoId && reached.contains(include.from) && !isDeleted(include))
          reached.insert(include.to);
  return reached;
}

uint64_t bytesWithout(const ReadGraph &reads, IncludeTest isDeleted) {
  uint64_t bytes = 0;
  for (const ReadGraph::Command &command : reads.commands) {
    std::set<uint32_t> files = reachedWithout(reads, command, command.source, isDeleted);
    for (const uint32_t header : command.precompiled)
      for (const uint32_t file :
           reachedWithout(reads, command, header, [](auto &) { return false; }))
        files.erase(file);
    for (const uint32_t file : files)
      bytes += reads.files[file].size;
  }
  return bytes;
}

TEST(CostProperty, SavingsAreWhatDeletingTheLineOrEveryIncludeOfTheFileSaves) {
  for (unsigned seed = 0; seed < seedCount(100) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const ReadGraph reads = randomReads(seed);
    const Cost cost = computeCost(reads, 1 + seed % 2);
    EXPECT_EQ(cost.bytes, bytesWithout(reads, [](auto &) { return false; }));
    for (const auto [index, line] : llvm::enumerate(cost.lines))
      EXPECT_EQ(line.saves,
                cost.bytes - bytesWithout(reads, [&](auto &i) { return i.line == index; }));
    for (const auto [index, file] : llvm::enumerate(cost.files))
      EXPECT_EQ(file.saves,
                cost.bytes - bytesWithout(reads, [&](auto &i) { return i.to == index; }));
  }
}

TEST(CostText, BytesAndSharesAreRounded) {
  EXPECT_EQ(formatBytes(999), "999 B");
  EXPECT_EQ(formatBytes(5000), "5 kB");
  EXPECT_EQ(formatBytes(85'440'000), "85.4 MB");
  EXPECT_EQ(formatBytes(999'900'000), "1 GB");
  EXPECT_EQ(formatShare(29, 1000), "2.9%");
  EXPECT_EQ(formatShare(1, 10'000), "<0.1%");
}

} // namespace
} // namespace layerlint::test
