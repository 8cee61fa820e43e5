#include "kernels/api/simt/warp.h"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "models/core/instrumentation.h"

namespace aicsim::simt {
namespace {

using isa::simt::kWarpSize;

uint32_t SourceLane(Shuffle how, uint32_t own, uint32_t lane, uint32_t width) {
  const uint32_t first = own & -width;
  switch (how) {
    case Shuffle::kIndex:
      return first + lane % width;
    case Shuffle::kUp:
      return lane <= own - first ? own - lane : own;
    case Shuffle::kDown:
      return lane < first + width - own ? own + lane : own;
    default:
      return (own ^ lane) < first + width ? own ^ lane : own;
  }
}

// As a tree of neighbours.
template <class T>
uint64_t Reduce(Reduction how, core::WarpValues warp) {
  std::array<T, kWarpSize> values;
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) values[lane] = FromBits<T>(warp.values[lane]);
  for (uint32_t distance = 1; distance < kWarpSize; distance *= 2) {
    for (uint32_t lane = 0; lane < kWarpSize; lane += 2 * distance) {
      if ((warp.lanes >> (lane + distance) & 1) == 0) continue;
      T& into = values[lane];
      const T other = values[lane + distance];
      if ((warp.lanes >> lane & 1) == 0) {
        into = other;
      } else if (how == Reduction::kAdd) {
        into = static_cast<T>(Wrapping<T>(into) + other);
      } else {
        into = how == Reduction::kMax ? Extreme<true>(into, other) : Extreme<false>(into, other);
      }
      warp.lanes |= 1U << lane;
    }
  }
  return BitsOf(values.front());
}

}  // namespace

Votes Vote(bool in_favour) {
  const core::WarpValues warp = core::MeetWarp(in_favour ? 1 : 0);
  uint32_t votes = 0;
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) votes |= (warp.values[lane] & 1) << lane;
  return {warp.lanes, votes & warp.lanes};
}

uint64_t ShuffleBits(Shuffle how, uint64_t bits, uint32_t lane, int32_t width) {
  if (width > warpSize || width <= 0 || !std::has_single_bit(static_cast<uint32_t>(width))) {
    const std::string message = fmt::format(
        "a shuffle's width is {}; it must be a power of two up to {}", width, kWarpSize);
    core::Fail({isa::FaultKind::kParameter, message.c_str()});
  }
  const core::WarpValues warp = core::MeetWarp(bits);
  const uint32_t source = SourceLane(how, laneid(), lane, width);
  if ((warp.lanes >> source & 1) != 0) return warp.values[source];
  const std::string message = fmt::format(
      "thread {} shuffles from lane {}, which is not active, and gets an undefined value",
      aicsim_thread_place.thread, source);
  core::Report(isa::Severity::kWarning,
               {isa::FaultKind::kUninitialized, message.c_str(),
                "let all lanes reach the shuffle; it is harmless only if the value is not used"});
  return kAicsimUnsetByte * (UINT64_MAX / UINT8_MAX);
}

uint64_t ReduceBits(Reduction how, isa::ElementType type, uint64_t bits) {
  const core::WarpValues warp = core::MeetWarp(bits);
  switch (type) {
    case isa::ElementType::kF32:
      return Reduce<float>(how, warp);
    case isa::ElementType::kF16:
      return Reduce<half>(how, warp);
    case isa::ElementType::kU32:
      return Reduce<uint32_t>(how, warp);
    default:
      return Reduce<int32_t>(how, warp);
  }
}

}  // namespace aicsim::simt
