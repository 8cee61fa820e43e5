#include "models/memory/on_chip_memory.h"

#include <algorithm>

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

void Ub::Restart() {
  vector_work_.Restart();
  owed_ = 0;
}

void Ub::StartVectorWork(Cycles start, Cost& cost) {
  // A short instruction pays only a part, so that a debt never lands on one alone.
  const Cycles paid = std::min(owed_, cost.occupancy);
  owed_ -= paid;
  cost.occupancy += paid;
  vector_work_.Add(start, start + cost.occupancy + cost.latency);
}

void Ub::Spare(Cycles cycles) { owed_ = std::max(owed_ - cycles, 0.0); }

void Ub::StartTransfer(const isa::TransferWork& work, Cycles start, Cost& cost) {
  if (cost.occupancy <= 0) return;
  // A load writes when its answers come, and a store reads as it sends.
  const bool loads = work.to == isa::Memory::kUb;
  const Cycles begin = loads ? start + cost.latency : start;
  const double met = vector_work_.BusyBetween(begin, begin + cost.occupancy) / cost.occupancy;
  const auto bytes = static_cast<double>(work.target_bytes);
  const UbBanks& banks = platform_.ub_banks;
  if (loads && met > 0) {
    const Cycles writing = bytes / platform_.gm.gm_to_ub.bytes_per_cycle;
    const Cycles lost =
        std::max(writing * (1 + met * banks.read_write_cycles) - cost.occupancy, 0.0);
    cost.occupancy += lost;
    cost.lost[isa::Index(Penalty::kBankConflict)] = static_cast<float>(lost);
  }
  // A unit that works on registers loads and stores through the same ports, and lets transfers by.
  if (!CapabilitiesOf(platform_.arch()).vector.memory_based())
    owed_ += met * bytes / static_cast<double>(banks.groups * isa::kBlockBytes);
}

}  // namespace aicsim::models
