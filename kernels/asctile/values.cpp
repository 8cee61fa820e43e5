#include "kernels/asctile/values.h"

#include <fmt/format.h>

namespace aicsim::asctile {
namespace {

[[noreturn]] void Fail(const std::string& message) {
  throw KernelFault(isa::FaultKind::kOutOfBounds, message);
}

// Of an offset or size along the last axis.
void RequireWholeBytes(ElementType type, const char* what, int64_t count) {
  if (Bits(type) != 4 || count % 2 == 0) return;
  throw KernelFault(
      isa::FaultKind::kMisaligned,
      fmt::format("fp4 lies two to a byte, so {} along the last axis must be even, not {}", what,
                  count));
}

std::string Text(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

}  // namespace

Shape Values::integers(const std::vector<Node*>& nodes) const {
  Shape values(nodes.size());
  std::ranges::transform(nodes, values.begin(), [&](const Node* node) { return integer(node); });
  return values;
}

Region Values::Clip(const Node& global, const Shape& offsets, const Shape& shape,
                    const std::vector<Node*>& limits) const {
  Region region{{.address = static_cast<uint64_t>(integer(global.in[0])), .bypass_l2 = global.flag},
                shape,
                shape};
  const int64_t leading = std::ssize(offsets) - std::ssize(shape);
  auto stride = static_cast<int64_t>(Bytes(global.type));
  for (int64_t axis = std::ssize(offsets) - 1; axis >= 0; --axis) {
    int64_t size = integer(global.in[axis + 1]);
    int64_t offset = offsets[axis];
    if (size < 0) Fail(fmt::format("axis {} of a global tensor has the size {}", axis, size));
    if (offsets[axis] < 0) Fail(fmt::format("the offsets {} are negative", Text(offsets)));
    const int64_t left = std::max<int64_t>(size - offsets[axis], 0);
    if (const int64_t own = axis - leading; own >= 0) {
      const int64_t limit = limits.empty() ? left : std::max<int64_t>(integer(limits[own]), 0);
      region.sizes[own] = std::min({shape[own], left, limit});
      region.strides[own] = stride;
    } else if (left == 0) {
      region.sizes[0] = 0;
    }
    if (Bits(global.type) == 4 && axis + 1 == std::ssize(offsets)) {
      RequireWholeBytes(global.type, "a global tensor's size", size);
      RequireWholeBytes(global.type, "an offset", offset);
      RequireWholeBytes(global.type, "real_shape", region.sizes.back());
      size /= 2;
      offset /= 2;
    }
    region.at.address += static_cast<uint64_t>(offset) * stride;
    if (__builtin_mul_overflow(stride, size, &stride))
      Fail("a global tensor is larger than any memory");
  }
  return region;
}

Region Values::Moved(const Node& transfer, const Shape& tile) const {
  const Shape offsets = integers(transfer.offsets);
  if (transfer.axes.empty()) return Clip(*transfer.in[0], offsets, tile, transfer.limits);
  // Calls visit(axis of the tile, axis of the tensor).
  const auto for_each_axis = [&](auto&& visit) {
    for (size_t i = 0; i < tile.size(); ++i)
      transfer.op == Op::kLoad ? visit(i, transfer.axes[i]) : visit(transfer.axes[i], i);
  };
  Shape shape = tile;
  for_each_axis([&](size_t own, size_t other) { shape[other] = tile[own]; });
  const Region clipped = Clip(*transfer.in[0], offsets, shape, transfer.limits);
  Region region = clipped;
  for_each_axis([&](size_t own, size_t other) {
    region.sizes[own] = clipped.sizes[other];
    region.strides[own] = clipped.strides[other];
  });
  return region;
}

isa::Operand Values::Element(const Node& access) const {
  const Node& global = *access.in[0];
  const Shape offsets = integers(access.offsets);
  const Region region = Clip(global, offsets, {1});
  if (!region.empty()) return region.at;
  Fail(fmt::format("element {} lies outside a global tensor of shape {}", Text(offsets),
                   Text(integers({global.in.begin() + 1, global.in.end()}))));
}

Shape Values::SliceStart(const Node& copy, const Shape& shape) const {
  return SliceStart(*copy.in[0], copy.offsets, shape);
}

Shape Values::SliceStart(const Node& tile, const std::vector<Node*>& offsets,
                         const Shape& shape) const {
  Shape start = integers(offsets);
  start.resize(shape.size());
  RequireWholeBytes(tile.type, "an offset", start.back());
  const Shape& whole = tile.shape;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (start[axis] >= 0 && start[axis] + shape[axis] <= whole[axis]) continue;
    Fail(fmt::format("copy: a slice of shape {} at {} leaves a tile of shape {}", Text(shape),
                     Text(start), Text(whole)));
  }
  return start;
}

}  // namespace aicsim::asctile
