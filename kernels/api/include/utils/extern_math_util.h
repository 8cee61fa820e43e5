// Integer arithmetic that returns whether it overflowed.
#pragma once

namespace ge {

template <class Left, class Right, class Result>
bool MulOverflow(Left lhs, Right rhs, Result& ret) {
  return __builtin_mul_overflow(lhs, rhs, &ret);
}

template <class Left, class Right, class Result>
bool AddOverflow(Left lhs, Right rhs, Result& ret) {
  return __builtin_add_overflow(lhs, rhs, &ret);
}

}  // namespace ge
