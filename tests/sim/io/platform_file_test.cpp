#include "sim/io/platform_file.h"

#include <gmock/gmock.h>

#include <random>

#include "sim/io/settings_file.h"
#include "sim/io/user_text.h"
#include "tests/support/scratch_folder.h"

namespace aicsim::sim {
namespace {

using test::Refusal;
using testing::HasSubstr;

class PlatformFile : public testing::Test {
 protected:
  models::Platform Load(const std::string& text) {
    return LoadPlatform(folder_.Write("chip.yaml", text));
  }
  std::string RefusalOf(const std::string& text) {
    return Refusal([&] { Load(text); });
  }

  test::ScratchFolder folder_;
};

TEST_F(PlatformFile, ShippedNamesLoadInAnyLetterCase) {
  ASSERT_THAT(ShippedPlatforms(), testing::Contains(kDefaultPlatform));
  for (const std::string& name : ShippedPlatforms())
    EXPECT_EQ(LoadPlatform(Lower(name)).name, name);
  EXPECT_THAT(Refusal([] { LoadPlatform("910b2"); }), HasSubstr("did you mean 'Ascend910B2'"));
}

TEST_F(PlatformFile, ExtendsAChainOfFilesRelativeToEach) {
  folder_.Write("基础 chips/base.yaml", "extends: ascend910b4\ncube_cores: 4\nclock_mhz: 900\n");
  folder_.Write("基础 chips/fast.yaml", "extends: base.yaml\nclock_mhz: 2000\n");
  const models::Platform chip = Load("l2: {bytes: 0x1000000}\nextends: 基础 chips/fast.yaml\n");
  EXPECT_EQ(chip.name, "chip");
  EXPECT_EQ(chip.cube_cores, 4);
  EXPECT_EQ(chip.clock_mhz, 2000);
  EXPECT_EQ(chip.l2_bytes, 1 << 24);
  EXPECT_EQ(chip.memory_bytes, LoadPlatform("Ascend910B4").memory_bytes);
}

TEST_F(PlatformFile, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = PlatformAsYaml(Load("extends: Ascend910B1\nmemory.ub_bytes: 131072\n"));
  ASSERT_THAT(clean, HasSubstr("memory.ub_bytes: 131072 "));
  for (const char* text : {
           "\xEF\xBB\xBF"
           "extends: Ascend910B1\r\n\r\nmemory:\r\n  ub_bytes: 131072 # 注释\r\n",
           "---\nEXTENDS: 'ASCEND910B1'\nMemory:\n  UB_Bytes: \"131072\"\n...\n",
           "{\"extends\": \"Ascend910B1\", \"memory\": {\"ub_bytes\": 131072.0}}",
           "extends: Ascend910B1\nmemory.ub_bytes: 131_072\n---\n",
       }) {
    EXPECT_EQ(PlatformAsYaml(Load(text)), clean) << text;
  }
}

TEST_F(PlatformFile, APrintedPlatformReadsBackTheSame) {
  const std::string text = PlatformAsYaml(LoadPlatform("Ascend950PR_9599", {"name=a: #b"}));
  EXPECT_EQ(PlatformAsYaml(Load(text)), text);
}

TEST_F(PlatformFile, MistakesNameFileLineAndKey) {
  const std::pair<const char*, const char*> kMistakes[] = {
      {"clock_mhzz: 1", "chip.yaml:2: unknown platform key 'clock_mhzz'; did you mean 'clock_mhz'"},
      {"l2: {bytes: 1}\nL2.bytes: 2", "chip.yaml:3: l2.bytes is given twice (first on line 2)"},
      {"cube_cores: many", "chip.yaml:2: cube_cores must be a whole number, not 'many'"},
      {"cube_cores: 2.5", "chip.yaml:2: cube_cores must be a whole number"},
      {"cube_cores: 0", "chip.yaml:2: cube_cores must be from 1 to"},
      {"cube_cores: 1e9", "chip.yaml:2: cube_cores must be from 1 to"},
      {"clock_mhz: nan", "chip.yaml:2: clock_mhz must be a number"},
      {"clock_mhz: 1,800", "chip.yaml:2: clock_mhz must be a number"},
      {"clock_mhz:", "chip.yaml:2: clock_mhz has no value"},
      {"clock_mhz: [1, 2]", "chip.yaml:2: clock_mhz takes one value"},
      {"memory:\n  ub_bytes: -32", "chip.yaml:3: memory.ub_bytes must be from"},
      {"---\nclock_mhz: 1", "chip.yaml:3: a second YAML document"},
      {"a: b: c", "chip.yaml:2: not valid YAML"},
      {"memory:\n\tub_bytes: 1", R"(, in "\tub_bytes: 1")"},
  };
  for (const auto& [lines, message] : kMistakes) {
    EXPECT_THAT(RefusalOf(std::string("extends: Ascend910B1\n") + lines), HasSubstr(message));
  }
  EXPECT_THAT(RefusalOf("clock_mhz: 1000"), HasSubstr("extends: Ascend910B1"));
  EXPECT_THAT(RefusalOf("extends: gone.yaml"), HasSubstr("chip.yaml:1: extends: cannot read"));
}

TEST_F(PlatformFile, RefusesCircularExtends) {
  folder_.Write("other.yaml", "\nextends: ./chip.yaml");
  EXPECT_THAT(RefusalOf("extends: other.yaml"), HasSubstr("other.yaml:2: extends: circular"));
}

TEST_F(PlatformFile, RefusesFilesPastTheLimits) {
  EXPECT_THAT(RefusalOf(std::string(kMaxSettingsBytes + 1, '#')),
              HasSubstr("larger than the limit"));
  EXPECT_THAT(RefusalOf("a: " + std::string(5000, '[')), HasSubstr("nested deeper"));
  EXPECT_THAT(RefusalOf("a: &a {b: *a}"), HasSubstr("nested deeper"));
  std::string aliases = "l0: &l0 1\n";
  for (int level = 1; level < 8; ++level) {
    const std::string name = "l" + std::to_string(level);
    aliases += name + ": &" + name + " {";
    for (char key = 'a'; key <= 'z'; ++key)
      aliases += key + (": *l" + std::to_string(level - 1) + ", ");
    aliases += "}\n";
  }
  EXPECT_THAT(RefusalOf(aliases), HasSubstr("more than the limit"));
}

TEST_F(PlatformFile, DamagedFilesAreReadOrRefusedByName) {
  const std::string alphabet = " \n\t:-,[]{}&*!|>'\"%#?.0e\xff";
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = "name: x\nmemory:\n  ub_bytes: 131072\nkeys: {m: [1, 2]}\n";
    for (int edit = 0; edit < 3; ++edit)
      text[random() % text.size()] = alphabet[random() % alphabet.size()];
    const std::string message =
        Refusal([&] { ReadSettingsFile(folder_.Write("chip.yaml", text)); });
    if (message == "accepted") continue;
    ++refused;
    EXPECT_THAT(message, HasSubstr("chip.yaml")) << text;
  }
  EXPECT_GT(refused, 100);
}

TEST_F(PlatformFile, OverridesComeLast) {
  EXPECT_EQ(LoadPlatform(kDefaultPlatform, {"cube_cores=3", "Cube_Cores = 5"}).cube_cores, 5);
  EXPECT_THAT(Refusal([] { LoadPlatform(kDefaultPlatform, {"cube_cores"}); }),
              HasSubstr("key=value"));
}

}  // namespace
}  // namespace aicsim::sim
