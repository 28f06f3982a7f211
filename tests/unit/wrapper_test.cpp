#include "compiler-wrapper/additions.h"
#include "compiler-wrapper/response_files.h"
#include "tests/unit/scratch_folder.h"

#include <gmock/gmock.h>

#include <iterator>
#include <sstream>

namespace parloom::wrapper {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> words(const std::string &line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

Command parse(const std::string &line) { return parseCommand(words(line)); }

std::string extended(const std::string &line, Stage stage, bool hasPlan = true) {
  Settings settings;
  settings.stage = stage;
  settings.planIsEmpty = !hasPlan;
  std::string text;
  for (const std::string &word : withAdditions(words(line), parse(line), settings, "/parts"))
    text += (text.empty() ? "" : " ") + word;
  return text;
}

TEST(Wrapper, KnowsWhatACommandReadsAndWrites) {
  EXPECT_THAT(parse("-c src/a.c b.cpp -include x.c").outputs(), ElementsAre("a.o", "b.o"));
  EXPECT_THAT(parse("-S -c a.c").outputs(), ElementsAre("a.s"));
  EXPECT_THAT(parse("a.c").outputs(), ElementsAre("a.out"));
  const Command link = parse("-oapp -x c code.txt -x none a.o -Wl,--whole-archive,libb.a");
  EXPECT_THAT(link.outputs(), ElementsAre("app"));
  EXPECT_THAT(link.sources, ElementsAre("code.txt"));
  EXPECT_THAT(link.linked, ElementsAre("a.o", "libb.a"));
  for (const char *line : {"-E a.c", "-MM a.c", "--version", "-v", "a.c -o", "-c a.h"})
    EXPECT_EQ(parse(line).goal, Goal::NoCode) << line;
}

TEST(Wrapper, AddsNothingWithoutAPlan) {
  EXPECT_EQ(extended("-O2 a.c -o app", Stage::Plain, false), "-O2 a.c -o app");
  EXPECT_EQ(extended("-O2 a.c -o app", Stage::Parallel, false), "-O2 a.c -o app");
}

TEST(Wrapper, KeepsThePluginFromWhatItCannotHandle) {
  EXPECT_THAT(extended("-c a.c -flto -fno-lto", Stage::Parallel), HasSubstr("-fpass-plugin"));
  for (const char *line : {"-c a.S", "-c a.c -flto", "-c a.c -fopenmp", "-c a.c -m32",
                           "-c a.c -fsanitize=address", "-c conftest.c"})
    EXPECT_EQ(extended(line, Stage::Parallel), line);
}

TEST(Wrapper, OnlyDynamicExecutablesWithAPlanGetTheHeap) {
  EXPECT_THAT(extended("a.o", Stage::Parallel), HasSubstr("libparloom-heap.a"));
  EXPECT_THAT(extended("a.o", Stage::Probe), HasSubstr("libparloom-heap.a"));
  EXPECT_THAT(extended("a.o", Stage::Probe, false), Not(HasSubstr("heap")));
  for (const char *line : {"a.o -shared", "a.o -Wl,-shared", "a.o -static", "a.o -static-pie",
                           "a.o -fsanitize=address -fopenmp"})
    EXPECT_THAT(extended(line, Stage::Parallel),
                AllOf(HasSubstr("libparloom-runtime.a"), Not(HasSubstr("heap"))));
  EXPECT_EQ(extended("-r a.o -o b.o", Stage::Parallel), "-r a.o -o b.o");
}

TEST(Wrapper, ReadsNestedResponseFiles) {
  ScratchFolder folder;
  const std::string inner = folder.write("inner", "'b c.c'\r\n-DX=\\\"y\\\"");
  const std::string outer = folder.write("outer", "-c @" + inner);
  EXPECT_THAT(expandResponseFiles({"@" + outer, "@missing"}),
              ElementsAre("-c", "b c.c", "-DX=\"y\"", "@missing"));
}

} // namespace
} // namespace parloom::wrapper
