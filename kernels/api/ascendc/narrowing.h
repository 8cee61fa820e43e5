// Values that lose their high bits in a parameter or a field of the API, as on a board, but with a
// warning.
#pragma once

#include <cstdint>
#include <type_traits>

extern "C" {

[[gnu::cold]] void aicsim_report_narrowing(const char* name, int64_t given, int64_t kept);

// The driver passes a kernel's value through this, wherever it is narrowed for the API.
[[gnu::always_inline]] constexpr int64_t aicsim_check_narrowing(int64_t value, int64_t bits,
                                                                int64_t is_signed,
                                                                const char* name) {
  const int64_t sign = is_signed << (bits - 1);
  const int64_t kept = ((value & ((int64_t{1} << bits) - 1)) ^ sign) - sign;
  if (kept != value && !__builtin_is_constant_evaluated())
    aicsim_report_narrowing(name, value, kept);
  return value;
}
}

namespace aicsim::ascendc {

// A parameter that the vendor declares as the narrow type T. It checks itself, without the driver.
template <class T>
class Narrowed {
 public:
  template <class Number>
    requires std::is_convertible_v<Number, int64_t>
  constexpr Narrowed(Number value) : given_(static_cast<int64_t>(value)) {}

  constexpr T Take(const char* parameter) const {
    return static_cast<T>(
        aicsim_check_narrowing(given_, 8 * sizeof(T), std::is_signed_v<T>, parameter));
  }

 private:
  int64_t given_;
};

using Narrowed8 = Narrowed<uint8_t>;
using Narrowed16 = Narrowed<uint16_t>;

}  // namespace aicsim::ascendc
