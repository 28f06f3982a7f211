#include "feedback/project/request.h"
#include "feedback/system/error.h"
#include "tests/unit/scratch_folder.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

TEST(Request, WithoutABuildCommandTheLastOneFillsTheGaps) {
  const ScratchFolder folder;
  const auto file = folder.path() / "request";
  EXPECT_THROW(completeRequest({}, file), Error);

  Request last{{"make", "caf\xe9"}, {"./app 1"}, {"out"}, "make clean"};
  rememberRequest(last, file);
  EXPECT_EQ(completeRequest({}, file), last);
  last.training = {"./app 2"};
  EXPECT_EQ(completeRequest({{}, {"./app 2"}, {}, ""}, file), last);

  const Request fresh{{"ninja"}, {"./other"}, {}, ""};
  EXPECT_EQ(completeRequest(fresh, file), fresh);
  EXPECT_THROW(completeRequest({{"ninja"}, {}, {}, ""}, file), Error);
}

TEST(Request, IsShownAsOneWouldTypeIt) {
  EXPECT_EQ(commandLineOf({{"make", "A=b c", ""}, {"echo it's"}, {}, ""}),
            R"(parloom build --train 'echo it'\''s' -- make 'A=b c' '')");
}

} // namespace
} // namespace parloom
