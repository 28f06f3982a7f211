#include "feedback/incremental/named_files.h"
#include "tests/unit/scratch_folder.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

TEST(NamedFiles, AreTheInputsThatACommandSpellsOut) {
  ScratchFolder folder;
  folder.write("out", "");
  folder.write("unnamed", "");
  std::set<std::filesystem::path> inputs;
  for (const char *name : {"in", "two words", "option", "a.txt", "b.txt", "below/deep", "inner"})
    inputs.insert(folder.write(name, ""));
  EXPECT_EQ(filesNamedBy("./app <in 'two words' --file=option *.txt > out; sh -c 'app inner'; "
                         "cd below && ../app deep",
                         folder.path()),
            inputs);
}

} // namespace
} // namespace parloom
