#include "isa/transfer/nd2nz.h"

#include <cstring>

#include "isa/arithmetic.h"
#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/transfer/path.h"

namespace aicsim::isa {
namespace {

constexpr uint32_t kMaxMatrices = 4095;
constexpr uint32_t kMaxRows = 16384;
constexpr uint32_t kMaxColumns = (1 << 21) - 1;
constexpr uint32_t kMaxDstStride = 16384;
constexpr int64_t kMaxSrcStride = (int64_t{1} << 40) - 1;
constexpr uint32_t kSmallColumns = 4;
constexpr size_t kHostLineBytes = 64;

// One matrix, in bytes.
struct Cut {
  size_t rows;
  size_t row_bytes;
  size_t src_step;
  size_t piece_step;
  size_t row_step;

  size_t pieces() const { return CeilDiv(row_bytes, kBlockBytes); }
};

Cut CutOf(const Nd2Nz& copy) {
  return {copy.rows, copy.columns * Bytes(copy.type), copy.src_stride * Bytes(copy.type),
          size_t{copy.dst_piece_stride} * kBlockBytes, size_t{copy.dst_row_stride} * kBlockBytes};
}

// A few rows at a time, so that each host cache line of the target is written whole, once.
template <size_t kRows>
void CutRows(std::byte* to, const std::byte* from, const Cut cut, size_t rows_ahead) {
  const size_t whole = cut.row_bytes / kBlockBytes;
  for (size_t piece = 0; piece < whole; ++piece, to += cut.piece_step, from += kBlockBytes) {
    for (size_t row = 0; row < kRows; ++row) {
      // Rows of a large matrix lie pages apart, where the host's own prefetcher does not follow.
      if (piece % (kHostLineBytes / kBlockBytes) == 0)
        __builtin_prefetch(from + (row + rows_ahead) * cut.src_step);
      std::memcpy(to + row * cut.row_step, from + row * cut.src_step, kBlockBytes);
    }
  }
  const size_t tail = cut.row_bytes % kBlockBytes;
  for (size_t row = 0; tail != 0 && row < kRows; ++row) {
    std::memset(to + row * cut.row_step, 0, kBlockBytes);
    std::memcpy(to + row * cut.row_step, from + row * cut.src_step, tail);
  }
}

void CutRowMajor(std::byte* to, const std::byte* from, const Cut& cut) {
  constexpr size_t kRows = 4;
  constexpr size_t kBytesAhead = 4096;
  const size_t ahead = std::max(kRows, kBytesAhead / std::max(cut.row_bytes, kHostLineBytes));
  size_t row = 0;
  for (; row + kRows <= cut.rows; row += kRows) {
    CutRows<kRows>(to + row * cut.row_step, from + row * cut.src_step, cut,
                   row + ahead < cut.rows ? ahead : 0);
  }
  for (; row < cut.rows; ++row)
    CutRows<1>(to + row * cut.row_step, from + row * cut.src_step, cut, 0);
}

template <class Element>
void CutColumnMajor(std::byte* to, const std::byte* from, const Cut& cut) {
  constexpr size_t kSize = sizeof(Element);
  for (size_t at = 0; at < cut.pieces() * kBlockBytes; at += kSize, from += cut.src_step) {
    std::byte* column = to + at / kBlockBytes * cut.piece_step + at % kBlockBytes;
    for (size_t row = 0; row < cut.rows; ++row) {
      Element value = 0;
      if (at < cut.row_bytes) std::memcpy(&value, from + row * kSize, kSize);
      std::memcpy(column + row * cut.row_step, &value, kSize);
    }
  }
}

uint64_t SmallMatrixBytes(const Nd2Nz& copy) {
  return RoundUp(Bytes(copy.type, uint64_t{copy.rows} * kSmallColumns), kBlockBytes);
}

void PackSmallRows(std::byte* to, const std::byte* from, const Nd2Nz& copy) {
  const size_t size = Bytes(copy.type);
  std::memset(to, 0, SmallMatrixBytes(copy));
  for (size_t row = 0; row < copy.rows; ++row) {
    for (size_t column = 0; column < copy.columns; ++column) {
      const size_t at =
          copy.column_major ? column * copy.src_stride + row : row * copy.src_stride + column;
      std::memcpy(to + (row * kSmallColumns + column) * size, from + at * size, size);
    }
  }
}

}  // namespace

void Nd2Nz::Describe(Description& description) const {
  description.name = name;
  const bool to_ub = dst.memory == Memory::kUb;
  DescribePath(description, dst, src,
               (dst.memory == Memory::kL1 && (src.memory == Memory::kGm || !column_major)) ||
                   (to_ub && src.memory == Memory::kGm && !column_major));
  if (column_major) RequireCapability(description, description.has().copy.column_major, "DN2NZ");
  if (small_c0) {
    RequireCapability(description, description.has().copy.packed_rows, "enableSmallC0");
    description.RequireMemory("the dst of enableSmallC0", dst, Memory::kL1);
    description.RequireRange("dValue with enableSmallC0", columns, 0, kSmallColumns);
  }
  if (Bits(type) > 32) description.Fail(FaultKind::kUnsupported, "ND2NZ takes no 64-bit types");
  description.RequireRange(column_major ? "dnNum" : "ndNum", matrices, 0, kMaxMatrices);
  description.RequireRange("nValue", rows, 0, kMaxRows);
  description.RequireRange("dValue", columns, 0, kMaxColumns);
  if (matrices == 0 || rows == 0 || columns == 0) return;

  // A stride that is never taken may be zero.
  const Cut cut = CutOf(*this);
  const auto pieces = static_cast<uint32_t>(cut.pieces());
  const uint32_t lines = column_major ? columns : rows;
  description.RequireRange("srcDValue", static_cast<int64_t>(src_stride), lines > 1, kMaxSrcStride);
  description.RequireRange("dstNzC0Stride", dst_piece_stride, pieces > 1, kMaxDstStride);
  description.RequireRange("dstNzNStride", dst_row_stride, rows > 1 && !small_c0, kMaxDstStride);
  const uint64_t matrix_step = dst_matrix_stride * Bytes(type);
  if (matrices > 1) {
    description.RequireRange("the source's matrix stride", static_cast<int64_t>(src_matrix_stride),
                             0, kMaxSrcStride);
    RequireMultiple(description, "dstNzMatrixStride in bytes", matrix_step, kBlockBytes);
  }

  const Bursts from = {column_major ? rows * Bytes(type) : cut.row_bytes, lines, cut.src_step,
                       matrices, src_matrix_stride * Bytes(type)};
  description.Read("src", src, from);
  const uint64_t matrix_bytes =
      small_c0 ? SmallMatrixBytes(*this) : cut.rows * pieces * kBlockBytes;
  if (small_c0) {
    description.Write("dst", dst, {matrix_bytes, matrices, matrix_step});
  } else if (rows == 1 || dst_row_stride == 1) {
    description.Write("dst", dst,
                      {cut.rows * kBlockBytes, pieces, cut.piece_step, matrices, matrix_step});
  } else if (pieces == 1 || dst_piece_stride == 1) {
    description.Write("dst", dst,
                      {cut.pieces() * kBlockBytes, rows, cut.row_step, matrices, matrix_step});
  } else {
    for (uint32_t i = 0; i < matrices; ++i) {
      description.Write("dst", dst + i * matrix_step,
                        {kBlockBytes, rows, cut.row_step, pieces, cut.piece_step});
    }
  }
  RequireDistinctTargets(description);
  // Only the path from GM to L1 has a converter. The others are made of short plain bursts.
  const bool converts = src.memory == Memory::kGm && !to_ub;
  description.work =
      TransferWork{src.memory, dst.memory, converts ? TransferForm::kNd2Nz : TransferForm::kPlain,
                   from.bytes(), matrix_bytes * matrices};
}

void Nd2Nz::Execute(const Memories& memories) const {
  if (columns == 0) return;
  const Cut cut = CutOf(*this);
  const size_t size = Bytes(type);
  const auto move = !column_major ? CutRowMajor
                    : size == 1   ? CutColumnMajor<uint8_t>
                    : size == 2   ? CutColumnMajor<uint16_t>
                                  : CutColumnMajor<uint32_t>;
  for (size_t i = 0; i < matrices; ++i) {
    std::byte* to = memories.At(dst) + i * dst_matrix_stride * size;
    const std::byte* from = memories.At(src) + i * src_matrix_stride * size;
    small_c0 ? PackSmallRows(to, from, *this) : move(to, from, cut);
  }
}

void Nd2Nz::Follow(const Shadow& shadow) const { Execute(shadow.bits); }

}  // namespace aicsim::isa
