// A dense array in host or device memory. It does not own its bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "isa/element_type.h"

namespace aicsim::builtin {

inline constexpr int64_t kMaxElements = int64_t{1} << 40;

using Shape = std::vector<int64_t>;

enum class Order : uint8_t { kRowMajor, kColumnMajor };

// Operators also take types that no instruction knows. Unsigned elements then carry their bits.
// kCodes are bytes of a type that their file does not name.
enum class Meaning : uint8_t { kPlain, kBool, kF64, kC64, kCodes };

struct Array {
  isa::ElementType type = isa::ElementType::kF16;
  Shape shape = {};
  Order order = Order::kRowMajor;
  uint8_t* data = nullptr;
  Meaning meaning = Meaning::kPlain;

  // Both throw InputError where the shape is too large for any device.
  int64_t count() const;
  size_t bytes() const { return isa::Bytes(type, count()); }
};

// NumPy has no bf16 or narrow floats, so files bring such values as f32, or their bits unsigned.
constexpr bool CanStandFor(isa::ElementType type, isa::ElementType wanted) {
  using enum isa::ElementType;
  if (wanted == kBf16) return type == kF32 || type == kU16;
  return IsNarrowFloat(wanted) && (type == kF32 || type == kU8);
}

// Axes of size 1 do not change where the elements lie: a bias may come as [n] or as [1, n].
Shape Squeezed(Shape shape);

const char* TypeName(const Array& array);
// Such as "f16[128, 256]".
std::string Describe(const Array& array);

// Elements from `first` on, in memory order. A complex one gives its real part.
void ReadElements(const Array& array, int64_t first, std::span<float> values);
void ReadElements(const Array& array, int64_t first, std::span<double> values);

// Between arrays of the same type and shape, in either order.
void CopyElements(const Array& from, const Array& to);

// `codes` has a byte for each element of `to`, in its order. Throws InputError where one is too
// large for four bits.
void SetCodes(const uint8_t* codes, const Array& to);

// Each input has its own stream of random values, whatever the order in which they are made.
uint64_t SeedOf(const std::string& key, int64_t seed);
// Floats are uniform in [-1, 1], but fp4 takes any code, and e8m0 any from 1/4 to 2.
// i8 is uniform over its whole range, and wider integers in [-2^13, 2^13).
// The bytes depend on the seed alone.
void FillRandom(const Array& array, uint64_t seed);

}  // namespace aicsim::builtin
