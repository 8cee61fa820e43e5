#include "models/diagnosis/bounds.h"

#include <fmt/core.h>

#include "isa/arithmetic.h"
#include "isa/workroom.h"
#include "models/diagnosis/host_pointers.h"
#include "models/memory/closed_pages.h"

namespace aicsim::models {
namespace {

using isa::FaultKind;
using isa::Severity;

struct Check {
  const isa::Description& instruction;
  const isa::Access& access;
  CoreId core;
  SiteId site;
  Findings& findings;

  std::string Subject() const {
    return fmt::format("{} {}", access.writes() ? "writes" : "reads", access.name);
  }

  void Report(Severity severity, const std::string& message, const char* hint) const {
    findings.Add({.severity = severity,
                  .kind = FaultKind::kOutOfBounds,
                  .message = fmt::format("{}: {}", instruction.name, message),
                  .hint = hint,
                  .locations = {{site}},
                  .core = CoreName(core)});
  }

  [[noreturn]] void FailOnChip(uint64_t size) const {
    const char* memory = ManualName(access.at.memory);
    instruction.Fail(FaultKind::kOutOfBounds,
                     fmt::format("{} at {} [{:#x}, {:#x}), past the end of {} ({} bytes)",
                                 Subject(), memory, access.begin(), access.end(), memory, size));
  }

  [[noreturn]] void FailUnallocated(const GlobalMemory& gm) const {
    if (IsStandIn(access.begin()))
      instruction.Fail(FaultKind::kOutOfBounds,
                       fmt::format("{} {}", Subject(), kThroughHostPointer));
    std::string where = "which is in no device allocation: check the offset, and its unit";
    if (const Allocation* freed = gm.FindFreed(access.begin())) {
      where = fmt::format("in allocation #{} ({} bytes), which was freed", freed->number,
                          freed->bytes());
    } else if (!isa::IsDevicePointer(access.begin())) {
      where = "which is not device memory: pass a pointer from aclrtMalloc";
    }
    instruction.Fail(FaultKind::kOutOfBounds,
                     fmt::format("{} at GM address {:#x}, {}", Subject(), access.begin(), where));
  }

  // Allocations are rounded up to whole blocks, so the rest of the last one is there to be read.
  // aclrtMalloc may add one block more, which a program may touch but seldom means to.
  void PastAllocation(const Allocation& allocation, uint64_t span) const {
    const uint64_t offset = access.begin() - allocation.range.begin;
    const uint64_t rounded = RoundUp(allocation.bytes(), isa::kBlockBytes);
    const uint64_t spare = CapabilitiesOf(instruction.target().arch).library.allocation_spare_bytes;
    const auto ends_by = [&](uint64_t end) { return span <= end && offset + span <= end; };
    if (ends_by(rounded) && !access.writes()) return;
    const std::string message =
        fmt::format("{} at bytes [{}, {}) of GM allocation #{}, which has {} bytes", Subject(),
                    offset, offset + span, allocation.number, allocation.bytes());
    if (span > allocation.range.end + GlobalMemory::kGapBytes - access.begin())
      instruction.Fail(FaultKind::kOutOfBounds, message);
    Report(ends_by(rounded + spare) ? Severity::kWarning : Severity::kError, message,
           "clip the last tile, or allocate the padded size");
  }

  // The chip ignores sizes, and kernels often give those of GM and cube tensors loosely. In UB,
  // what follows a tensor is another buffer.
  void PastTensor(uint64_t span) const {
    const bool harms =
        access.at.memory == isa::Memory::kUb && !IsFollowedPastTensor(instruction, access);
    Report(harms ? Severity::kError : Severity::kWarning,
           fmt::format("{} over {} bytes of {}, but its tensor ends after {}", Subject(), span,
                       ManualName(access.at.memory), access.at.extent),
           "check the count and strides against the tensor's size");
  }
};

}  // namespace

void CheckBounds(const isa::Description& instruction, const GlobalMemory& gm, CoreId core,
                 SiteId site, Findings& findings) {
  for (const isa::Access& access : instruction.accesses) {
    const Check check{instruction, access, core, site, findings};
    const uint64_t span = access.bursts.span();
    if (access.at.memory == isa::Memory::kGm) {
      const Allocation* allocation = gm.Find(access.begin());
      if (allocation == nullptr) check.FailUnallocated(gm);
      closed_pages::Open(isa::Intersect(
          {access.begin(), access.end()},
          {allocation->range.begin, allocation->range.end + GlobalMemory::kGapBytes}));
      if (access.begin() >= allocation->range.end ||
          span > allocation->range.end - access.begin()) {
        check.PastAllocation(*allocation, span);
        continue;
      }
    } else {
      const uint64_t size = EndOfMemory(instruction.target(), access.at);
      if (access.begin() > size || span > size - access.begin() || access.at.sub_block > 1)
        check.FailOnChip(size);
    }
    if (PassesTensor(access)) check.PastTensor(span);
  }
}

}  // namespace aicsim::models
