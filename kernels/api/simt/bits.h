// A thread's functions on integers and on the bits of numbers.
#pragma once

#include "kernels/api/simt/atomics.h"

namespace aicsim::simt {

template <Integer T>
constexpr T HighProduct(T a, T b) {
  using Wide = std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>;
  return static_cast<T>(Wide{a} * b >> 8 * sizeof(T));
}

}  // namespace aicsim::simt

constexpr float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
constexpr float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
constexpr int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
constexpr unsigned __float_as_uint(float value) { return __builtin_bit_cast(unsigned, value); }

constexpr int __mulhi(int a, int b) { return aicsim::simt::HighProduct(a, b); }
constexpr unsigned __umulhi(unsigned a, unsigned b) { return aicsim::simt::HighProduct(a, b); }
constexpr long long __mul64hi(long long a, long long b) { return aicsim::simt::HighProduct(a, b); }
constexpr unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return aicsim::simt::HighProduct(a, b);
}
constexpr long long __mul_i32toi64(int a, int b) { return static_cast<long long>(a) * b; }
constexpr unsigned long long __mul_i32toi64(unsigned a, unsigned b) {
  return static_cast<unsigned long long>(a) * b;
}
// Of the low 24 bits of each.
constexpr unsigned __umul24(unsigned a, unsigned b) { return (a << 8 >> 8) * (b << 8 >> 8); }
constexpr int __mul24(int a, int b) {
  return static_cast<int>(__mul_i32toi64(a << 8 >> 8, b << 8 >> 8));
}

template <aicsim::simt::Integer T>
constexpr T __brev(T bits) {
  return static_cast<T>(__builtin_bitreverse64(bits) >> (64 - 8 * sizeof(T)));
}
template <aicsim::simt::Integer T>
constexpr int __clz(T bits) {
  return __builtin_clzg(std::make_unsigned_t<T>(bits), int{8 * sizeof(T)});
}
template <aicsim::simt::Integer T>
constexpr int __ffs(T bits) {
  return __builtin_ctzg(std::make_unsigned_t<T>(bits), -1) + 1;
}
template <aicsim::simt::Integer T>
constexpr int __popc(T bits) {
  return __builtin_popcountg(std::make_unsigned_t<T>(bits));
}

// Each of the selector's low four nibbles picks one of the eight bytes.
constexpr unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

constexpr unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return (a > b ? a - b : b - a) + sum;
}
constexpr unsigned __sad(int a, int b, unsigned sum) {
  return __usad(a ^ 1U << 31, b ^ 1U << 31, sum);
}

// Means that cannot overflow. Those with an r round up.
constexpr int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
constexpr int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
constexpr unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
constexpr unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

constexpr float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
constexpr float __fdividef(float x, float y) { return x / y; }
