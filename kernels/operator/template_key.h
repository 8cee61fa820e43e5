// A tiling key that packs a kernel's template arguments, from the low bits up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace aicsim::op::tpl {

inline constexpr uint64_t kInvalidKey = UINT64_MAX;

// A list of integers as ASCENDC_TPL_UINT_DECL writes it: a form, then the values. For ranges, their
// number and each one's first and last value come before any single values.
struct Integers {
  enum Form : uint64_t { kRanges, kList, kMixed };

  std::span<const uint64_t> words;

  // Calls visit(first, last) for each range and each single value, until it returns true.
  template <class Visit>
  constexpr bool Any(Visit visit) const {
    auto word = words.begin();
    const uint64_t form = *word++;
    for (uint64_t ranges = form == kList ? 0 : *word++; ranges > 0; --ranges, word += 2) {
      if (visit(word[0], word[1])) return true;
    }
    for (; form != kRanges && word != words.end(); ++word) {
      if (visit(*word, *word)) return true;
    }
    return false;
  }

  // Both give kInvalidKey where the list has no such entry.
  constexpr uint64_t IndexOf(uint64_t value) const {
    uint64_t index = 0;
    const bool found = Any([&](uint64_t first, uint64_t last) {
      const bool here = first <= value && value <= last;
      index += here ? value - first : last - first + 1;
      return here;
    });
    return found ? index : kInvalidKey;
  }
  constexpr uint64_t At(uint64_t index) const {
    const bool found = Any([&](uint64_t first, uint64_t last) {
      const bool here = index <= last - first;
      index = here ? first + index : index - (last - first + 1);
      return here;
    });
    return found ? index : kInvalidKey;
  }
};

enum class Kind : uint8_t {
  kNumber,      // The key holds it as it is.
  kInteger,     // The key holds its index in the declared list.
  kType,        // A ge::DataType, which the kernel gets as a C++ type.
  kKernelType,  // A number that also says which cores the kernel runs on.
};

struct Parameter {
  const char* name;
  Kind kind;
  unsigned bits;
  std::initializer_list<uint64_t> values;
};

using Parameters = std::initializer_list<Parameter>;

// Any number or enumerator, in a braced list without an error for narrowing.
struct Argument {
  template <class T>
  Argument(T number) : value(static_cast<uint64_t>(number)) {}

  uint64_t value;
};

// Logs an error and returns kInvalidKey for an argument that the key cannot hold.
uint64_t Encode(Parameters parameters, std::initializer_list<Argument> arguments);

constexpr uint64_t Decode(Parameters parameters, uint64_t key, size_t index) {
  const Parameter* parameter = parameters.begin();
  for (; index > 0; --index, ++parameter) key >>= parameter->bits;
  if (parameter->bits < 64) key &= (uint64_t{1} << parameter->bits) - 1;
  return parameter->kind == Kind::kInteger ? Integers{parameter->values}.At(key) : key;
}

}  // namespace aicsim::op::tpl
