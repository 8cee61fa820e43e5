#include "models/timing/simt_cost.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "isa/arithmetic.h"

namespace aicsim::models {
namespace {

using isa::simt::Use;

constexpr int kLineBits = 7;
constexpr uint64_t kLineBytes = 1 << kLineBits;
constexpr uint64_t kSubBankBytes = 8;
constexpr uint64_t kMostSubBanks = uint64_t{kMaxBankGroups} * isa::kBlockBytes / kSubBankBytes;

bool IsInUb(uint64_t pointer) { return pointer < isa::kGmBase; }

// A value that is wider than its alignment takes several instructions.
uint64_t Pieces(const AicsimThreadSite& site) {
  return site.bytes <= site.piece_bytes ? 1 : CeilDiv<uint64_t>(site.bytes, site.piece_bytes);
}

}  // namespace

void SimtClock::BeginBlock(uint32_t threads, uint64_t ub_bytes_used) {
  const int64_t left = platform_.memory_bytes[Index(isa::Memory::kUb)] - timing_.reserved_bytes -
                       static_cast<int64_t>(ub_bytes_used);
  const int64_t bytes =
      std::max(std::min(left, timing_.most_cache_bytes), timing_.least_cache_bytes);
  lines_.resize(bytes / kLineBytes);
  warps_.assign(CeilDiv(threads, isa::simt::kWarpSize), {});
  serving_ = conflicts_ = scatter_ = lost_to_banks_ = lost_to_scatter_ = 0;
  stores_ = false;
  hitting_ = missing_ =
      timing_.start_cycles + static_cast<double>(warps_.size()) * timing_.warp_cycles;
}

bool SimtClock::Misses(const AicsimThreadSite& site, uint64_t line) {
  if (site.use != Use::kRead) return true;
  // The high bits keep lines a power of two apart from all meeting in one place.
  const auto mixed = static_cast<uint32_t>(line + (line >> 10) * 77 + (line >> 20) * 331);
  return std::exchange(lines_[mixed % static_cast<uint32_t>(lines_.size())], line) != line;
}

void SimtClock::AddSolidAccess(uint32_t warp, const AicsimThreadSite& site, isa::ByteRange range,
                               int lanes) {
  if (IsInUb(range.begin)) {
    const uint64_t row = platform_.ub_banks.groups * isa::kBlockBytes;
    const uint64_t least = (range.end - range.begin + row - 1) >> std::countr_zero(row);
    const bool queues = IsAtomic(site.use) && range.end - range.begin == site.bytes;
    return AddUb(warps_[warp], site, queues ? lanes : least, least);
  }
  const uint64_t first = range.begin >> kLineBits;
  const uint64_t last = (range.end - 1) >> kLineBits;
  uint64_t misses = 0;
  for (uint64_t line = first; line <= last; ++line) misses += Misses(site, line) ? 1 : 0;
  AddGm(warps_[warp], site, last - first + 1, misses, lanes);
}

void SimtClock::AddAccess(uint32_t warp, const AicsimThreadSite& site,
                          std::span<uint64_t> addresses) {
  if (!std::ranges::is_sorted(addresses)) std::ranges::sort(addresses);
  const uint64_t sub_banks = platform_.ub_banks.groups * isa::kBlockBytes / kSubBankBytes;
  std::array<uint32_t, kMostSubBanks> queues{};
  uint64_t words = 0;
  uint64_t passes = 0;
  uint64_t lines = 0;
  uint64_t misses = 0;
  uint64_t next_word = 0;  // Lanes that share a word or a line are served together.
  uint64_t next_line = 0;
  for (const uint64_t address : addresses) {
    const uint64_t last = address + site.bytes - 1;
    if (IsInUb(address)) {
      next_word = std::max(IsAtomic(site.use) ? 0 : next_word, address / kSubBankBytes);
      for (; next_word <= last / kSubBankBytes; ++next_word, ++words)
        passes = std::max<uint64_t>(passes, ++queues[next_word & (sub_banks - 1)]);
    } else {
      next_line = std::max(next_line, address >> kLineBits);
      for (; next_line <= last >> kLineBits; ++next_line, ++lines)
        misses += Misses(site, next_line) ? 1 : 0;
    }
  }
  if (words != 0) AddUb(warps_[warp], site, passes, CeilDiv(words, sub_banks));
  if (lines != 0) AddGm(warps_[warp], site, lines, misses, addresses.size());
}

void SimtClock::AddUb(Warp& warp, const AicsimThreadSite& site, uint64_t passes, uint64_t least) {
  const auto pieces = static_cast<double>(Pieces(site));
  serving_ += pieces * (timing_.access_cycles + static_cast<double>(passes) * timing_.bank_cycles);
  conflicts_ += pieces * static_cast<double>(passes - least) * timing_.bank_cycles;
  if (Reads(site.use) && !site.follows_load) warp.waits += timing_.hit_latency_cycles;
}

void SimtClock::AddGm(Warp& warp, const AicsimThreadSite& site, uint64_t lines, uint64_t misses,
                      uint64_t lanes) {
  const auto pieces = static_cast<double>(Pieces(site));
  Cycles cycles = static_cast<double>(lines) * pieces * timing_.line_cycles;
  cycles += static_cast<double>(misses) *
            (Writes(site.use) ? pieces * timing_.store_cycles : timing_.fill_cycles);
  const uint64_t least = (lanes * site.bytes + kLineBytes - 1) >> kLineBits;
  if (lines > least)
    scatter_ += cycles * static_cast<double>(lines - least) / static_cast<double>(lines);
  if (IsAtomic(site.use)) cycles += static_cast<double>(lanes) * timing_.atomic_cycles;
  serving_ += pieces * timing_.access_cycles + cycles;
  if (!Reads(site.use)) {
    stores_ = true;
    return;
  }
  if (!site.follows_load) {
    warp.waits += timing_.hit_latency_cycles;
    warp.on_trip = false;
  }
  if (misses != 0 && !std::exchange(warp.on_trip, true)) ++warp.trips;
}

Cycles SimtClock::Overlap(Cycles a, Cycles b, Cycles c) const {
  const Cycles most = std::max({a, b, c});
  return most + timing_.exposed_share * (a + b + c - most);
}

Cycles SimtClock::Issuing(const Warp& warp) const {
  return static_cast<double>(warp.operations) * timing_.operation_cycles +
         static_cast<double>(warp.divisions) * timing_.divide_cycles +
         static_cast<double>(warp.functions) * timing_.function_cycles;
}

Cycles SimtClock::Chain(const Warp& warp, Cycles trip) const {
  return Issuing(warp) * timing_.dependent_factor + warp.waits +
         static_cast<double>(warp.trips) * trip;
}

Cycles SimtClock::TimeOf(uint32_t warp) const {
  return Time() + Chain(warps_[warp], timing_.miss_latency_cycles);
}

void SimtClock::EndStretch() {
  const Cycles near = timing_.miss_latency_cycles;
  const Cycles far = near + platform_.l2_policy.fill_cycles + platform_.hbm.latency_cycles;
  const auto schedulers = static_cast<size_t>(timing_.schedulers);
  Cycles issuing = 0;
  Cycles near_chain = 0;
  Cycles far_chain = 0;
  for (size_t scheduler = 0; scheduler < schedulers; ++scheduler) {
    Cycles issued = 0;
    for (size_t i = scheduler; i < warps_.size(); i += schedulers) {
      const Warp warp = std::exchange(warps_[i], {});
      issued += Issuing(warp);
      near_chain = std::max(near_chain, Chain(warp, near));
      far_chain = std::max(far_chain, Chain(warp, far));
    }
    issuing = std::max(issuing, issued);
  }
  const Cycles time = Overlap(issuing, serving_, near_chain);
  const Cycles draining = std::exchange(stores_, false) ? timing_.store_latency_cycles : 0;
  hitting_ += time + draining;
  missing_ += Overlap(issuing, serving_, far_chain) + draining;
  lost_to_banks_ += time - Overlap(issuing, serving_ - conflicts_, near_chain);
  lost_to_scatter_ += time - Overlap(issuing, serving_ - scatter_, near_chain);
  serving_ = conflicts_ = scatter_ = 0;
}

void SimtClock::Pass(Cycles cycles) {
  hitting_ += cycles;
  missing_ += cycles;
}

}  // namespace aicsim::models
