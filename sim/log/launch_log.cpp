#include "sim/log/launch_log.h"

#include <fmt/core.h>

#include "models/diagnosis/source_places.h"

namespace aicsim::sim {
namespace {

// Such as "dst=UB:0x100+256", or "src=GM:0x201000000000+8x64/512" for bursts with a stride.
std::string OperandText(const isa::Access& access) {
  const isa::Bursts& bursts = access.bursts;
  std::string extent = std::to_string(bursts.length);
  if (bursts.count > 1) extent = fmt::format("{}x{}/{}", bursts.count, extent, bursts.stride);
  if (bursts.outer_count > 1) {
    extent = fmt::format("{}x({})/{}", bursts.outer_count, extent, bursts.outer_stride);
  }
  return fmt::format("{}={}:{:#x}+{}", *access.name ? access.name : "at",
                     ManualName(access.at.memory), access.at.address, extent);
}

}  // namespace

LaunchLog::LaunchLog(const Device& device) : device_(device) {
  const models::Platform& platform = device.platform();
  Log(LogLevel::kInfo,
      fmt::format("platform {}: architecture {}, {} cube cores, {} MHz", platform.name,
                  platform.architecture, platform.cube_cores, platform.clock_mhz));
}

void LaunchLog::OnLaunchBegin(const models::Kernel& kernel, uint32_t blocks) {
  Log(LogLevel::kInfo,
      fmt::format("launch of {}: {} kernel, {} blocks", kernel.name, Name(kernel.type), blocks));
}

void LaunchLog::OnBlockBegin(models::CoreId core, const models::BlockPosition& position,
                             models::Cycles time) {
  if (level_ > LogLevel::kDebug) return;
  Log(LogLevel::kDebug,
      fmt::format("{:.1f} {} begins block {}", time, models::CoreName(core), position.block));
}

void LaunchLog::OnEvent(const models::Event& event) {
  if (event.kind == models::EventKind::kBlockEnd && level_ <= LogLevel::kDebug) {
    Log(LogLevel::kDebug,
        fmt::format("{:.1f} {} ends its block", event.end(), models::CoreName(event.core)));
    return;
  }
  if (level_ > LogLevel::kTrace) return;
  std::string line = fmt::format("{:.1f}..{:.1f} {} {} {}", event.start, event.end(),
                                 models::CoreName(event.core), Name(event.pipe), Name(event));
  const std::string detail = operations_[operations_.Intern(event)].Detail();
  if (!detail.empty()) line += " (" + detail + ")";
  if (event.automatic) line += " by auto-sync";
  if (event.description) {
    for (const isa::Access& access : event.description->accesses) line += " " + OperandText(access);
  }
  if (const std::string place = models::ShortPlace(event.site); !place.empty()) {
    line += " at " + place;
  }
  Log(LogLevel::kTrace, line);
}

void LaunchLog::OnLaunchEnd(models::Cycles duration, bool completed) {
  const LaunchProfile& launch = device_.launches().back();
  Log(LogLevel::kInfo,
      fmt::format("launch of {} {} after {:.0f} cycles, {:.2f} us, on device {}, stream {}",
                  launch.kernel, completed ? "ended" : "stopped at a fault", duration,
                  launch.duration_us, launch.place.device, launch.place.stream));
}

}  // namespace aicsim::sim
