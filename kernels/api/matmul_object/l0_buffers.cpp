#include "kernels/api/matmul_object/l0_buffers.h"

#include "kernels/api/ascendc/cube/fixpipe.h"
#include "kernels/api/ascendc/fault.h"

namespace aicsim::mm {
namespace {

using ascendc::Stop;
using isa::FaultKind;

constexpr uint8_t kLow = 1;
constexpr uint8_t kHigh = 2;
constexpr uint8_t kBoth = kLow | kHigh;

uint32_t HalfOf(isa::Memory memory) {
  constexpr uint32_t kAlignment = 2 * isa::kFractalBytes;
  return core::Target().memory_bytes[Index(memory)] / 2 / kAlignment * kAlignment;
}

}  // namespace

L0Input::L0Input(isa::Memory memory, Fence& read)
    : memory_(memory), read_(read), half_bytes_(HalfOf(memory)) {}

bool L0Input::Find(const Content& content) {
  for (const uint32_t half : {0, 1}) {
    if (halves_[half].content != content) continue;
    current_ = half;
    return true;
  }
  return false;
}

void L0Input::Take(const Content& content, uint64_t bytes, bool double_buffered) {
  if (is_whole_) halves_[0].content = {};
  is_whole_ = bytes > half_bytes_;
  current_ = double_buffered && !is_whole_ ? 1 - current_ : 0;
  read_.Await(halves_[current_].read);
  halves_[current_].content = content;
  if (is_whole_) {
    read_.Await(halves_[1].read);
    halves_[1].content = {};
  }
}

isa::Operand L0Input::current() const {
  return {.address = uint64_t{current_} * half_bytes_, .memory = memory_};
}

void L0Input::ReadUntil(Ticket ticket) {
  halves_[current_].read = ticket;
  if (is_whole_) halves_[1].read = ticket;
}

L0Results::L0Results(Fences& fences) : fences_(fences), half_bytes_(HalfOf(isa::Memory::kL0c)) {}

uint8_t L0Results::FreeHalves(uint32_t owner) const {
  uint8_t free = kBoth;
  for (const auto& [other, result] : results_) {
    if (result.held && other != owner) free &= ~result.halves;
  }
  return free;
}

bool L0Results::NeedsBoth(const Job& job) const {
  return SumBytes(job) * (PairsTiles(job) ? 2 : 1) > half_bytes_;
}

std::optional<uint32_t> L0Results::InTheWay(const Job& job) const {
  const uint8_t free = FreeHalves(job.owner());
  if (free == kBoth || (free != 0 && !NeedsBoth(job))) return std::nullopt;
  std::optional<uint32_t> holder;
  for (const auto& [other, result] : results_) {
    // The other vector core's result goes first, since waiting can remove it.
    if (result.held && other != job.owner() && (!holder || other % 2 != job.sub_block)) {
      holder = other;
    }
  }
  return holder;
}

L0Results::Result& L0Results::Take(const Job& job, bool accumulate, bool unit_flag) {
  Result& result = results_[job.owner()];
  if (!accumulate) {
    Drop(job.owner());
    if (InTheWay(job)) {
      Stop(FaultKind::kCapacity, "call GetTensorC or End on that object first",
           "L0C has no room for this product: it holds the result of another Matmul object");
    }
    const uint8_t free = FreeHalves(job.owner());
    const bool alternate =
        job.tiling.dbL0C == 2 && !job.traits->config.enUnitFlag && last_taken_ == kLow;
    last_taken_ = NeedsBoth(job) ? kBoth : free != kBoth ? free : alternate ? kHigh : kLow;
    for (auto& [other, older] : results_) {
      if ((older.halves & last_taken_) != 0) older.halves = 0;
    }
    result.halves = last_taken_;
    result.sums.at = {.address = last_taken_ == kHigh ? half_bytes_ : 0,
                      .memory = isa::Memory::kL0c};
  } else if (result.halves == 0) {
    Stop(FaultKind::kState, "pass false for the first part",
         "enPartialSum: L0C holds no earlier product of this object");
  } else if (result.held && result.sums.unit_flag) {
    Stop(FaultKind::kState, "turn enUnitFlag off",
         "enPartialSum: the unit flag has already handed the earlier product to Fixpipe");
  }
  for (const uint32_t index : {0, 1}) {
    if ((result.halves >> index & 1) == 0) continue;
    Half& half = halves_[index];
    if (half.by_unit_flag && !unit_flag) half = {fences_.l0c_read.Signal()};
    fences_.l0c_read.Await(half.read);
  }
  result.sums.unit_flag = unit_flag;
  result.held = true;
  return result;
}

L0Results::Result* L0Results::Held(uint32_t owner) {
  const auto found = results_.find(owner);
  return found != results_.end() && found->second.held ? &found->second : nullptr;
}

void L0Results::Stored(Result& result) {
  const bool unit_flag = result.sums.unit_flag;
  const Half read{unit_flag ? 0 : fences_.l0c_read.Signal(), unit_flag};
  if ((result.halves & kLow) != 0) halves_[0] = read;
  if ((result.halves & kHigh) != 0) halves_[1] = read;
  result.held = false;
}

void L0Results::Drop(uint32_t owner) {
  Result* result = Held(owner);
  if (result == nullptr) return;
  result->held = false;
  if (!result->sums.unit_flag) return;
  // No Fixpipe will clear the flags that the product set. Other results lose theirs too.
  fences_.l0c_filled.Order();
  ascendc::ResetUnitFlags();
  fences_.l0c_read.Order();
  for (auto& [other, held] : results_) held.sums.unit_flag = false;
}

}  // namespace aicsim::mm
