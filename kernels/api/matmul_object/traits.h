// A Matmul object's template arguments as plain data, and which combinations of them can run.
#pragma once

#include <cstdint>

#include "isa/element_type.h"
#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/matmul_object/config.h"
#include "kernels/api/matmul_object/cube_tiling.h"

namespace AscendC {

// What the copy-out callback is told about a tile in L0C.
struct DataCopyOutParams {
  uint8_t quantMode = 0;
  uint16_t cBurstNum = 0;  // Strips of 16 columns.
  uint16_t burstLen = 0;   // The 32-byte blocks of one strip that hold rows of the tile.
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;  // ND: elements from row to row. NZ: blocks between two strips.
  uint16_t oriNSize = 0;
  bool enUnitFlag = false;
  uint64_t quantScalar = 0;
  int curM = 0;
  int curN = 0;
  uint64_t cbufWorkspaceAddr = 0;
};

}  // namespace AscendC

namespace aicsim::mm {

using CopyOutCallback = void (*)(const void* gm, const AscendC::LocalTensor<int8_t>& co1,
                                 const void* params, uint64_t tiling, uint64_t data);
using CopyInCallback = void (*)(const AscendC::LocalTensor<int8_t>& l1, const void* gm, int row,
                                int col, int rows, int cols, uint64_t tiling, uint64_t data);

// Of the scales of an MX operand.
struct ScaleKind {
  bool exist = false;
  CubeFormat format = CubeFormat::ND;
  isa::Memory memory = isa::Memory::kGm;
  bool transposable = false;
};

struct MatrixKind {
  isa::ElementType type = isa::ElementType::kF16;
  CubeFormat format = CubeFormat::ND;
  isa::Memory memory = isa::Memory::kGm;
  bool transposable = false;
  LayoutMode layout = LayoutMode::NONE;
  bool shared = false;  // IBSHARE.
  ScaleKind scales = {};
};

enum class Policy : uint8_t {
  kPlain,
  kUpperTriangle,
  kLowerTriangle,
  kNBuffer33,
  kWithScale,
  kSplitM,
  kSplitN
};

inline constexpr int32_t kNotConstant = -1;

constexpr TCubeTiling NothingConstant() {
#define AICSIM_FIELD(name) kNotConstant,
  return {AICSIM_CUBE_TILING_FIELDS(AICSIM_FIELD)};
#undef AICSIM_FIELD
}

struct Traits {
  MatrixKind a;
  MatrixKind b;
  MatrixKind c{isa::ElementType::kF32};
  MatrixKind bias{isa::ElementType::kF32};
  MatmulConfig config = CFG_NORM;
  TCubeTiling constants = NothingConstant();
  Policy policy = Policy::kPlain;
  bool sparse = false;
  CopyOutCallback copy_out = nullptr;
  CopyInCallback copy_a = nullptr;
  CopyInCallback copy_b = nullptr;

  constexpr bool is_mdl() const { return config.doMultiDataLoad || config.doSpecialMDL; }
  constexpr bool is_basic_block() const {
    return config.doBasicBlock || config.doSpecialBasicBlock;
  }
  constexpr bool is_constant() const { return constants.baseM != kNotConstant; }
  constexpr bool is_mx() const { return a.scales.exist; }
  constexpr bool shares_both() const { return a.shared && b.shared; }
  constexpr isa::ElementType sum() const {
    return IsFloat(a.type) ? isa::ElementType::kF32 : isa::ElementType::kI32;
  }
};

// Why no object can have these traits, or null. `by_message` is MIX mode.
const char* Objection(const Traits& traits, isa::Arch arch, bool by_message);

}  // namespace aicsim::mm
