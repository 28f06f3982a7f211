#include "feedback/project/model.h"
#include "feedback/project/products.h"
#include "tests/unit/scratch_folder.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

CommandRecord compiling(const std::filesystem::path &source, const std::filesystem::path &output) {
  CommandRecord record;
  record.sources = {source};
  record.outputs = {output};
  return record;
}

TEST(Products, IncludeLibtoolsStamps) {
  EXPECT_THAT(
      productsOf({compiling("/p/a.c", "/p/.libs/a.o"), compiling("/p/b.c", "/p/b.o"),
                  compiling("/p/c.c", "/p/app")}),
      testing::UnorderedElementsAre("/p/.libs/a.o", "/p/a.lo", "/p/b.o", "/p/b.lo", "/p/app"));
}

TEST(Products, ThoseThatABuildDoesNotMakeAgainComeBack) {
  ScratchFolder folder;
  const auto remade = folder.write("a.o", "old");
  const auto other = folder.write("b.o", "other");
  {
    const SetAside hidden({remade, other, folder.path() / "never-made.o"});
    EXPECT_FALSE(exists(remade) || exists(other));
    folder.write("a.o", "new");
  }
  EXPECT_EQ(readFile(remade), "new");
  EXPECT_EQ(readFile(other), "other");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(ProjectModel, TellsWhichSourcesALaterBuildLeftOut) {
  const ScratchFolder folder;
  const auto model = folder.path() / "compile_commands.json";
  const CommandRecord latin1 = compiling("/p/caf\xe9.c", "/p/a.o");
  writeProjectModel({latin1, compiling("/p/b.c", "/p/b.o")}, model);
  EXPECT_THAT(sourcesLeftOut({latin1}, model), testing::ElementsAre("/p/b.c"));
}

} // namespace
} // namespace parloom
