// How much an instruction asks of its pipe. Cost laws turn this into cycles.
#pragma once

#include <cstdint>
#include <variant>

#include "isa/element_type.h"
#include "isa/target.h"

namespace aicsim::isa {

enum class TransferForm : uint8_t {
  kPlain,       // Bursts or whole fractals, as they lie.
  kNd2Nz,       // Rows into fractals (also DN2NZ).
  kNz2Nd,       // Fractals into rows (also NZ2DN).
  kTransposed,  // LoadData that transposes, and LoadDataWithTranspose.
  kImg2Col,     // LoadData 3D.
  kFill,        // A constant; `from` equals `to`.
};

// The GM side of a transfer is its Access in GM, whose bursts are the rows as they were asked for.
struct TransferWork {
  Memory from = Memory::kGm;
  Memory to = Memory::kGm;
  TransferForm form = TransferForm::kPlain;
  uint64_t source_bytes = 0;
  uint64_t target_bytes = 0;  // Differs where the transfer converts or pads.
};

struct CubeWork {
  ElementType type = ElementType::kF16;
  uint32_t m = 0;
  uint32_t n = 0;
  uint32_t k = 0;
  bool hf32 = false;
  bool sparse = false;
};

// The vector unit's own operations. Each has a rate in the platform file, under its Name.
enum class VectorOp : uint8_t {
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMax,
  kMin,
  kAnd,
  kOr,
  kAddRelu,
  kSubRelu,
  kMulAddDst,
  kFusedMulAdd,
  kFusedMulAddRelu,
  kAxpy,
  kAdds,
  kMuls,
  kMaxs,
  kMins,
  kLeakyRelu,
  kShiftLeft,
  kShiftRight,
  kAbs,
  kRelu,
  kNot,
  kExp,
  kLn,
  kSqrt,
  kRsqrt,
  kReciprocal,
  kCast,
  kCastToHalf,     // From float.
  kCastDeqVector,  // With a scale for each lane.
  kCompare,
  kCompareScalar,
  kSelect,
  kRepeatSum,
  kRepeatMax,
  kRepeatMin,
  kRunningSum,      // Over all repeats, into a register.
  kRunningExtreme,  // Each repeat waits for the best of those before.
  kBlockSum,
  kBlockMax,
  kBlockMin,
  kPairSum,
  kDuplicate,
  kBrcb,
  kCopy,
  kGather,
  kGatherb,
  kGatherMask,
  kScatter,
  kTranspose,
  kTransDataTo5Hd,
  kSort32,
  kMrgSort,
};
inline constexpr int kVectorOpCount = Index(VectorOp::kMrgSort) + 1;

constexpr bool IsReduction(VectorOp op) {
  using enum VectorOp;
  return IsAnyOf(op, kRepeatSum, kRepeatMax, kRepeatMin, kRunningSum, kRunningExtreme, kBlockSum,
                 kBlockMax, kBlockMin, kPairSum);
}

constexpr const char* Name(VectorOp op) {
  constexpr const char* kNames[kVectorOpCount] = {
      "vadd",    "vsub",     "vmul",          "vdiv",       "vmax",      "vmin",      "vand",
      "vor",     "vaddrelu", "vsubrelu",      "vmla",       "vmadd",     "vmaddrelu", "vaxpy",
      "vadds",   "vmuls",    "vmaxs",         "vmins",      "vlrelu",    "vshl",      "vshr",
      "vabs",    "vrelu",    "vnot",          "vexp",       "vln",       "vsqrt",     "vrsqrt",
      "vrec",    "vconv",    "vconv_f322f16", "vconv_vdeq", "vcmp",      "vcmpvs",    "vsel",
      "vcadd",   "vcmax",    "vcmin",         "vcadd_all",  "vcmax_all", "vcgadd",    "vcgmax",
      "vcgmin",  "vcpadd",   "vdup",          "vbrcb",      "vcopy",     "vgather",   "vgatherb",
      "vreduce", "vscatter", "vtranspose",    "vnchwconv",  "vbitsort",  "vmrgsort"};
  return kNames[Index(op)];
}

// How one operand walks the UB, which decides bank conflicts. Strides count 32-byte blocks.
struct VectorStream {
  uint32_t address = 0;
  uint16_t block_stride = 1;
  uint16_t repeat_stride = 8;
  uint8_t blocks = 0;  // Per repeat; 0 where the instruction has no such operand.
};

// A repeat is 256 bytes of `type`, except that one of Sort32 or MrgSort is 32 entries, and one of
// Transpose or TransDataTo5HD is 16 blocks.
struct VectorWork {
  VectorOp op = VectorOp::kAdd;
  ElementType type = ElementType::kF16;  // The widest type among the operands.
  uint32_t repeats = 0;
  uint64_t elements = 0;  // Unmasked, over all repeats.
  VectorStream dst = {};
  VectorStream src0 = {};
  VectorStream src1 = {};
  uint32_t partial_writes = 0;  // Of packed results that fill only part of a block.
  bool fused = false;  // Part of a longer function on registers, which starts and drains once.
  uint32_t loop = 0;   // Calls in a row that share a number but 0 are compiled into one loop.
};

namespace reg {
class Program;
}
namespace simt {
struct Activity;
}

// A vector function of register instructions.
struct RegisterWork {
  const reg::Program* program = nullptr;
};

// A block of threads. What they did is known once they have run.
struct SimtWork {
  const simt::Activity* activity = nullptr;
};

// std::monostate is an instruction that a zero count turned into no operation.
using Work =
    std::variant<std::monostate, TransferWork, CubeWork, VectorWork, RegisterWork, SimtWork>;

}  // namespace aicsim::isa
