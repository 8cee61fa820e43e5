// aicsim platforms: the shipped chips, or one in full.
#include <fmt/core.h>

#include "models/timing/cost_laws.h"
#include "tools/cli/command.h"

namespace aicsim::cli {
namespace {

void PrintTable(const std::vector<std::string>& overrides) {
  constexpr auto kRow = "{:<20} {:>5} {:>5} {:>7} {:>6} {:>12} {:>9} {:>7} {:>7}\n";
  fmt::print(kRow, "platform", "arch", "cube", "vector", "MHz", "f16 TFLOP/s", "HBM GB/s", "L2 MiB",
             "UB KiB");
  for (const std::string& name : sim::ShippedPlatforms()) {
    const models::Platform chip = sim::LoadPlatform(name, overrides);
    const double tflops = 2 * models::PeakCubeRate(chip, isa::ElementType::kF16) *
                          static_cast<double>(chip.cube_cores) * chip.clock_mhz / 1e6;
    fmt::print(kRow, chip.name, chip.architecture, chip.cube_cores,
               chip.cores(isa::CoreKind::kVector), chip.clock_mhz, fmt::format("{:.0f}", tflops),
               fmt::format("{:.0f}", models::PeakHbmRate(chip) * chip.clock_mhz / 1e3),
               chip.l2_bytes >> 20, chip.memory_bytes[isa::Index(isa::Memory::kUb)] >> 10);
  }
}

class PlatformsCommand : public Command {
 public:
  std::vector<Option> Options() override {
    return {{"name", &name_, "Print every key of this platform or file with its source, as YAML"},
            {"--set", &overrides_, "Override a key first, as key=value"}};
  }

  int Run() override {
    if (name_.empty()) {
      PrintTable(overrides_);
    } else {
      sim::ValueSources sources;
      const models::Platform platform = sim::LoadPlatform(name_, overrides_, &sources);
      fmt::print("{}", sim::PlatformAsYaml(platform, sources));
    }
    return sim::kExitFine;
  }

 private:
  std::string name_;
  std::vector<std::string> overrides_;
};

const bool kRegistered =
    Register<PlatformsCommand>("platforms", "List the platforms, or print one in full");

}  // namespace
}  // namespace aicsim::cli
