#include "models/sync/unit_flags.h"

#include <algorithm>

#include "isa/arithmetic.h"

namespace aicsim::models {
namespace {

constexpr uint64_t kL0cFractalBytes = 1024;

bool IsFixpipe(const Operation& operation) {
  return operation.description.pipe == isa::Pipe::kFixpipe;
}

}  // namespace

UnitFlags::UnitFlags(uint32_t l0c_bytes) : fractals_(CeilDiv(l0c_bytes, kL0cFractalBytes)) {}

template <class Visit>
void UnitFlags::ForEachFractal(const Operation& operation, Visit&& visit) {
  for (const isa::Access& access : operation.description.accesses) {
    if (access.at.memory != isa::Memory::kL0c) continue;
    isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
      for (uint64_t i = address / kL0cFractalBytes; i < CeilDiv(address + length, kL0cFractalBytes);
           ++i)
        visit(fractals_[i]);
    });
  }
}

std::optional<UnitFlags::Handover> UnitFlags::TryAcquire(Operation& operation,
                                                         std::vector<EventId>& after) {
  const bool wants_full = IsFixpipe(operation);
  Handover latest;
  if (operation.description.unit_flag == isa::UnitFlag::kOff) return latest;
  after.clear();
  if (!wants_full && full_ == 0 && untrailed_ == 0) return latest;
  bool ready = true;
  ForEachFractal(operation, [&](const Fractal& fractal) {
    ready = ready && fractal.full == wants_full;
    if (fractal.trailed || (!after.empty() && after.back() == fractal.flip.event)) return;
    if (std::find(after.begin(), after.end(), fractal.flip.event) == after.end())
      after.push_back(fractal.flip.event);
    if (fractal.flip.released >= latest.released) latest = fractal.flip;
  });
  operation.event.after = after;
  return ready ? std::optional(latest) : std::nullopt;
}

void UnitFlags::Clear() {
  *this = UnitFlags(static_cast<uint32_t>(fractals_.size() * kL0cFractalBytes));
}

bool UnitFlags::Release(const Operation& operation) {
  const isa::UnitFlag flag = operation.description.unit_flag;
  if (flag == isa::UnitFlag::kOff) return false;
  if (flag == isa::UnitFlag::kReset) Clear();
  const bool flips = flag == isa::UnitFlag::kFlip;
  if (!flips && untrailed_ == 0) return true;
  const bool fills = !IsFixpipe(operation);
  const Event& event = operation.event;
  ForEachFractal(operation, [&](Fractal& fractal) {
    untrailed_ += size_t{flips} - size_t{!fractal.trailed};
    fractal.trailed = !flips;
    if (!flips) return;
    full_ += size_t{fills} - size_t{fractal.full};
    fractal.full = fills;
    fractal.flip = {event.id, event.start, event.released()};
  });
  if (flips && fills) last_fill_ = event.site;
  return true;
}

std::optional<SiteId> UnitFlags::FilledAt() const {
  return full_ == 0 ? std::nullopt : std::optional(last_fill_);
}

void UnitFlags::ForgetTimes() {
  if (untrailed_ == 0) return;
  for (Fractal& fractal : fractals_) fractal.trailed = true;
  untrailed_ = 0;
}

}  // namespace aicsim::models
