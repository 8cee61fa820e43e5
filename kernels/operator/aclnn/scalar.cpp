#include "kernels/operator/aclnn/scalar.h"

#include <cmath>
#include <cstring>
#include <limits>

#include "isa/errors.h"
#include "isa/float16.h"

namespace aicsim::aclnn {
namespace {

// Calls `use` with a value of the C++ type that stores one element.
template <class Use>
auto WithStorage(ge::DataType type, const Use& use) {
  switch (type) {
    case ge::DT_INT8:
      return use(int8_t{});
    case ge::DT_BOOL:
    case ge::DT_UINT8:
      return use(uint8_t{});
    case ge::DT_INT16:
      return use(int16_t{});
    case ge::DT_FLOAT16:
    case ge::DT_BF16:
    case ge::DT_UINT16:
      return use(uint16_t{});
    case ge::DT_INT32:
      return use(int32_t{});
    case ge::DT_UINT32:
      return use(uint32_t{});
    case ge::DT_INT64:
      return use(int64_t{});
    case ge::DT_UINT64:
      return use(uint64_t{});
    case ge::DT_FLOAT:
      return use(float{});
    case ge::DT_DOUBLE:
      return use(double{});
    default:
      throw InputError("aicsim converts only scalars of real types with 8 bits or more");
  }
}

// A long double holds every 64-bit integer.
long double ValueOf(const Scalar& scalar) {
  const long double stored = WithStorage(scalar.type, [&](auto value) -> long double {
    std::memcpy(&value, scalar.bytes.data(), sizeof(value));
    return value;
  });
  if (scalar.type == ge::DT_FLOAT16) return isa::F16ToFloat(static_cast<uint16_t>(stored));
  if (scalar.type == ge::DT_BF16) return isa::Bf16ToFloat(static_cast<uint16_t>(stored));
  return stored;
}

}  // namespace

Scalar Scalar::As(ge::DataType other) const {
  if (other == type) return *this;
  long double stored = ValueOf(*this);
  if (other == ge::DT_FLOAT16) stored = isa::FloatToF16(static_cast<float>(stored));
  if (other == ge::DT_BF16) stored = isa::FloatToBf16(static_cast<float>(stored));
  if (other == ge::DT_BOOL) stored = stored != 0;
  return WithStorage(other, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      using Limits = std::numeric_limits<T>;
      if (!(std::trunc(stored) >= Limits::min() && std::trunc(stored) <= Limits::max()))
        throw InputError("the scalar's value does not fit the type that the operator asks for");
    }
    const auto value = static_cast<T>(stored);
    const auto* begin = reinterpret_cast<const std::byte*>(&value);
    return Scalar{other, {begin, begin + sizeof(value)}};
  });
}

}  // namespace aicsim::aclnn
