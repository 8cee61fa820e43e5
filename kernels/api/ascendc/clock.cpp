#include "kernels/api/ascendc/clock.h"

#include "kernels/api/ascendc/system.h"
#include "models/simt/thread_block.h"

long aicsim_clock() {
  aicsim::models::ThreadBlock* threads = aicsim::models::ThreadBlock::Running();
  return threads != nullptr ? static_cast<long>(threads->Now()) : AscendC::GetSystemCycle();
}
