#include "tools/validate/families/extent.h"

#include <fmt/core.h>

#include "isa/errors.h"
#include "tools/validate/family.h"

namespace aicsim::validate {

uint64_t Bytes(Extent shape, isa::ElementType type) {
  return isa::Bytes(type, uint64_t{shape.rows} * shape.cols);
}

Extent ReadExtent(Bench& bench, const char* key) {
  const auto [rows, cols] = bench.Tuple<2>(key);
  return {rows, cols};
}

Extent ReadRows(Bench& bench, const char* key, isa::ElementType type) {
  const Extent extent = ReadExtent(bench, key);
  if (isa::Bytes(type, extent.cols) > UINT16_MAX) {
    throw InputError(fmt::format("a row of {} has at most {} bytes", key, UINT16_MAX));
  }
  return extent;
}

}  // namespace aicsim::validate
