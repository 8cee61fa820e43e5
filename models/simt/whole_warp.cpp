#include "models/simt/whole_warp.h"

#include <cstring>

AicsimWarp aicsim_warp;

namespace aicsim::models {
namespace {

using isa::simt::kWarpSize;

constexpr uint64_t kHostLineBytes = 64;
constexpr uint64_t kTripsAhead = 4;

template <class Word>
Word WordAt(const void* words, uint32_t lane) {
  Word word;
  std::memcpy(&word, static_cast<const std::byte*>(words) + lane * sizeof(Word), sizeof(Word));
  return word;
}

template <class Visit>
auto WithWord(uint32_t bytes, Visit&& visit) {
  if (bytes == sizeof(uint32_t)) return visit(uint32_t{});
  if (bytes == sizeof(uint16_t)) return visit(uint16_t{});
  if (bytes == sizeof(uint64_t)) return visit(uint64_t{});
  return visit(uint8_t{});
}

// From a table, the host's vectors can take each lane's bit.
constexpr auto kLaneBits = [] {
  std::array<uint32_t, kWarpSize> bits{};
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) bits[lane] = 1U << lane;
  return bits;
}();

}  // namespace

void WholeWarp::Place(uint32_t first_thread, const isa::simt::Dim3& block_size) {
  auto& [x, y, z, thread] = aicsim_warp.indices;
  isa::simt::Dim3 index{first_thread, 0, 0};
  if (first_thread >= block_size.x) index = IndexOf(first_thread, block_size);
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) {
    x[lane] = index.x + lane;
    y[lane] = index.y;
    z[lane] = index.z;
    thread[lane] = first_thread + lane;
  }
  for (uint32_t lane = block_size.x - index.x; lane < kWarpSize; ++lane) {
    index = IndexOf(first_thread + lane, block_size);
    x[lane] = index.x;
    y[lane] = index.y;
    z[lane] = index.z;
  }
}

// The host's address of the lanes' words, if they are neighbours and all in bounds.
template <class Word>
std::byte* WholeWarp::SideBySide(const AicsimThreadSite& site) {
  const uint64_t first = aicsim_warp.addresses[0];
  const uint64_t offset = first - site.begin;
  if (offset >= site.span || offset + (kWarpSize - 1) * sizeof(Word) >= site.span) return nullptr;
  uint64_t apart = 0;
#pragma GCC unroll 32
  for (uint32_t lane = 0; lane < kWarpSize; ++lane)
    apart |= (aicsim_warp.addresses[lane] - lane * sizeof(Word)) ^ first;
  if (apart != 0) return nullptr;
  // A loop over the grid takes strides too long for the host to foresee.
  const uint64_t host = first + site.shift;
  const uint64_t stride = host - std::exchange(previous_[site.number % previous_.size()], host);
  for (uint64_t byte = 0; byte < kWarpSize * sizeof(Word); byte += kHostLineBytes)
    __builtin_prefetch(reinterpret_cast<const void*>(host + kTripsAhead * stride + byte));
  return reinterpret_cast<std::byte*>(host);
}

uint64_t WholeWarp::HostAddress(AicsimThreadSite& site, uint32_t lane) {
  const uint64_t address = aicsim_warp.addresses[lane];
  return address - site.begin < site.span ? address + site.shift : reach_(site, address);
}

template <class Word>
const void* WholeWarp::LoadWords(AicsimThreadSite& site) {
  if (const std::byte* words = SideBySide<Word>(site)) {
    builder_.AddSideBySide(turn_, site, reinterpret_cast<uintptr_t>(words), 0);
    return words;
  }
  StretchBuilder::Group group{&site, UINT32_MAX, {}};
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) {
    group.addresses[lane] = HostAddress(site, lane);
    std::memcpy(aicsim_warp.values + lane * sizeof(Word),
                reinterpret_cast<const void*>(group.addresses[lane]), sizeof(Word));
  }
  builder_.AddInstruction(turn_, group);
  return aicsim_warp.values;
}

template <class Word>
void WholeWarp::StoreWords(AicsimThreadSite& site) {
  if (std::byte* words = SideBySide<Word>(site)) {
    uint32_t changed = 0;
    for (uint32_t lane = 0; lane < kWarpSize; ++lane) {
      const bool differs = WordAt<Word>(words, lane) != WordAt<Word>(aicsim_warp.values, lane);
      changed |= kLaneBits[lane] & -static_cast<uint32_t>(differs);
    }
    std::memcpy(words, aicsim_warp.values, kWarpSize * sizeof(Word));
    return builder_.AddSideBySide(turn_, site, reinterpret_cast<uintptr_t>(words), changed);
  }
  StretchBuilder::Group group{&site, UINT32_MAX, {}};
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) {
    const uint64_t host = HostAddress(site, lane);
    auto* place = reinterpret_cast<void*>(host);
    const Word word = WordAt<Word>(aicsim_warp.values, lane);
    group.addresses[lane] = host | (WordAt<Word>(place, 0) != word ? kAicsimThreadChanged : 0);
    std::memcpy(place, &word, sizeof(Word));
  }
  builder_.AddInstruction(turn_, group);
}

const void* WholeWarp::Load(AicsimThreadSite& site) {
  ++steps_;
  return WithWord(site.bytes, [&]<class Word>(Word) { return LoadWords<Word>(site); });
}

void WholeWarp::Store(AicsimThreadSite& site) {
  ++steps_;
  WithWord(site.bytes, [&]<class Word>(Word) { StoreWords<Word>(site); });
}

}  // namespace aicsim::models
