#include "sim/program/host_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include "models/diagnosis/host_pointers.h"
#include "sim/program/kernel_table.h"

namespace aicsim::program {
namespace {

constinit thread_local bool in_reach = false;

// A number that only travels as a pointer keeps its value.
bool IsMapped(uint64_t address) {
  const uint64_t page = address - address % sysconf(_SC_PAGESIZE);
  unsigned char resident = 0;
  return mincore(reinterpret_cast<void*>(page), 1, &resident) == 0;
}

}  // namespace

HostMemoryInReach::HostMemoryInReach() { in_reach = true; }
HostMemoryInReach::~HostMemoryInReach() { in_reach = false; }

}  // namespace aicsim::program

uint64_t aicsim_admit_pointer(uint64_t pointer) noexcept {
  using namespace aicsim;
  if (pointer == 0 || isa::IsDevicePointer(pointer) || program::in_reach) return pointer;
  return program::IsMapped(pointer) ? models::StandInFor(pointer) : pointer;
}
