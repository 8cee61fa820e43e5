#include "sim/program/own_workspace.h"

#include <utility>

#include "sim/runtime/session.h"
#include "tiling/platform/platform_ascendc.h"

namespace aicsim::program {
namespace {

thread_local void* current = nullptr;

}  // namespace

OwnWorkspace::OwnWorkspace(const models::Kernel& kernel) {
  if (!kernel.cube.entry) return;
  current = sim::CurrentRuntime()->current_device().Allocate(
      platform_ascendc::PlatformAscendCManager::GetInstance()->GetLibApiWorkSpaceSize());
}

OwnWorkspace::~OwnWorkspace() {
  if (void* block = std::exchange(current, nullptr))
    sim::CurrentRuntime()->HolderOf(block)->Free(block);
}

uint8_t* OwnWorkspace::Current() { return static_cast<uint8_t*>(current); }

}  // namespace aicsim::program
