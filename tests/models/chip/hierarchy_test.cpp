// The picture in docs/architecture.md against the modules.
#include <gmock/gmock.h>

#include <fstream>
#include <regex>
#include <set>
#include <sstream>
#include <systemc>

#include "tests/models/chip/rig.h"

namespace aicsim::test {
namespace {

using Names = std::set<std::string>;

void Collect(const sc_core::sc_object& object, Names& names) {
  if (dynamic_cast<const sc_core::sc_module*>(&object) == nullptr) return;
  names.insert(std::regex_replace(object.basename(), std::regex("^core\\d+"), "coreN"));
  for (const sc_core::sc_object* child : object.get_child_objects()) Collect(*child, names);
}

// Its words in square brackets.
Names Pictured() {
  std::stringstream page;
  page << std::ifstream(AICSIM_SOURCE_DIR "/docs/architecture.md").rdbuf();
  const std::string text = page.str();
  const size_t begin = text.find("```", text.find("## The chip")) + 3;
  const std::string picture = text.substr(begin, text.find("```", begin) - begin);
  const std::regex boxed("\\[(\\w+)\\]");
  return {std::sregex_token_iterator(picture.begin(), picture.end(), boxed, 1), {}};
}

TEST(Hierarchy, IsThePictureNameForName) {
  ChipRig rig;
  Names names;
  rig.Run([&] { Collect(*sc_core::sc_find_object("chip"), names); }, 1);
  EXPECT_EQ(names, Pictured());
}

TEST(Hierarchy, HasTheNamesOfTimelinesAndKeys) {
  for (const char* platform : {k2201, k3510}) {
    ChipRig rig({}, platform);
    std::vector<std::string> missing;
    const auto look = [&](models::CoreId core, const char* part) {
      const std::string name = "chip." + models::CoreName(core) + "." + part;
      if (sc_core::sc_find_object(name.c_str()) == nullptr) missing.push_back(name);
    };
    rig.Run(
        [&] {
          for (const models::CoreId core : {3, 4, 5}) {
            for (int i = 0; i < isa::kPipeCount; ++i) {
              const auto pipe = static_cast<isa::Pipe>(i);
              if (HasPipe(rig.platform.arch(), models::KindOf(core), pipe)) look(core, Name(pipe));
            }
            for (int i = 1; i < isa::kMemoryCount; ++i) {
              const auto memory = static_cast<isa::Memory>(i);
              if (IsScaleBuffer(memory) && !CapabilitiesOf(rig.platform.arch()).cube.narrow_floats)
                continue;
              if (Owner(memory) == models::KindOf(core)) look(core, Name(memory));
            }
          }
        },
        1);
    EXPECT_EQ(missing, std::vector<std::string>());
  }
}

}  // namespace
}  // namespace aicsim::test
