// What an instruction says about itself when it is issued: all that timing and checking may use.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "isa/fault_kind.h"
#include "isa/footprint.h"
#include "isa/work.h"

namespace aicsim::isa {

// How a Mmad or Fixpipe treats the one-bit flag of each 512 bytes of L0C that it touches.
// kReset clears every flag, and comes with no accesses.
enum class UnitFlag : uint8_t { kOff = 0, kKeep = 2, kFlip = 3, kReset = 4 };

class Description {
 public:
  struct Warning {
    FaultKind kind;
    std::string message;
    Severity severity = Severity::kWarning;
  };

  const char* name = "";  // The API's name, such as "DataCopy". Set it first: messages use it.
  Pipe pipe = Pipe::kScalar;
  UnitFlag unit_flag = UnitFlag::kOff;
  bool steered = false;  // Which results are defined depends on the values of a source.
  // Of an atomic store: updates in different modes do not commute. 0 where it is not known.
  uint8_t atomic_mode = 0;
  const char* unset = nullptr;  // A register that it uses, but that the kernel has not set.
  Work work;
  std::vector<Access> accesses;
  std::vector<Warning> warnings;

  // Descriptions are reused, so that issuing allocates nothing.
  void Reset(const Target& target) {
    target_ = &target;
    unit_flag = UnitFlag::kOff;
    steered = false;
    atomic_mode = 0;
    unset = nullptr;
    work = {};
    accesses.clear();
    warnings.clear();
  }

  const Target& target() const { return *target_; }
  const Capabilities& has() const { return target_->has(); }

  // The model checks each access against its memory and allocation. Empty ones are dropped.
  void Touch(AccessKind kind, const char* parameter, const Operand& at, const Bursts& bursts,
             bool exact = true) {
    if (bursts.bytes() == 0) return;
    // Field by field: a wide copy of values that were just stored narrow stalls the host.
    Access& access = accesses.emplace_back();
    access.at.address = at.address;
    access.at.extent = at.extent;
    access.at.memory = at.memory;
    access.at.sub_block = at.sub_block;
    access.at.bypass_l2 = at.bypass_l2;
    access.bursts.length = bursts.length;
    access.bursts.count = bursts.count;
    access.bursts.stride = bursts.stride;
    access.bursts.outer_count = bursts.outer_count;
    access.bursts.outer_stride = bursts.outer_stride;
    access.kind = kind;
    access.exact = exact;
    access.name = parameter;
  }
  void Read(const char* parameter, const Operand& at, const Bursts& bursts) {
    Touch(AccessKind::kRead, parameter, at, bursts);
  }
  void Write(const char* parameter, const Operand& at, const Bursts& bursts) {
    Touch(AccessKind::kWrite, parameter, at, bursts);
  }

  void RequireRange(const char* parameter, int64_t value, int64_t least, int64_t most) const {
    if (value < least || value > most) FailRange(parameter, value, least, most);
  }
  void RequireAligned(const char* parameter, const Operand& at, uint32_t power_of_two) const {
    if ((at.address & (power_of_two - 1)) != 0) FailAlignment(parameter, at, power_of_two);
  }
  void RequireMemory(const char* parameter, const Operand& at, Memory memory) const {
    if (at.memory != memory) FailMemory(parameter, at, memory);
  }

  // Both put the instruction's name before the message. Fail throws KernelFault.
  [[noreturn]] void Fail(FaultKind kind, std::string_view message) const;
  // With kError, the launch fails but the kernel goes on.
  void Warn(FaultKind kind, std::string_view message, Severity severity = Severity::kWarning);

 private:
  [[noreturn]] void FailRange(const char* parameter, int64_t value, int64_t least,
                              int64_t most) const;
  [[noreturn]] void FailAlignment(const char* parameter, const Operand& at, uint32_t bytes) const;
  [[noreturn]] void FailMemory(const char* parameter, const Operand& at, Memory memory) const;

  const Target* target_ = nullptr;
};

}  // namespace aicsim::isa
