#include "acl/acl.h"
#include "isa/errors.h"
#include "sim/session.h"
#include "tikicpulib.h"

void* AscendC::GmAlloc(size_t size) {
  aicsim::sim::Device& device = aicsim::sim::CurrentDevice();
  if (device.options().timing_only) {
    throw aicsim::InputError(
        "GmAlloc lets the program read results that a timing-only run does not compute; run "
        "without --timing-only");
  }
  void* pointer = device.Allocate(size);
  aclrtMemset(pointer, size, 0, size);
  return pointer;
}

void AscendC::GmFree(void* ptr) { aclrtFree(ptr); }
