#include "isa/shadow.h"

#include <algorithm>
#include <cstring>

#include "isa/instruction.h"

namespace aicsim::isa {
namespace {

template <class Visit>
void WithWidth(uint32_t bits, Visit visit) {
  if (bits == 8) visit(uint8_t{});
  if (bits == 16) visit(uint16_t{});
  if (bits == 32) visit(uint32_t{});
  if (bits == 64) visit(uint64_t{});
}

bool AllUndefined(const Shadow& shadow, const Access& access) {
  bool all = true;
  ForEachBurst(0, access.bursts, [&](uint64_t offset, uint64_t length) {
    const std::byte* from = shadow.bits.At(access.at) + offset;
    all = all && std::find(from, from + length, std::byte{}) == from + length;
  });
  return all;
}

}  // namespace

bool Shadow::AnyUndefined(const Operand& at, const Bursts& bursts) const {
  std::byte any{};
  ForEachBurst(0, bursts, [&](uint64_t offset, uint64_t length) {
    const std::byte* from = bits.At(at) + offset;
    for (uint64_t i = 0; i < length; ++i) any |= from[i];
  });
  return any != std::byte{};
}

void Shadow::Set(const Operand& at, const Bursts& bursts, bool undefined) const {
  ForEachBurst(0, bursts, [&](uint64_t offset, uint64_t length) {
    std::memset(bits.At(at) + offset, undefined ? UINT8_MAX : 0, length);
  });
}

void Shadow::SetResults(bool undefined) const {
  for (const Access& access : description.accesses) {
    if (access.writes()) Set(access.at, access.bursts, undefined);
  }
}

void SpoilResults(const Shadow& shadow) {
  shadow.SetResults(shadow.unset ||
                    std::ranges::any_of(shadow.description.accesses, [&](const Access& access) {
                      return access.reads() && shadow.AnyUndefined(access.at, access.bursts);
                    }));
}

void FollowWithoutValues(const Shadow& shadow) {
  shadow.SetResults(std::ranges::any_of(shadow.description.accesses, [&](const Access& access) {
    return access.reads() && AllUndefined(shadow, access);
  }));
}

void FlagUndefined(const std::byte* bits, uint32_t element_bits, size_t count, uint8_t* flags) {
  if (element_bits < 8) {
    for (size_t i = 0, bit = 0; i < count; ++i, bit += element_bits)
      flags[i] |= (std::to_integer<int>(bits[bit / 8]) >> bit % 8 & ((1 << element_bits) - 1)) != 0;
  }
  WithWidth(element_bits, [=]<class T>(T element) {
    for (size_t i = 0; i < count; ++i) {
      std::memcpy(&element, bits + i * sizeof(T), sizeof(T));
      flags[i] |= element != 0;
    }
  });
}

void SetUndefined(std::byte* bits, uint32_t element_bits, size_t count, const uint8_t* flags) {
  if (element_bits < 8) {
    for (size_t i = 0, bit = 0; i < count; ++i, bit += element_bits) {
      const auto element = static_cast<std::byte>(((1 << element_bits) - 1) << bit % 8);
      bits[bit / 8] = flags[i] != 0 ? bits[bit / 8] | element : bits[bit / 8] & ~element;
    }
  }
  WithWidth(element_bits, [=]<class T>(T element) {
    for (size_t i = 0; i < count; ++i) {
      element = flags[i] != 0 ? static_cast<T>(UINT64_MAX) : 0;
      std::memcpy(bits + i * sizeof(T), &element, sizeof(T));
    }
  });
}

}  // namespace aicsim::isa
