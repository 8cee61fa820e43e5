// What every printf of a kernel ends in.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "kernels/api/ascendc/narrow_types.h"

namespace aicsim::ascendc {

// Arguments keep their type, so that a format which does not match them still prints their value.
struct PrintArgument {
  enum class Kind : uint8_t { kSigned, kUnsigned, kFloat, kPointer, kText };

  template <class T>
  PrintArgument(const T& value) {
    if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, half> ||
                  std::is_same_v<T, bfloat16_t>) {
      kind = Kind::kFloat;
      real = value;
    } else if constexpr (std::is_pointer_v<std::decay_t<T>> || std::is_null_pointer_v<T>) {
      kind = std::is_convertible_v<const T&, const char*> ? Kind::kText : Kind::kPointer;
      bits = reinterpret_cast<uintptr_t>(value);
    } else {
      kind = std::is_unsigned_v<T> ? Kind::kUnsigned : Kind::kSigned;
      bits = static_cast<uint64_t>(static_cast<int64_t>(value));
      is_wide = sizeof(T) > sizeof(int) || std::is_empty_v<T>;
    }
  }

  Kind kind;
  bool is_wide = true;
  uint64_t bits = 0;
  double real = 0;
};

using PrintArguments = std::initializer_list<PrintArgument>;

// It works on the host too, where a program's own calls may land through `using namespace`.
int Print(const char* format, PrintArguments arguments);

}  // namespace aicsim::ascendc
