#include "kernels/api/highlevel/rearrange.h"

#include <ranges>

#include "kernels/api/highlevel/formula.h"

namespace aicsim::ascendc::vector {

void Rearrange(Call& call, const View& dst, const View& src, std::span<const Axis> axes) {
  constexpr ElementType kI32 = ElementType::kI32;
  Chunk::ForEach(call, 1, dst.columns, [&](Chunk& chunk) {
    Value number = chunk.Columns(kI32);
    Value place = chunk.Constant(kI32, 0);
    for (const Axis& axis : axes | std::views::reverse) {
      if (axis.size == 1) continue;
      Value outer = number / chunk.Constant(kI32, axis.size);
      if (axis.stride != 0) {
        Value index = std::move(number) - outer * static_cast<float>(axis.size);
        place = std::move(place) + std::move(index) * static_cast<float>(axis.stride);
      }
      number = std::move(outer);
    }
    chunk.Store(dst, chunk.Gather(src, std::move(place)));
  });
}

}  // namespace aicsim::ascendc::vector
