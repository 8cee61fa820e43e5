// The tile components of kernels/gemm, with the element type and the architecture chosen at run
// time, so that the engine is compiled once.
#pragma once

#include "isa/element_type.h"
#include "isa/operand.h"
#include "kernels/api/matmul_object/job.h"
#include "kernels/gemm/layout.h"

namespace aicsim::mm {

// The zN form of a part of an operand, as it is stored.
struct L1Matrix {
  isa::Operand at;
  uint32_t pitch = 0;
  bool k_major = false;
  isa::Operand sparse_index;  // In L1 if there is one.
};

// A part of an operand, in elements along its own axis and along K.
struct Region {
  uint32_t x_begin = 0;
  uint32_t k_begin = 0;
  uint32_t x = 0;
  uint32_t k = 0;

  bool operator==(const Region&) const = default;
};

struct Product {
  isa::Operand c;
  isa::Operand a;
  isa::Operand b;
  gemm::Shape shape;  // M and N padded, K exact.
  bool a_transposed = false;
  bool from_zero = false;
  bool from_bias = false;
  uint8_t unit_flag = 0;
};

// A tile of sums in L0C.
struct Sums {
  isa::Operand at;
  uint32_t pitch = 0;
  uint32_t rows = 0;
  uint32_t cols = 0;
  bool unit_flag = false;
};

void LoadL1(isa::ElementType type, const L1Matrix& dst, const isa::Operand& src,
            const gemm::Layout& layout, uint32_t rows, uint32_t cols);
// The indices of `cols` kept terms for each row of `dst`, out of strips of `src_rows` rows.
void LoadSparseIndex(const L1Matrix& dst, const isa::Operand& src, uint32_t src_rows,
                     uint32_t cols);
// MmadMx takes whole groups of 64 terms, so those past the end of K must be zero.
void ZeroLastTerms(const L1Matrix& matrix, const Fractals& fractals, const Region& chunk);
// The pitch of scales in L1 is the groups of 64 terms that a line has there.
void LoadL1Scales(const L1Matrix& dst, const isa::Operand& src, const ScaleLayout& layout,
                  const Region& chunk);
// For the block that lies at `elements` in L0A or L0B.
void LoadL0Scales(const isa::Operand& elements, const L1Matrix& src, const Region& window);
void LoadL1Vector(const isa::Operand& dst, const isa::Operand& src, uint32_t bytes);
void LoadL0(isa::ElementType type, const isa::Operand& dst, const L1Matrix& src,
            const Region& window);
void LoadBiasTable(isa::ElementType type, const isa::Operand& src, uint32_t count);
void Multiply(const Traits& traits, const Product& product);

// The QuantMode_t that turns the job's sums into its C.
uint8_t QuantModeOf(const Job& job);
// `words` is where the tile's quantisation words lie in L1, if it has one per column.
void StoreSums(const Job& job, const isa::Operand& dst, const gemm::Layout& layout,
               const Sums& sums, const isa::Operand& words);

// On a vector core, between the same rows in UB and in GM. The pitch is a multiple of 32 bytes.
void CopyRows(const isa::Operand& dst, const isa::Operand& src, uint32_t rows, uint32_t row_bytes,
              uint32_t pitch);

}  // namespace aicsim::mm
