#include "commands/NearestCommand.h"

#include <gtest/gtest.h>

#include <random>

namespace layerlint::test {
namespace {

std::string randomPathInFewFolders(std::mt19937 &random, size_t stemCount) {
  static const Strings Folders{"/p/net/src", "/p/net/src/tls", "/p/Net/src", "/p/db/src", "/p/db"};
  static const Strings Stems{"io", "iov", "tls", "page", "index", "timer", "pool", "zero"};
  static const Strings Extensions{".cpp", ".cpp", ".c", ".h"};
  std::string path = Folders[random() % Folders.size()];
  path += "/" + Stems[random() % stemCount];
  return path + Extensions[random() % Extensions.size()];
}

TEST(NearestCommand, AReusedChoiceHasTheSameOptionsAsClangsChoice) {
  size_t sharedAnswers = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    Strings built;
    std::vector<uint32_t> optionIds;
    for (int count = 0; count < 10; ++count) {
      built.push_back(randomPathInFewFolders(random, 4));
      optionIds.push_back(random() % 8 == 0 ? 0 : uint32_t(built.back()[3]));
    }
    NearestCommand reusing(built, optionIds);
    for (int count = 0; count < 30; ++count) {
      const std::string file = randomPathInFewFolders(random, 8);
      const uint32_t own = NearestCommand(built, optionIds).find(file);
      const uint32_t answer = reusing.find(file);
      ASSERT_EQ(optionIds[answer], optionIds[own]) << "seed " << seed << ", " << file;
      sharedAnswers += answer != own ? 1 : 0;
    }
  }
  EXPECT_GT(sharedAnswers, 0U);
}

} // namespace
} // namespace layerlint::test
