// The vector pipe's operations that give elements new places.
#include "isa/vector/transpose.h"
#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/reshape.h"
#include "kernels/asctile/vector_ops.h"
#include "kernels/asctile/vector_views.h"

namespace aicsim::asctile {
namespace {

using aiv::View;

Shape StridesOf(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (size_t axis = shape.size() - 1; axis > 0; --axis)
    strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

// Drops the axes of size 1, and joins neighbours that walk the source as one axis would.
void Coalesce(Shape& sizes, Shape& strides) {
  for (size_t axis = sizes.size(); axis-- > 0 && sizes.size() > 1;) {
    const bool joins =
        axis + 1 < sizes.size() && strides[axis] == strides[axis + 1] * sizes[axis + 1];
    if (joins) sizes[axis + 1] *= sizes[axis];
    if (!joins && sizes[axis] != 1) continue;
    sizes.erase(sizes.begin() + static_cast<ptrdiff_t>(axis));
    strides.erase(strides.begin() + static_cast<ptrdiff_t>(axis));
  }
}

// As Pick, but with plain copies where the rows are whole blocks.
void Rearrange(const char* name, const Tile& dst, const Tile& src, int64_t first, Shape sizes,
               Shape strides, const isa::Operand& scratch) {
  Coalesce(sizes, strides);
  const auto on_block = [&](int64_t count) {
    return Bytes(src.type, count) % isa::kBlockBytes == 0;
  };
  const bool copies_rows = strides.back() == 1 && on_block(first) &&
                           (sizes.size() == 1 || on_block(sizes.back())) &&
                           std::all_of(strides.begin(), strides.end() - 1, on_block);
  if (!copies_rows) {
    const UbTensor space(scratch);
    aiv::Call call(name, aiv::Temporary::Own(space));
    return Pick(call, Flat(dst), Flat(src), first, sizes, strides);
  }
  if (sizes.size() == 1) {
    sizes.insert(sizes.begin(), 1);
    strides.insert(strides.begin(), 0);
  }
  const int64_t per_matrix = sizes.end()[-2] * sizes.back();
  for (int64_t done = 0; done < dst.count(); done += per_matrix) {
    int64_t start = first;
    for (int64_t axis = std::ssize(sizes) - 3, rest = done / per_matrix; axis >= 0;
         rest /= sizes[axis--])
      start += rest % sizes[axis] * strides[axis];
    View to = Words(dst.at + Bytes(dst.type, done), Bytes(dst.type, sizes.back()));
    View from = Words(src.at + Bytes(src.type, start), to.pitch);
    to.rows = from.rows = sizes.end()[-2];
    from.pitch = Bytes(src.type, strides.end()[-2]);
    Step(isa::vector::Function::kCopy, to, from);
  }
}

}  // namespace

void Pick(aiv::Call& call, const View& dst, const View& src, int64_t first, Shape sizes,
          Shape strides) {
  if (Bits(dst.type) == 64) {
    // As pairs of 32 bits, which fit the slots of a formula.
    for (int64_t& stride : strides) stride *= 2;
    sizes.push_back(2);
    strides.push_back(1);
    return Pick(call, dst.As(ElementType::kI32), src.As(ElementType::kI32), 2 * first, sizes,
                strides);
  }
  const Shape inner = StridesOf(sizes);
  aiv::Chunk::ForEach(call, 1, dst.columns, [&](aiv::Chunk& chunk) {
    aiv::Value place = chunk.Columns();
    aiv::Value index = chunk.Constant(ElementType::kF32, aiv::BitsOf(ElementType::kF32, first));
    for (size_t axis = 0; axis + 1 < sizes.size(); ++axis) {
      const aiv::Value position = Quotient(place, inner[axis]);
      place = std::move(place) - position * static_cast<float>(inner[axis]);
      index = std::move(index) + position * static_cast<float>(strides[axis]);
    }
    index = std::move(index) + std::move(place) * static_cast<float>(strides.back());
    chunk.Store(dst, chunk.Gather(src, std::move(index)));
  });
}

void Broadcast(const Tile& dst, const Tile& src, const isa::Operand& scratch) {
  Shape sizes = *dst.shape;
  Shape strides = StridesOf(*src.shape);
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    if ((*src.shape)[axis] == 1) strides[axis] = 0;
  }
  Coalesce(sizes, strides);
  if (strides.back() != 0 || sizes.size() > 2 || Bits(dst.type) == 64)
    return Rearrange("broadcast_to", dst, src, 0, sizes, strides, scratch);
  const uint32_t to[] = {src.count(), dst.count() / src.count()};
  const uint32_t from[] = {src.count(), 1};
  aiv::BroadcastTo(UbTensor(dst), UbTensor(src), to, from, 2, 1,
                   aiv::Temporary::Own(UbTensor(scratch)));
}

void Transpose(const Tile& dst, const Tile& src, const Shape& axes, const isa::Operand& scratch) {
  if (IsNarrowFloat(src.type)) {
    return Transpose({dst.at, ElementType::kU8, dst.shape}, {src.at, ElementType::kU8, src.shape},
                     axes, scratch);
  }
  if (axes == Shape{1, 0} && Bits(src.type) < 64) {
    return core::Issue(
        isa::vector::Transpose{src.type, false, 1, src.rows(), src.columns(), dst.at, src.at});
  }
  const Shape stored = StridesOf(*src.shape);
  Shape strides;
  for (const int64_t axis : axes) strides.push_back(stored[axis]);
  Rearrange("transpose", dst, src, 0, *dst.shape, strides, scratch);
}

void Slice(const Tile& dst, const Tile& src, const Shape& offsets, const isa::Operand& scratch) {
  if (IsNarrowFloat(src.type)) {
    const auto in_bytes = [&](Shape shape) {
      shape.back() = static_cast<int64_t>(Bytes(src.type, shape.back()));
      return shape;
    };
    const Shape to = in_bytes(*dst.shape);
    const Shape from = in_bytes(*src.shape);
    return Slice({dst.at, ElementType::kU8, &to}, {src.at, ElementType::kU8, &from},
                 in_bytes(offsets), scratch);
  }
  const Shape strides = StridesOf(*src.shape);
  int64_t first = 0;
  for (size_t axis = 0; axis < offsets.size(); ++axis) first += offsets[axis] * strides[axis];
  Rearrange("copy", dst, src, first, *dst.shape, strides, scratch);
}

void Concatenate(const Tile& dst, std::span<const Input> parts) {
  isa::Operand at = dst.at;
  for (const Input& part : parts) {
    const uint32_t bytes = Bytes(dst.type, part.tile->count());
    Step(isa::vector::Function::kCopy, Words(at, bytes), Words(part.tile->at, bytes));
    at = at + bytes;
  }
}

}  // namespace aicsim::asctile
