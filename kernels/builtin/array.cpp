#include "kernels/builtin/array.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <stdexcept>

#include "isa/errors.h"
#include "isa/narrow_float.h"
#include "isa/simd/convert.h"

namespace aicsim::builtin {
namespace {

using isa::ElementType;

constexpr int64_t kPiece = 4096;

template <class Stored, class Value>
void ReadAs(const uint8_t* from, std::span<Value> values) {
  std::copy_n(reinterpret_cast<const Stored*>(from), values.size(), values.begin());
}

template <class Value>
void Read(const Array& array, int64_t first, std::span<Value> values) {
  const uint8_t* from = array.data + isa::Bytes(array.type, first);
  if (array.meaning == Meaning::kF64) return ReadAs<double>(from, values);
  if (array.meaning == Meaning::kC64) {
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = reinterpret_cast<const float*>(from)[2 * i];
    return;
  }
  switch (array.type) {
    case ElementType::kI4:
    case ElementType::kF4E2M1:
    case ElementType::kF4E1M2:
      for (int64_t i = first; Value & value : values) {
        const int nibble = array.data[i / 2] >> (i % 2 * 4) & 15;
        value = IsFloat(array.type) ? isa::NarrowToFloat(array.type, nibble)
                                    : static_cast<float>((nibble ^ 8) - 8);
        ++i;
      }
      return;
    case ElementType::kI8:
      return ReadAs<int8_t>(from, values);
    case ElementType::kU8:
      return ReadAs<uint8_t>(from, values);
    case ElementType::kI16:
      return ReadAs<int16_t>(from, values);
    case ElementType::kU16:
      return ReadAs<uint16_t>(from, values);
    case ElementType::kI32:
      return ReadAs<int32_t>(from, values);
    case ElementType::kU32:
      return ReadAs<uint32_t>(from, values);
    case ElementType::kI64:
      return ReadAs<int64_t>(from, values);
    case ElementType::kU64:
      return ReadAs<uint64_t>(from, values);
    default:
      break;
  }
  float piece[kPiece];
  for (size_t done = 0; done < values.size(); done += kPiece) {
    const size_t count = std::min<size_t>(kPiece, values.size() - done);
    isa::simd::Widen(array.type, from + isa::Bytes(array.type, done), piece, count);
    std::copy_n(piece, count, values.begin() + done);
  }
}

// SplitMix64, by Steele, Lea and Flood: fast, and the same on every host.
uint64_t NextRandom(uint64_t& state) {
  uint64_t x = state += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// Draws one `Bits` per element, and has `store` turn each piece into elements.
template <class Bits, class Store>
void Generate(const Array& array, uint64_t seed, Store store) {
  uint64_t state = NextRandom(seed);
  uint64_t words[kPiece * sizeof(Bits) / sizeof(uint64_t)];
  const int64_t total = array.count();
  for (int64_t first = 0; first < total; first += kPiece) {
    for (uint64_t& word : words) word = NextRandom(state);
    store(reinterpret_cast<const Bits*>(words), array.data + isa::Bytes(array.type, first),
          std::min(kPiece, total - first));
  }
}

template <class Bits>
void FillFloats(const Array& array, uint64_t seed) {
  Generate<Bits>(array, seed, [&](const Bits* bits, uint8_t* to, int64_t count) {
    constexpr float kStep = -1.0f / std::numeric_limits<Bits>::min();
    float values[kPiece];
    for (int64_t i = 0; i < kPiece; ++i) values[i] = static_cast<float>(bits[i]) * kStep;
    isa::simd::Narrow(array.type, values, to, count);
  });
}

template <class Integer>
void FillIntegers(const Array& array, uint64_t seed, int bits_kept) {
  const int shift = 8 * static_cast<int>(sizeof(Integer)) - bits_kept;
  Generate<Integer>(array, seed, [shift](const Integer* bits, uint8_t* to, int64_t count) {
    std::transform(bits, bits + count, reinterpret_cast<Integer*>(to),
                   [shift](Integer value) { return value >> shift; });
  });
}

// Of a column-major array, or of a row-major one with `shape` reversed, into the opposite order.
// The first and last dimensions go in square tiles, so that both sides stay in the cache.
template <size_t kBytes>
void ReverseAxes(const uint8_t* from, uint8_t* to, const Shape& shape, int64_t count) {
  constexpr int64_t kTile = 32;
  const int64_t rows = shape.front();
  const int64_t columns = shape.back();
  const int64_t middles = count / rows / columns;
  for (int64_t middle = 0; middle < middles; ++middle) {
    int64_t reversed = 0;
    int64_t rest = middle;
    for (size_t axis = 1; axis + 1 < shape.size(); ++axis) {
      reversed = reversed * shape[axis] + rest % shape[axis];
      rest /= shape[axis];
    }
    for (int64_t top = 0; top < rows; top += kTile) {
      for (int64_t left = 0; left < columns; left += kTile) {
        for (int64_t row = top; row < std::min(top + kTile, rows); ++row) {
          for (int64_t column = left; column < std::min(left + kTile, columns); ++column) {
            std::memcpy(to + ((row * middles + reversed) * columns + column) * kBytes,
                        from + ((column * middles + middle) * rows + row) * kBytes, kBytes);
          }
        }
      }
    }
  }
}

}  // namespace

int64_t Array::count() const {
  int64_t count = 1;
  for (const int64_t size : shape) {
    if (size < 0 || __builtin_mul_overflow(count, size, &count) || count > kMaxElements) {
      throw InputError(Describe(*this) + " is past the limit of 2^40 elements");
    }
  }
  return count;
}

Shape Squeezed(Shape shape) {
  std::erase(shape, 1);
  return shape;
}

const char* TypeName(const Array& array) {
  constexpr const char* kNames[] = {"", "bool", "f64", "c64", "codes"};
  return array.meaning == Meaning::kPlain ? Name(array.type)
                                          : kNames[static_cast<int>(array.meaning)];
}

std::string Describe(const Array& array) {
  std::string sizes;
  for (const int64_t size : array.shape)
    sizes += fmt::format("{}{}", sizes.empty() ? "" : ", ", size);
  return fmt::format("{}[{}]", TypeName(array), sizes);
}

void ReadElements(const Array& array, int64_t first, std::span<float> values) {
  Read(array, first, values);
}

void ReadElements(const Array& array, int64_t first, std::span<double> values) {
  Read(array, first, values);
}

void CopyElements(const Array& from, const Array& to) {
  if (from.order == to.order || from.shape.size() < 2 || from.count() == 0) {
    std::memcpy(to.data, from.data, from.bytes());
    return;
  }
  if (Bits(from.type) == 4) {
    std::vector<uint8_t> codes(from.count());
    std::vector<uint8_t> reordered(codes.size());
    for (size_t i = 0; i < codes.size(); ++i) codes[i] = from.data[i / 2] >> (i % 2 * 4) & 15;
    CopyElements({ElementType::kU8, from.shape, from.order, codes.data()},
                 {ElementType::kU8, to.shape, to.order, reordered.data()});
    return SetCodes(reordered.data(), to);
  }
  Shape shape = from.shape;
  if (from.order == Order::kRowMajor) std::ranges::reverse(shape);
  switch (isa::Bytes(from.type)) {
    case 1:
      return ReverseAxes<1>(from.data, to.data, shape, from.count());
    case 2:
      return ReverseAxes<2>(from.data, to.data, shape, from.count());
    case 4:
      return ReverseAxes<4>(from.data, to.data, shape, from.count());
    default:
      return ReverseAxes<8>(from.data, to.data, shape, from.count());
  }
}

void SetCodes(const uint8_t* codes, const Array& to) {
  const int64_t count = to.count();
  if (Bits(to.type) == 8) {
    std::copy_n(codes, count, to.data);
    return;
  }
  for (int64_t i = 0; i < count; ++i) {
    if (codes[i] > 15) {
      throw InputError(fmt::format("{} is no code of {}; give each element a byte of its own",
                                   codes[i], Name(to.type)));
    }
    to.data[i / 2] = i % 2 == 0 ? codes[i] : to.data[i / 2] | codes[i] << 4;
  }
}

uint64_t SeedOf(const std::string& key, int64_t seed) {
  uint64_t name = 0;
  for (const char c : key) name = name * 131 + c;
  return name << 32 | seed;
}

void FillRandom(const Array& array, uint64_t seed) {
  switch (array.type) {
    case ElementType::kF16:
    case ElementType::kBf16:
    case ElementType::kF8E4M3:
    case ElementType::kF8E5M2:
    case ElementType::kHiF8:
      return FillFloats<int16_t>(array, seed);
    case ElementType::kF8E8M0:
      return Generate<uint8_t>(array, seed, [](const uint8_t* bits, uint8_t* to, int64_t count) {
        constexpr int kQuarter = 125;
        std::transform(bits, bits + count, to, [](uint8_t x) { return kQuarter + x % 4; });
      });
    case ElementType::kF4E2M1:
    case ElementType::kF4E1M2:
      return FillIntegers<int8_t>(
          {ElementType::kI8, {static_cast<int64_t>(array.bytes())}, array.order, array.data}, seed,
          8);
    case ElementType::kF32:
      return FillFloats<int32_t>(array, seed);
    case ElementType::kI8:
      return FillIntegers<int8_t>(array, seed, 8);
    case ElementType::kI16:
      return FillIntegers<int16_t>(array, seed, 14);
    case ElementType::kI32:
      return FillIntegers<int32_t>(array, seed, 14);
    default:
      throw std::logic_error("no built-in takes " + Describe(array));
  }
}

}  // namespace aicsim::builtin
