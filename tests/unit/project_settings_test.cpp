#include "feedback/formats/project_settings.h"
#include "tests/unit/scratch_folder.h"

#include <gmock/gmock.h>

namespace parloom {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class SettingsFile : public testing::Test {
protected:
  /// Changing it must fail in the same way, and leave it as it was.
  std::string errorFor(const std::string &text) {
    replaceFile(file, text);
    EXPECT_THROW(changeAnswers(file, {{key, true}}), FormatError);
    EXPECT_EQ(readFile(file), text);
    try {
      readProjectSettings(file);
    } catch (const FormatError &error) {
      return error.what();
    }
    return "";
  }

  ScratchFolder folder;
  fs::path file = folder.path() / "parloom.toml";
  QuestionKey key{"a.c:main#1", "is n > 0?"};
};

TEST_F(SettingsFile, AllowsEverythingUnlessItSaysOtherwise) {
  EXPECT_EQ(readProjectSettings(file), ProjectSettings());
  replaceFile(file, "backends = ['polly', 'threads']");
  EXPECT_EQ(readProjectSettings(file).backends,
            (AllowedBackends{false, {Backend::Threads, Backend::Polly}}));
}

TEST_F(SettingsFile, IsMadeWithAVersion) {
  changeAnswers(file, {{key, true}});
  EXPECT_EQ(readFile(file), "version = 1\n\n[[answers]]\nregion = 'a.c:main#1'\n"
                            "question = 'is n > 0?'\nanswer = 'yes'\n");
}

TEST_F(SettingsFile, TakesAnyTextAsText) {
  for (const char *text :
       {"are 'a[]' and \"b\" apart?", "größe\\n", "x\n[[answers]]\t'''", "]] #"}) {
    const QuestionKey odd{text, text};
    changeAnswers(file, {{odd, false}});
    EXPECT_EQ(readProjectSettings(file).answers, (Answers{{odd, false}}));
    changeAnswers(file, {}, {odd});
    EXPECT_EQ(readFile(file), "version = 1\n");
  }
}

TEST_F(SettingsFile, KeepsCommentsAndOtherSettings) {
  const std::string top =
      "\xEF\xBB\xBF# Größe\r\nversion = 1\r\nbackends = [ \"threads\" ] # mine\r\n";
  replaceFile(file, top + "[[ answers ]] # checked\r\n# why\r\n  answer=\"no\"# é\r\n"
                          "question = '''\r\nis é > 0?'''\r\nregion = 'é'");
  const QuestionKey old{"é", "is é > 0?"};
  const std::string before = readFile(file);
  changeAnswers(file, {}, {old});
  EXPECT_EQ(readFile(file), top + " # checked\r\n# why\r\n  # é\r\n");

  replaceFile(file, before);
  changeAnswers(file, {{old, true}, {key, false}});
  EXPECT_THAT(readFile(file), testing::StartsWith(top + "[[ answers ]] # checked\r\n# why\r\n"
                                                        "  answer='yes'# é\r\n"));
  EXPECT_THAT(readFile(file), testing::EndsWith("'is n > 0?'\r\nanswer = 'no'\r\n"));
}

TEST_F(SettingsFile, StaysALinkWithItsPermissions) {
  const fs::path target = folder.write("shared/settings", "version = 1\n");
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(target, file);
  changeAnswers(file, {{key, true}});
  EXPECT_TRUE(fs::is_symlink(file));
  EXPECT_THAT(readFile(target), HasSubstr("answer = 'yes'"));
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(SettingsFile, IsRefusedWithItsLineAndTheCause) {
  const std::string answer = "[[answers]]\nregion = 'r'\nquestion = 'q'\nanswer = 'yes'\n";
  EXPECT_THAT(errorFor("new = 1\nversion = 2"),
              HasSubstr("toml:2: the settings have version 2, newer"));
  EXPECT_THAT(errorFor("\nbackend = []"), HasSubstr("toml:2: unknown key 'backend'"));
  EXPECT_THAT(errorFor("backends = ['gpu']"), HasSubstr("toml:1: unknown back end 'gpu'"));
  EXPECT_THAT(errorFor("backends = 'threads'"), HasSubstr("must be a list of strings"));
  EXPECT_THAT(errorFor("\n\nbackends = ['thr"), HasSubstr("toml:3: not valid TOML"));
  EXPECT_THAT(errorFor("answers = []"), HasSubstr("start with a line [[answers]]"));
  EXPECT_THAT(errorFor(answer + answer), HasSubstr("toml:5: an earlier table answers the same"));
  EXPECT_THAT(errorFor(answer + "backends = []"), HasSubstr("toml:5: unknown key 'backends'"));
  EXPECT_THAT(errorFor("[[answers]]\nregion = 'r'"),
              HasSubstr("toml:1: this answer has no 'question'"));
  EXPECT_THAT(errorFor("[[answers]]\nregion = 'r'\nquestion = 'q'\nanswer = 'maybe'"),
              HasSubstr("toml:4: unknown answer"));
}

} // namespace
} // namespace parloom
