// The memories inside a core. Each owns its bytes, and answers for the rate at which they arrive.
#pragma once

#include <systemc>

#include "isa/description.h"
#include "models/memory/mapping.h"
#include "models/sync/unit_flags.h"
#include "models/timing/busy_spans.h"
#include "models/timing/cost_laws.h"
#include "models/timing/l1_banks.h"

namespace aicsim::models {

// L0A, L0B, BT, FB or the result registers.
class OnChipMemory : public sc_core::sc_module, public sc_core::sc_interface {
 public:
  OnChipMemory(const sc_core::sc_module_name& name, const Platform& platform, isa::Memory which);

  isa::Memory which() const { return which_; }
  uintptr_t address() const { return pages_.address() + skew_; }

  // A transfer into it from on chip. With two `copies`, half goes to another memory like it.
  Cost Receive(const isa::TransferWork& work, int copies = 1) const {
    return TransferCost(platform_, work, copies);
  }

 protected:
  const Platform& platform_;

 private:
  isa::Memory which_;
  size_t skew_;
  Mapping pages_;
};

class Ub : public OnChipMemory {
 public:
  Ub(const sc_core::sc_module_name& name, const Platform& platform)
      : OnChipMemory(name, platform, isa::Memory::kUb) {}

  // How long its banks take over each repeat.
  BankTime Feed(const isa::VectorWork& work) const {
    return RepeatBankTime(platform_.ub_banks, work);
  }

  // The rest is what the pipes cost each other here. Times count from the launch's start.
  void Restart();
  // Adds to an instruction of the vector unit what transfers have taken from that unit.
  void StartVectorWork(Cycles start, Cost& cost);
  // A vector function that leaves UB idle for so long lets as much of that by.
  void Spare(Cycles cycles);
  // When a load of the scalar unit gets its turn.
  Cycles VectorPause(Cycles time) const { return vector_work_.NextIdle(time); }
  // Slows a transfer to or from GM, or the vector unit, where the two meet.
  void StartTransfer(const isa::TransferWork& work, Cycles start, Cost& cost);

 private:
  BusySpans vector_work_;
  Cycles owed_ = 0;  // By the vector unit, which is timed ahead of the transfers that it meets.
};

class L1 : public OnChipMemory {
 public:
  L1(const sc_core::sc_module_name& name, const Platform& platform)
      : OnChipMemory(name, platform, isa::Memory::kL1), banks_(platform) {}

  L1Banks& banks() { return banks_; }

 private:
  L1Banks banks_;
};

class L0c : public OnChipMemory {
 public:
  L0c(const sc_core::sc_module_name& name, const Platform& platform)
      : OnChipMemory(name, platform, isa::Memory::kL0c),
        unit_flags_(static_cast<uint32_t>(platform.memory_bytes[Index(isa::Memory::kL0c)])) {}

  UnitFlags& unit_flags() { return unit_flags_; }

 private:
  UnitFlags unit_flags_;
};

}  // namespace aicsim::models
