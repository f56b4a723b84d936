// A quick, repeatable run of each fuzz target, on its seeds and on random edits of them.
#include "tests/fuzz/Targets.h"

#include "support/Paths.h"
#include "workspace/Snapshot.h"

#include <gtest/gtest.h>

#include <random>

namespace layerlint::test {
namespace {

Strings seedsOf(const FuzzTarget &target) {
  const Snapshot snapshot;
  const std::string folder = joinPath(LAYERLINT_SOURCE_DIR "/tests/fuzz/seeds", target.name);
  Strings seeds;
  for (const FolderEntry &entry : llvm::cantFail(snapshot.list(folder)))
    llvm::cantFail(snapshot.readInto(joinPath(folder, entry.name), SIZE_MAX, seeds.emplace_back()));
  return seeds;
}

std::string edited(const Strings &seeds, std::mt19937 &random) {
  std::string text = seeds[random() % seeds.size()];
  for (size_t edits = 1 + random() % 4; edits > 0; --edits) {
    const std::string &donor = seeds[random() % seeds.size()];
    const size_t at = random() % (text.size() + 1), length = random() % 12;
    switch (random() % 8) {
    case 0:
      text.resize(at);
      break;
    case 1:
      text.insert(at, 1, char(random()));
      break;
    case 2:
    case 3:
    case 4:
      text.erase(at, length);
      break;
    default:
      text.insert(at, donor, random() % donor.size(), length);
    }
  }
  return text;
}

TEST(FuzzTargets, KeepTheirPromisesOnEditedSeeds) {
  constexpr size_t Rounds = 5000;
  for (const FuzzTarget &target : fuzzTargets()) {
    SCOPED_TRACE(target.name.str());
    const Strings seeds = seedsOf(target);
    ASSERT_FALSE(seeds.empty());
    for (const std::string &seed : seeds)
      EXPECT_TRUE(target.run(seed)) << seed;

    std::mt19937 random(1);
    size_t taken = 0;
    for (size_t round = 0; round < Rounds; ++round)
      taken += target.run(edited(seeds, random)) ? 1 : 0;
    // Both the parser's answers and its refusals were reached.
    EXPECT_GT(taken, 0U);
    EXPECT_LT(taken, Rounds);
  }
}

} // namespace
} // namespace layerlint::test
