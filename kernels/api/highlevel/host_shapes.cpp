#include "kernels/api/highlevel/host_shapes.h"

#include <fmt/core.h>

#include <bit>

#include "isa/errors.h"
#include "tiling/platform/platform_ascendc.h"

namespace aicsim::ascendc::vector {

const VectorUnit& HostUnit() {
  const NpuArch arch = platform_ascendc::PlatformAscendCManager::GetInstance()->GetCurNpuArch();
  return CapabilitiesOf(static_cast<isa::Arch>(arch)).vector;
}

uint32_t ElementsOf(const ge::Shape& shape) {
  // Far more than any UB holds, and small enough that no size overflows.
  constexpr int64_t kMostElements = int64_t{1} << 23;
  int64_t count = shape.GetDimNum() == 0 ? 0 : 1;
  for (const int64_t length : shape.GetDims()) {
    if (length < 0 || length > kMostElements || (count *= length) > kMostElements) {
      throw InputError(
          fmt::format("a tiling query was given a shape with a length of {}; a tensor in the UB "
                      "has 0 to {} elements",
                      length, kMostElements));
    }
  }
  return static_cast<uint32_t>(count);
}

Matrix MatrixOf(const ge::Shape& shape) {
  const uint64_t count = ElementsOf(shape);
  if (count == 0) return {0, 0};
  const auto columns = static_cast<uint64_t>(shape.GetDim(shape.GetDimNum() - 1));
  return {count / columns, columns};
}

uint32_t ElementSize(uint32_t bytes) {
  if (!std::has_single_bit(bytes) || bytes > sizeof(uint64_t))
    throw InputError(fmt::format("a tiling query was given a type of {} bytes", bytes));
  return bytes;
}

uint32_t AxisOf(const ge::Shape& shape, size_t axis) {
  if (axis >= shape.GetDimNum()) {
    throw InputError(
        fmt::format("a tiling query needs a shape of more than {} axes", shape.GetDimNum()));
  }
  ElementsOf(shape);
  return static_cast<uint32_t>(shape.GetDim(axis));
}

}  // namespace aicsim::ascendc::vector
