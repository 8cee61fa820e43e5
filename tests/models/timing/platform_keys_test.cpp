#include "models/platform/platform_keys.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>

#include "sim/io/atomic_file.h"
#include "sim/io/platform_file.h"
#include "sim/io/user_text.h"
#include "tests/support/scratch_folder.h"

namespace aicsim::models {
namespace {

// Only some paths or forms have these.
bool IsParticular(const std::string& name) {
  return name.ends_with(".same_address_weight") || name.ends_with(".bytes_in_flight") ||
         name.ends_with(".least_rows") || name == "gm.nd2nz.requests_in_flight";
}

// The name under which the manual lists a key that many paths, forms or operations have.
std::string Pattern(const std::string& name) {
  if (IsParticular(name)) return name;
  const std::vector<std::string> parts = sim::Split(name, ".");
  if (parts.size() == 3) return parts[0] + (parts[0] == "gm" ? ".FORM." : ".OP.") + parts[2];
  const std::string& head = parts[0];
  if (name.ends_with(".queue_depth")) return "PIPE.queue_depth";
  if (head.starts_with("gm_to_") || head.ends_with("_to_gm")) return "GM_PATH." + parts[1];
  if (head == "fill" || head.find("_to_") != std::string::npos) return "PATH." + parts[1];
  return name;
}

// As a user can type it.
std::string Limit(double value) {
  if (value >= 65536) {
    for (const double base : {2.0, 10.0}) {
      const double exponent = std::round(std::log(value) / std::log(base));
      if (std::pow(base, exponent) != value) continue;
      return fmt::format("{}{}", base == 2 ? "2^" : "1e", exponent);
    }
  }
  return fmt::format("{}", value);
}

std::string Range(const PlatformKey& key) {
  if (std::holds_alternative<bool*>(key.value)) return "true, false";
  if (key.name == "architecture") return fmt::format("{}, {}", key.least, key.most);
  const char* whole = std::holds_alternative<int64_t*>(key.value) ? ", whole" : "";
  return fmt::format("{} to {}{}", Limit(key.least), Limit(key.most), whole);
}

std::string KeyTable() {
  Platform platform;
  std::map<std::string, std::string> ranges;
  std::string table = "| Key | Unit | Range | Meaning |\n|---|---|---|---|\n";
  for (const PlatformKey& key : PlatformKeys(platform)) {
    const std::string pattern = Pattern(key.name);
    const auto [row, is_new] = ranges.emplace(pattern, Range(key));
    EXPECT_EQ(row->second, Range(key)) << key.name << " needs a row of its own";
    if (!is_new) continue;
    table += fmt::format("| `{}` | {} | {} | {} |\n", pattern, key.unit, row->second, key.meaning);
  }
  return table;
}

TEST(PlatformKeys, TheManualEndsWithAllOfThemAndTheirRanges) {
  const std::string path = AICSIM_SOURCE_DIR "/docs/platforms.md";
  const std::string page = sim::ReadFile(path, 1 << 20);
  const size_t table = page.find("| Key | Unit |");
  ASSERT_NE(table, std::string::npos);
  if (std::getenv("AICSIM_UPDATE_DOCS") != nullptr) {
    sim::WriteFileAtomically(path, page.substr(0, table) + KeyTable());
  }
  EXPECT_EQ(page.substr(table), KeyTable()) << "AICSIM_UPDATE_DOCS=1 rewrites the table";
}

TEST(PlatformKeys, EachHasItsOwnNameAndField) {
  Platform platform;
  std::set<std::string> names;
  std::set<const void*> fields;
  for (const PlatformKey& key : PlatformKeys(platform)) {
    EXPECT_TRUE(names.insert(key.name).second) << key.name;
    const void* field = std::visit([](const void* pointer) { return pointer; }, key.value);
    EXPECT_TRUE(fields.insert(field).second) << key.name;
  }
}

TEST(PlatformKeys, ValuesThatCannotWorkAreRefusedByName) {
  for (const std::string setting :
       {"architecture=3000", "l2.line_bytes=384", "ub.bank_groups=12", "gm.alignment_bytes=100",
        "ub.bytes=200001", "cube.i4_depth=0", "hbm.read_gb_per_s=0"}) {
    const std::string message =
        test::Refusal([&] { sim::LoadPlatform(sim::kDefaultPlatform, {setting}); });
    EXPECT_NE(message.find(setting.substr(0, setting.find('='))), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace aicsim::models
