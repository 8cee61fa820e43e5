#include "kernels/api/simt/address_spaces.h"

#include "models/simt/fibre.h"
#include "models/simt/instrumentation.h"

namespace aicsim::simt {

bool IsLocal(const void* pointer) {
  return !models::Fibre::StacksAround(reinterpret_cast<uintptr_t>(pointer)).empty();
}

uintptr_t LocalWindow() { return aicsim_thread.stack_end; }

}  // namespace aicsim::simt
