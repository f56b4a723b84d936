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

TEST(NearestCommand, AFolderWithNoBuiltFileGetsClangsChoiceForEachFile) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    Strings built;
    for (int count = 0; count < 6; ++count)
      built.push_back(randomPathInFewFolders(random, 4));
    const std::vector<uint32_t> optionIds{0, 1, 2, 3, 4, 5};
    NearestCommand reusing(built, optionIds);
    for (const std::string folder : {"/p/net/s/", "/p/db/test/", "/p/d/", "/q/src/"})
      for (const std::string name : {"a.cpp", "zero.cpp", "io.cpp", "src.cpp", "a.h", "zero.h"})
        ASSERT_EQ(reusing.find(folder + name), NearestCommand(built, optionIds).find(folder + name))
            << "seed " << seed << ", " << folder << name;
  }
}

} // namespace
} // namespace layerlint::test
