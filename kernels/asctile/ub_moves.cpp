#include "kernels/asctile/ub_moves.h"

#include "isa/transfer/data_copy.h"
#include "isa/transfer/nd2nz.h"
#include "isa/transfer/nd_dma.h"
#include "sim/core_api.h"

namespace aicsim::asctile {
namespace {

using isa::kBlockBytes;

constexpr uint32_t kMostRows = 4095;

// Issues `copy` for each matrix of the region, in the direction that `loads` says.
void MoveRows(isa::DataCopyPad copy, bool loads, const Tile& tile, const Region& region) {
  if (region.empty()) return;
  const uint64_t ub_pitch = RoundUp(Bytes(tile.type, tile.columns()), kBlockBytes);
  copy.type = tile.type;
  copy.block_bytes = Bytes(tile.type, region.columns());
  (loads ? copy.src_gap : copy.dst_gap) = static_cast<int64_t>(region.pitch() - copy.block_bytes);
  (loads ? copy.dst_gap : copy.src_gap) =
      static_cast<int64_t>((ub_pitch - copy.block_bytes) / kBlockBytes);
  const int outer_axes = static_cast<int>(region.sizes.size()) - 2;
  int64_t matrices = 1;
  for (int axis = 0; axis < outer_axes; ++axis) matrices *= region.sizes[axis];
  for (int64_t matrix = 0; matrix < matrices; ++matrix) {
    isa::Operand ub = tile.at;
    isa::Operand gm = region.at;
    uint64_t ub_stride = ub_pitch;
    for (int64_t axis = outer_axes - 1, rest = matrix; axis >= 0; rest /= region.sizes[axis--]) {
      ub_stride *= (*tile.shape)[axis + 1];
      ub = ub + rest % region.sizes[axis] * ub_stride;
      gm = gm + rest % region.sizes[axis] * region.strides[axis];
    }
    for (uint32_t row = 0; row < region.rows(); row += kMostRows) {
      copy.block_count = std::min(kMostRows, region.rows() - row);
      (loads ? copy.dst : copy.src) = ub + row * ub_pitch;
      (loads ? copy.src : copy.dst) = gm + row * region.pitch();
      core::Issue(copy);
    }
  }
}

void LoadElements(const Tile& dst, const Region& from) {
  isa::NdDma copy{.dst = dst.at, .src = from.at, .type = dst.type};
  uint32_t stride = 1;
  for (size_t level = 0, axis = from.sizes.size(); axis-- > 0; ++level) {
    copy.dimensions[level] = {from.strides[axis] / Bytes(dst.type), stride,
                              static_cast<uint32_t>(from.sizes[axis])};
    stride *= (*dst.shape)[axis];
  }
  core::Issue(copy);
}

}  // namespace

void LoadUb(const Tile& dst, const Region& from, std::optional<uint64_t> pad) {
  if (from.empty()) return;
  // Only a transposing load has rows that are not dense, or that overlap.
  const auto element = static_cast<int64_t>(Bytes(dst.type));
  if (from.strides.back() != element || from.pitch() < Bytes(dst.type, from.columns()))
    return LoadElements(dst, from);
  isa::DataCopyPad copy;
  if (pad) {
    // The copy takes fp4 as bytes.
    const uint64_t bytes = Bytes(dst.type, from.columns());
    copy.right_padding = (RoundUp(bytes, kBlockBytes) - bytes) / element;
    copy.pad_value = *pad * (Bits(dst.type) == 4 ? 0x11 : 1);
  }
  MoveRows(copy, true, dst, from);
}

void StoreUb(const Region& to, const Tile& src, Function function) {
  using enum isa::AtomicOp;
  isa::DataCopyPad copy;
  copy.store.atomic = {function == Function::kAdd   ? kAdd
                       : function == Function::kMax ? kMax
                       : function == Function::kMin ? kMin
                                                    : kNone,
                       src.type};
  MoveRows(copy, false, src, to);
}

void CopyUbToL1(const Tile& dst, uint32_t row, uint32_t column, const Tile& src, const Part& part) {
  const uint64_t strip = Bytes(dst.type, column) / kBlockBytes;
  const uint32_t per_element = Bits(src.type) == 4 ? 2 : 1;  // The copy takes fp4 as bytes.
  core::Issue(isa::Nd2Nz{.dst = dst.at + (strip * dst.pitch() + row) * kBlockBytes,
                         .src = src.at + Bytes(src.type, part.row * src.columns() + part.column),
                         .type = src.type,
                         .rows = part.rows,
                         .columns = part.columns / per_element,
                         .src_stride = src.columns() / per_element,
                         .dst_piece_stride = dst.pitch(),
                         .dst_row_stride = 1});
}

}  // namespace aicsim::asctile
