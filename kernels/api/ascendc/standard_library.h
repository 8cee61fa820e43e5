// AscendC::Std, the device's stand-in for the C++ library. Here it is that library.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace AscendC::Std {

using namespace std;

template <size_t value>
using Int = std::integral_constant<size_t, value>;

template <class T, class U>
using IsSame = std::is_same<T, U>;

template <class T, class... Choices>
struct is_one_of : std::bool_constant<(std::is_same_v<T, Choices> || ...)> {};
template <class T, class... Choices>
inline constexpr bool is_one_of_v = is_one_of<T, Choices...>::value;

template <class T>
struct is_tuple : std::false_type {};
template <class... Items>
struct is_tuple<std::tuple<Items...>> : std::true_type {};
template <class T>
inline constexpr bool is_tuple_v = is_tuple<std::remove_cvref_t<T>>::value;

template <class T, class U>
constexpr T min(T a, U b) {
  return b < a ? b : a;
}

template <class T, class U>
constexpr T max(T a, U b) {
  return a < b ? b : a;
}

}  // namespace AscendC::Std
