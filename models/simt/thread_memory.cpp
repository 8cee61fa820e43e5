#include "models/simt/thread_memory.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "isa/errors.h"
#include "models/diagnosis/bounds.h"
#include "models/memory/closed_pages.h"
#include "models/simt/fibre.h"

namespace aicsim::models {
namespace {

using isa::ByteRange;
using isa::FaultKind;

constexpr uint64_t kPageBytes = 4096;
constexpr uint64_t kWidestAccessBytes = 8;

bool Holds(ByteRange range, uint64_t address, uint64_t bytes) {
  return address >= range.begin && address <= range.end && bytes <= range.end - address;
}

// The thread's stack, its arguments, or a variable of the program.
ByteRange OwnMemoryAround(const ThreadCall& call, uint64_t address, uint64_t bytes) {
  const auto begin = reinterpret_cast<uintptr_t>(call.arguments.data());
  const ByteRange arguments{begin, begin + call.arguments.size() * sizeof(ThreadCall::Chunk)};
  if (Holds(arguments, address, bytes)) return arguments;
  if (const ByteRange stacks = Fibre::StacksAround(address); !stacks.empty()) return stacks;
  Dl_info image{};
  if (dladdr(reinterpret_cast<void*>(address), &image) == 0) return {};
  return {reinterpret_cast<uintptr_t>(image.dli_fbase), RoundUp(address + bytes, kPageBytes)};
}

uint64_t Open(AicsimThreadSite& site, ByteRange range, uint64_t shift, uint64_t address) {
  if (Holds(range, address, site.bytes)) {
    site.begin = range.begin;
    site.span = range.end - range.begin - site.bytes + 1;
    site.shift = shift;
  }
  return address + shift;
}

}  // namespace

uint64_t ThreadMemory::Reach(AicsimThreadSite& site, uint64_t address) const {
  const char* verb = Writes(site.use) ? "writes" : "reads";
  const bool is_offset = address < isa::kOffsetLimit;
  if (is_offset && !site.may_be_offset)
    throw KernelFault(FaultKind::kCrash, fmt::format("a thread {} through a null pointer", verb));
  if (!is_offset && !isa::IsDevicePointer(address)) {
    const ByteRange own = OwnMemoryAround(call, address, site.bytes);
    if (!own.empty()) return Open(site, own, 0, address);
    throw KernelFault(FaultKind::kOutOfBounds,
                      fmt::format("a thread {} through a pointer that leads to neither GM nor UB: "
                                  "pass one from aclrtMalloc, and the scalar unit's data by value",
                                  verb));
  }

  const isa::Access access{
      .at = isa::OperandAt(is_offset ? isa::WindowPointer(isa::Memory::kUb, address) : address),
      .bursts = {site.bytes},
      .kind = Writes(site.use) ? isa::AccessKind::kWrite : isa::AccessKind::kRead,
      .name = "a value"};
  const bool in_gm = access.at.memory == isa::Memory::kGm;
  if (!in_gm && access.at.memory != isa::Memory::kUb) {
    throw KernelFault(FaultKind::kOutOfBounds,
                      fmt::format("a thread {} in {}, which it cannot reach", verb,
                                  ManualName(access.at.memory)));
  }
  const Allocation* allocation = in_gm ? environment.gm.Find(address) : nullptr;
  ByteRange range{address - access.begin(), address - access.begin() + call.ub_end};
  if (in_gm) range = allocation != nullptr ? allocation->range : ByteRange();
  if (!Holds(range, address, site.bytes)) {
    isa::Description description;
    description.Reset(memories.target);
    description.name = "a SIMT thread";
    description.accesses = {access};
    CheckBounds(description, environment.gm, event.core, CurrentSite(), findings);
    if (!in_gm) {
      findings.Add(
          {.kind = FaultKind::kOutOfBounds,
           .message = fmt::format("a thread {} UB [{:#x}, {:#x}), but the kernel's part of "
                                  "UB ends at {:#x}, and the data cache lies beyond",
                                  verb, access.begin(), access.end(), call.ub_end),
           .hint = "check the index against the array, and the launch's bytes of dynamic UB",
           .locations = {{CurrentSite()}},
           .core = CoreName(event.core)});
    }
  }
  if (environment.timing_only && Reads(site.use)) {
    if (!environment.executor.IsComputed(event.core, access)) {
      throw KernelFault(FaultKind::kUnsupported,
                        fmt::format("a thread reads a value from {} that a timing-only run does "
                                    "not compute; run it without --timing-only",
                                    ManualName(access.at.memory)));
    }
    const isa::Access whole{.at = {.address = in_gm ? range.begin : 0, .memory = access.at.memory},
                            .bursts = {range.end - range.begin}};
    if (!environment.executor.IsComputed(event.core, whole))
      range = {address, address + site.bytes};
  }
  if (in_gm) closed_pages::Open(range);
  return Open(site, range, reinterpret_cast<uintptr_t>(memories.At(access.at)) - address, address);
}

void ThreadMemory::CheckAlignment(const Stretch& stretch) const {
  for (const SiteFootprint& footprint : stretch.footprints) {
    uint64_t begins = 0;
    for (const ByteRange& range : footprint.ranges) begins |= range.begin;
    if (begins == 0) continue;
    const uint64_t bytes = std::min<uint64_t>(footprint.site->piece_bytes, kWidestAccessBytes);
    if ((begins & (bytes - 1)) == 0) continue;
    findings.Add({.kind = FaultKind::kMisaligned,
                  .message = fmt::format(
                      "a thread {} at an address that is no multiple of {}, which its type needs",
                      Writes(footprint.site->use) ? "writes" : "reads", bytes),
                  .hint = "align the address, or go through a pointer to a narrower type",
                  .locations = {{footprint.where}},
                  .core = CoreName(event.core)});
  }
}

}  // namespace aicsim::models
