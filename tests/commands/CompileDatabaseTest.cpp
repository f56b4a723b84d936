#include "commands/CompileDatabase.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Expected<std::vector<DatabaseEntry>> readDatabase(std::string text) {
  Snapshot snapshot = Snapshot::empty();
  snapshot.setFile("/p/build/db.json", std::move(text));
  return readCompileDatabase(snapshot, "/p/build/db.json");
}

DatabaseEntry onlyEntry(const std::string &fields) {
  Expected<std::vector<DatabaseEntry>> entries = readDatabase("[{" + fields + "}]");
  if (!entries) {
    ADD_FAILURE() << llvm::toString(entries.takeError());
    return {};
  }
  EXPECT_EQ(entries->size(), 1U);
  return entries->front();
}

std::string errorFor(const std::string &text) {
  return llvm::toString(readDatabase(text).takeError());
}

TEST(CompileDatabase, ARelativeFolderStartsAtTheDatabase) {
  EXPECT_EQ(onlyEntry(R"("directory": "sub", "file": "a.c", "command": "cc")").folder,
            "/p/build/sub");
  EXPECT_EQ(onlyEntry(R"("file": "a.c", "command": "cc")").folder, "/p/build");
}

TEST(CompileDatabase, ArgumentsWinOverACommandInEitherOrder) {
  const std::string arguments = R"("arguments": ["cc", "-DA=b c"])";
  const std::string command = R"("command": "other")";
  EXPECT_THAT(onlyEntry(R"("file": "a.c",)" + arguments + "," + command).words(),
              ElementsAre("cc", "-DA=b c"));
  EXPECT_THAT(onlyEntry(R"("file": "a.c",)" + command + "," + arguments).words(),
              ElementsAre("cc", "-DA=b c"));
}

TEST(CompileDatabase, AnOutputThatIsNotStatedComesFromTheCommand) {
  EXPECT_EQ(onlyEntry(R"("file": "a.c", "command": "cc -o 'x y.o' -c a.c")").output, "x y.o");
  EXPECT_EQ(onlyEntry(R"("file": "a.c", "arguments": ["cc", "-o", "x.o", "a.c"])").output, "x.o");
  EXPECT_EQ(onlyEntry(R"("file": "a.c", "command": "cl /Foout\\x.obj a.c")").output, "out\\x.obj");
  EXPECT_EQ(onlyEntry(R"("file": "a.c", "command": "cc -openmp a.c")").output, "");
}

TEST(CompileDatabase, EscapesAreDecodedAndOtherBytesAreKept) {
  EXPECT_THAT(onlyEntry(R"("file":"a.c","command":"cc -DS=\\\"x\\\" -I\/a #b")").words(),
              ElementsAre("cc", "-DS=\"x\"", "-I/a", "#b"));
  EXPECT_EQ(onlyEntry(R"("file": "\u00e9\ud83d\ude00.c", "command": "cc")").file,
            "\xC3\xA9\xF0\x9F\x98\x80.c");
  EXPECT_EQ(onlyEntry("\"file\": \"caf\xE9.c\", \"command\": \"cc\"").file, "caf\xE9.c");
}

TEST(CompileDatabase, UnknownKeysAndAnyLayoutAreAccepted) {
  EXPECT_EQ(onlyEntry("\t\"x\"\t:\t[{\"y\":null},-1.5e3,true],\r\n\"output\":null,"
                      "\"file\":\n\"a.c\",\"command\":\"cc " +
                      std::string(5000, 'x') + "\",\"z\":{}")
                .file,
            "a.c");
}

TEST(CompileDatabase, AnErrorNamesItsLineAndCause) {
  const std::string entry = R"({"file": "a.c", "command": "cc"})";
  const std::vector<std::pair<std::string, std::string>> cases{
      {" \n", ": the compile database is empty"},
      {"[]", ": the compile database has no entries"},
      {"\n{}", ":2: a compile database is a JSON array"},
      {"[\n{\"file\": \"a.cpp\", \"comm", ":2: the compile database is cut off"},
      {"[\n" + entry + ",\n", ":2: the compile database is cut off"},
      {"[\n{\"file\":\n tru}]", ":3: invalid JSON"},
      {"[" + entry + "\n" + entry + "]", ":2: invalid JSON"},
      {"[" + entry + "]\n[" + entry + "]", ":2: text follows the end of the JSON"},
      {"[" + entry + ",\n\"a.c\"]", ":2: expected an entry"},
      {"[\n\n{\"command\": \"g++\"}]", ":3: this entry has no \"file\""},
      {"[\n\n{\"file\": \"a.c\"}]", ":3: this entry has no \"command\""},
      {R"([{"file": "a.cpp", "arguments": [1]}])", ":1: the \"arguments\" of this entry are not"},
      {"[{\"x\": " + std::string(100'000, '[') + "]",
       ":1: this entry nests deeper than the limit of 32"}};
  for (const auto &[text, message] : cases)
    EXPECT_THAT(errorFor(text), HasSubstr("db.json" + message)) << text.substr(0, 80);
}

TEST(CompileDatabase, EveryTruncationIsRefused) {
  const std::string text = R"([{"file": "a.c", "x": [1, {"y": null}], "command": "cc \"a\""},)"
                           "\n"
                           R"({"file": "b.c", "arguments": ["cc", "b.c"]}])";
  ASSERT_EQ(errorFor(text), "");
  for (size_t length = 1; length < text.size(); ++length)
    EXPECT_THAT(errorFor(text.substr(0, length)),
                HasSubstr(text[length - 1] == ']' ? "invalid JSON" : "is cut off"))
        << length;
}

} // namespace
} // namespace layerlint::test
