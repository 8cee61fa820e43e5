#include "models/memory/on_chip_memory.h"

#include "isa/memories.h"
#include "isa/workroom.h"

namespace aicsim::models {
namespace {

size_t HostBytes(const Platform& platform, isa::Memory which) {
  const auto bytes = static_cast<size_t>(platform.memory_bytes[Index(which)]);
  // The indices of a sparse matrix lie after L0B, two bits for each of its bytes.
  return AddressSpan(which, bytes) + (which == isa::Memory::kL0b ? bytes / 4 : 0) +
         isa::Memories::kSlackBytes;
}

}  // namespace

// The skew keeps equal addresses of two memories out of one set of the host's cache.
OnChipMemory::OnChipMemory(const sc_core::sc_module_name& name, const Platform& platform,
                           isa::Memory which)
    : sc_module(name),
      platform_(platform),
      which_(which),
      skew_(Index(which) * isa::Memories::kSlackBytes),
      pages_(skew_ + HostBytes(platform, which)) {}

}  // namespace aicsim::models
