#include "models/memory/data_cache.h"

#include <fmt/core.h>

#include <cstring>

#include "isa/errors.h"
#include "models/core/scalar.h"
#include "models/diagnosis/bounds.h"

namespace aicsim::models {
namespace {

using isa::AccessKind;
using isa::Memory;

// The chip's associativity is unpublished.
constexpr size_t kWays = 4;
constexpr uint64_t kSetStagger = 11;

const char* NameOf(const isa::Access& access) {
  if (access.kind == AccessKind::kAtomic) return "scalar atomic";
  return access.writes() ? "scalar store" : "scalar load";
}

}  // namespace

DataCache::DataCache(Scalar& scalar)
    : scalar_(scalar), line_bytes_(scalar.environment().platform.scalar.cache_line_bytes) {}

void DataCache::Check(const isa::Access& access) {
  checked_.Reset(scalar_.target());
  checked_.name = NameOf(access);
  const Memory memory = access.at.memory;
  if (memory != Memory::kGm &&
      (Owner(memory) == isa::CoreKind::kCube || scalar_.target().core == isa::CoreKind::kCube)) {
    checked_.Fail(isa::FaultKind::kUnsupported,
                  fmt::format("the scalar unit of a {} core cannot reach {}",
                              Name(scalar_.target().core), ManualName(memory)));
  }
  checked_.accesses.push_back(access);
  CheckBounds(checked_, scalar_.environment().gm, scalar_.core(), CurrentSite(),
              scalar_.launch().findings());
}

void DataCache::Publish(EventKind kind, const char* name, const isa::Access& access, Cycles cycles,
                        SiteId site) {
  if (kind == EventKind::kScalarAccess && access.reads() && scalar_.environment().timing_only &&
      !scalar_.environment().executor.IsComputed(scalar_.core(), access)) {
    throw KernelFault(isa::FaultKind::kUnsupported,
                      fmt::format("the kernel reads a value from {} that a timing-only run does "
                                  "not compute; run it without --timing-only",
                                  ManualName(access.at.memory)));
  }
  const isa::Pipe pipe = scalar_.recorder().Takes(access) ? isa::Pipe::kVector : isa::Pipe::kScalar;
  Operation& operation = scalar_.Prepare(kind, pipe, 0);
  isa::Description& description = operation.description;
  description.Reset(scalar_.target());
  description.name = name;
  description.pipe = pipe;
  description.accesses.push_back(access);
  operation.event.description = &description;
  operation.event.cost.occupancy = cycles;
  if (site != kUnknownSite) operation.event.site = site;
  if (access.at.memory == Memory::kGm && access.writes() &&
      (kind != EventKind::kScalarAccess || access.at.bypass_l2)) {
    for (Observer* observer : scalar_.launch().observers())
      observer->BeforeGmWrite(operation.event, scalar_.environment().executor);
  }
  scalar_.Submit(operation);
}

// The unit waits for a load's value, but only once for loads in a row in straight code. It does not
// wait for a store, which only keeps the next access from the port.
void DataCache::PublishHit(const isa::Access& access, Cycles load_cycles, Cycles access_cycles) {
  scalar_.Spend(0);
  Cycles cycles = std::max(port_free_ - scalar_.time(), 0.0);
  if (access.writes()) {
    port_free_ = scalar_.time() + cycles + access_cycles;
    cycles += scalar_.environment().platform.scalar.cache_access_cycles;
  } else {
    if (access.at.memory == Memory::kUb) cycles = std::max(cycles, scalar_.WaitForUb());
    cycles += scalar_.turns() == turn_of_last_load_ ? access_cycles : load_cycles;
  }
  Publish(EventKind::kScalarAccess, NameOf(access), access, cycles);
  if (!access.writes()) turn_of_last_load_ = scalar_.turns();
}

// Waits for this core's turn at GM, and returns the stall.
Cycles DataCache::ReachGm(const isa::Access& access) {
  const Cycles stall =
      scalar_.ReachGm({.at = {.address = access.begin()},
                       .bursts = {line_bytes_},
                       .kind = access.writes() ? AccessKind::kWrite : AccessKind::kRead});
  scalar_.environment().executor.SettleFor(access);
  return stall;
}

void DataCache::Access(const isa::Access& access, void* value) {
  Check(access);
  const ScalarTiming& timing = scalar_.environment().platform.scalar;
  const auto move = [&](std::byte* bytes, uint64_t offset, uint64_t count) {
    std::byte* kernel_bytes = static_cast<std::byte*>(value) + offset;
    std::memcpy(access.writes() ? bytes : kernel_bytes, access.writes() ? kernel_bytes : bytes,
                count);
  };
  if (access.at.memory != Memory::kGm) {
    move(scalar_.memories().At(access.at), 0, access.bursts.length);
    if (scalar_.recorder().Takes(access)) {
      const RegisterOp op = access.writes() ? RegisterOp::kStore : RegisterOp::kLoad;
      return Publish(
          EventKind::kScalarAccess, NameOf(access), access,
          static_cast<Cycles>(scalar_.environment().platform.vf.ops[isa::Index(op)].interval));
    }
    return PublishHit(access, timing.ub_load_cycles, timing.ub_access_cycles);
  }
  for (uint64_t offset = 0; offset < access.bursts.length;) {
    isa::Access part = access;
    part.at = access.at + offset;
    part.at.bypass_l2 = false;
    const uint64_t in_line = part.begin() % line_bytes_;
    part.bursts.length = std::min(access.bursts.length - offset, line_bytes_ - in_line);
    Line& line = Fetch(part.begin() - in_line);
    move(BytesOf(line) + in_line, offset, part.bursts.length);
    if (access.writes()) {
      line.dirty = true;
      line.last_store = CurrentSite();
    }
    PublishHit(part, timing.cache_hit_cycles, timing.cache_access_cycles);
    offset += part.bursts.length;
  }
}

// Observers know an uncached scalar access by its bypass hint.
void* DataCache::AccessUncached(const isa::Access& access) {
  Check(access);
  isa::Access direct = access;
  direct.at.bypass_l2 = true;
  Publish(EventKind::kScalarAccess, NameOf(access), direct, ReachGm(access));
  return scalar_.memories().At(access.at);
}

isa::Access DataCache::WholeLine(uint64_t address, AccessKind kind) const {
  return {
      .at = {.address = address}, .bursts = {line_bytes_}, .kind = kind, .name = "a cache line"};
}

std::byte* DataCache::BytesOf(const Line& line) {
  return &bytes_[(&line - lines_.data()) * line_bytes_];
}

DataCache::Line* DataCache::SetOf(uint64_t address) {
  if (lines_.empty()) {
    const uint64_t bytes =
        scalar_.environment().platform.scalar.cache_bytes[Index(scalar_.target().core)];
    lines_.resize(std::max<uint64_t>(bytes / line_bytes_ / kWays, 1) * kWays);
    bytes_.resize(lines_.size() * line_bytes_);
  }
  // Allocations are aligned here as no allocator aligns them, and must not all meet in one set.
  const uint64_t line = address / line_bytes_ + address / GlobalMemory::kGapBytes * kSetStagger;
  return &lines_[line % (lines_.size() / kWays) * kWays];
}

DataCache::Line& DataCache::Fetch(uint64_t address) {
  Line* set = SetOf(address);
  Line* line =
      std::find_if(set, set + kWays, [&](const Line& way) { return way.address == address; });
  if (line == set + kWays) {
    line = std::min_element(set, set + kWays,
                            [](const Line& a, const Line& b) { return a.last_use < b.last_use; });
    Evict(*line);
    const isa::Access fill = WholeLine(address, AccessKind::kRead);
    const Cycles stall = std::max(ReachGm(fill) - TakeHeadStart(address), 0.0);
    std::memcpy(BytesOf(*line), scalar_.memories().At(fill.at), line_bytes_);
    line->address = address;
    ++lines_held_;
    Publish(EventKind::kCacheFill, "cache fill", fill, stall);
  }
  line->last_use = ++uses_;
  return *line;
}

void DataCache::Evict(Line& line) {
  if (line.address == 0) return;
  if (line.dirty) {
    const isa::Access write = WholeLine(line.address, AccessKind::kWrite);
    const Cycles stall = ReachGm(write);
    Publish(EventKind::kCacheWriteBack, "cache write-back", write, stall, line.last_store);
    std::memcpy(scalar_.memories().At(write.at), BytesOf(line), line_bytes_);
  }
  for (Observer* observer : scalar_.launch().observers())
    observer->OnCacheDrop(scalar_.core(), line.address);
  line = {};
  --lines_held_;
}

// The chip may drop a preload, so no kernel can count on its bytes. They are read at the first use.
void DataCache::Preload(uint64_t address) {
  constexpr size_t kMostRemembered = 64;
  scalar_.Spend(scalar_.environment().platform.scalar.operation_cycles);
  if (preloads_.size() == kMostRemembered) preloads_.erase(preloads_.begin());
  preloads_.emplace_back(address - address % line_bytes_, scalar_.time());
}

Cycles DataCache::TakeHeadStart(uint64_t address) {
  const auto preload = std::ranges::find(preloads_, address, &std::pair<uint64_t, Cycles>::first);
  if (preload == preloads_.end()) return 0;
  const Cycles asked = preload->second;
  preloads_.erase(preload);
  return scalar_.time() - asked;
}

void DataCache::FlushLine(uint64_t address) {
  scalar_.Spend(scalar_.environment().platform.scalar.cache_hit_cycles);
  Line* set = SetOf(address);
  for (Line* line = set; line != set + kWays; ++line) {
    if (line->address == address - address % line_bytes_) Evict(*line);
  }
}

void DataCache::Discard() {
  lines_.clear();
  preloads_.clear();
  lines_held_ = 0;
}

void DataCache::FlushAll() {
  preloads_.clear();
  for (size_t i = 0; lines_held_ > 0; ++i) Evict(lines_[i]);
}

}  // namespace aicsim::models
