#include "models/memory/instruction_cache.h"

#include <algorithm>

#include "models/core/scalar.h"

namespace aicsim::models {

void InstructionCache::BeginBlock() {
  image_ = &scalar_.environment().code.Of(scalar_.launch().kernel(), scalar_.target().core);
  running_ = kNone;
}

Cycles InstructionCache::Run(const Event& event, uint64_t instructions) {
  const CodeImage::Units units = image_->Place(event, instructions);
  if (units.first == running_ && units.last == running_) return 0;
  const Cycles begun = Now();
  Cycles now = begun;
  for (uint32_t unit = units.first; unit <= units.last; ++unit) now = Fetch(unit, now);
  running_ = units.last;
  return now - begun;
}

void InstructionCache::Preload(int64_t bytes) {
  const int64_t units = bytes / scalar_.environment().platform.icache.fetch_bytes;
  const uint32_t next = running_ == kNone ? 0 : running_ + 1;
  const int64_t count = std::min(units, static_cast<int64_t>(Capacity()) - 1);
  for (int64_t i = 0; i < count; ++i) Fetch(next + static_cast<uint32_t>(i), Now());
}

bool InstructionCache::is_preloading() const {
  return std::ranges::any_of(held_, [this](const Held& held) { return held.ready > Now(); });
}

Cycles InstructionCache::Fetch(uint32_t unit, Cycles now) {
  const auto held = std::ranges::find_if(
      held_, [&](const Held& other) { return other.image == image_ && other.unit == unit; });
  if (held != held_.end()) {
    std::rotate(held_.begin(), held, held + 1);
  } else {
    // A warm-up run would have left here as much of the code as fits.
    const bool profiled = image_->TakeFirstVisit(unit, scalar_.core()) && unit < Capacity() &&
                          scalar_.environment().start != Start::kCold;
    const Cycles ready = profiled ? now : Miss(unit, now);
    if (held_.size() == Capacity()) held_.pop_back();
    held_.insert(held_.begin(), {image_, unit, ready});
  }
  return std::max(now, held_.front().ready);
}

Cycles InstructionCache::Miss(uint32_t unit, Cycles now) {
  Environment& chip = scalar_.environment();
  const Platform& platform = chip.platform;
  const Cycles translated = scalar_.launch().DeviceTime(scalar_.Translate(Translation::kCode));
  Cycles latency = platform.l2.latency_cycles;
  if (image_->TakeFirstFetch(unit) && chip.start != Start::kWarm)
    latency += platform.hbm.latency_cycles + platform.l2_policy.fill_cycles;
  port_free_ = std::max(std::max(now, translated) + latency, port_free_) +
               static_cast<double>(platform.icache.fetch_bytes) / platform.icache.bytes_per_cycle;
  return port_free_;
}

Cycles InstructionCache::Now() const { return scalar_.launch().DeviceTime(scalar_.time()); }

size_t InstructionCache::Capacity() const {
  const InstructionCacheTiming& cache = scalar_.environment().platform.icache;
  return std::max<int64_t>(cache.bytes[Index(scalar_.target().core)] / cache.fetch_bytes, 1);
}

}  // namespace aicsim::models
