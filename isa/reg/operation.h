// One register instruction of a vector function. Kernels include this, so it stays light.
//
// A vector function's control flow does not depend on its registers. So the kernel's code only
// records operations, and the vector pipe runs the record when it gets there.
#pragma once

#include <cstdint>

#include "isa/element_type.h"

namespace aicsim::isa::reg {

inline constexpr uint32_t kRegisterBytes = 256;
// A mask has a bit for each byte of a register. An element obeys the bit of its lowest byte.
inline constexpr uint32_t kMaskBytes = kRegisterBytes / 8;

// What a variable of any register type holds: the name of an operation's result. A copy of the
// variable is then no instruction, as after register allocation.
struct Value {
  uint64_t id = 0;  // Zero until it is written. No two vector functions share a number.
};

// Each entry says "results <- sources". `mode` holds the enum that it names. `scalar` holds the
// bits of one element of `source_type`, and stands for b where an entry has [b] and kScalarB is
// set.
enum class Opcode : uint8_t {
  kArithmetic,  // d <- a, [b], c: vector::Arithmetic. c is only for those that read their target.
  kXor,         // d <- a, b
  kLog2,        // d <- a
  kLog10,       // d <- a
  kMull,        // low, high <- a, b
  kAddCarry,    // d, carry <- a, b, and a carry if there is one
  kSubCarry,    // Likewise.
  kMulsCast,    // d <- a, [b]: an f32 product, as f16 in `part`
  kExpSub,      // d <- a, b: in f32, from `part` of f16 sources
  kCast,        // d <- a: vector::Rounding. The narrower type lies in `part` of the wider's lanes.
  kTruncate,    // d <- a: vector::Rounding, to a whole number of the same type
  kCompare,     // mask <- a, [b]: vector::Comparison
  kSelect,      // d <- a, b: a where `mask` is set
  kDuplicate,   // d <- [b]: the scalar, or b's lowest (`part` 0) or highest element
  kArange,      // d <- : counts from the scalar, up (`part` 0) or down
  kMove,        // d <- a
  kReduce,      // d <- a: vector::Reduction over the register. Max and Min add the winner's index.
  kReduceBlocks,  // d <- a: vector::Reduction over each block
  kReducePairs,   // d <- a
  kInterleave,    // d0, d1 <- a, b
  kDeInterleave,  // d0, d1 <- a, b
  kPack,          // d <- a: each element's low half, into half `part` of d
  kUnPack,        // d <- a: half `part` of a, widened
  kSqueeze,       // d <- a: the active elements, packed. With kUsesAr it notes their bytes.
  kUnsqueeze,     // d <- : the count of active lanes before each
  kPermute,       // d <- a, indices
  kHistogram,     // d <- a, the counts so far: bins `part` * 128 onward. `mode` 1 accumulates.

  kMaskPattern,       // mask <- : Pattern
  kMaskLeading,       // mask <- : the first `scalar` elements
  kMaskLogic,         // mask <- a, b: MaskLogic
  kMaskInterleave,    // mask0, mask1 <- a, b
  kMaskDeInterleave,  // mask0, mask1 <- a, b
  kMaskPack,          // mask <- a: every other bit, into half `part`
  kMaskUnPack,        // mask <- a: half `part`, spread
  kMaskFromBits,      // mask <- a: a bit for each element, from stretch `part` of a data register
  kMaskFromSpr,       // mask <- : the mask registers of the UB-based calls

  // `scalar` is the pointer into UB, with any address register or offset added.
  kLoad,              // d, and d1 if it splits <- : LoadForm
  kStore,             // <- a, and b if it interleaves: StoreForm
  kLoadBlocks,        // d <- : `count` blocks apart
  kStoreBlocks,       // <- a: likewise
  kGather,            // d <- indices, of `source_type`. `mode` is the bytes of an element in UB.
  kGatherBlocks,      // d <- byte offsets
  kScatter,           // <- a, indices
  kLoadMask,          // mask <- : MaskForm
  kStoreMask,         // <- a: MaskForm
  kLoadUnAlignPre,    // carry <-
  kLoadUnAlign,       // d, carry <- carry: the next load is `count` bytes on
  kStoreUnAlign,      // carry <- a, carry: `count` bytes. With kUsesAr, the last Squeeze's, at AR.
  kStoreMaskUnAlign,  // carry <- a, carry: a bit for each element
  kStoreUnAlignPost,  // <- carry. With kUsesAr, at AR.
  kClearAr,
  kStoreAr,  // To UB, as 32 bits.
  kBarrier,  // Orders the Traffic in `mode` before that in `part`.
};

// In the order of the manual's MaskPattern.
enum class Pattern : uint8_t {
  kAll,
  kVl1,
  kVl2,
  kVl3,
  kVl4,
  kVl8,
  kVl16,
  kVl32,
  kVl64,
  kVl128,
  kM3,
  kM4,
  kHalf,
  kQuarter,
  kNone = 15,
};
// kSelect takes a where `mask` is set, and else b. The others clear the bits outside `mask`.
enum class MaskLogic : uint8_t { kMove, kNot, kAnd, kOr, kXor, kSelect };

// `type` has the width that the manual's name of the mode ends in.
enum class LoadForm : uint8_t {
  kNormal,
  kBroadcast,
  kBlock,
  kElementToBlock,
  kUpsample,
  kDownsample,
  kUnPack,
  kUnPack4,
  kDeInterleave,
  kDeInterleaveBlocks,
};
enum class StoreForm : uint8_t { kNormal, kFirstElement, kPack, kPack4, kInterleave };
enum class MaskForm : uint8_t { kNormal, kUpsample, kDownsample, kPack };

// The mode of a kStoreUnAlign at AR that does not add its bytes to AR.
inline constexpr uint8_t kLeavesAr = 1;

// In the order of the manual's MemType.
enum class Traffic : uint8_t {
  kVectorStore,
  kVectorLoad,
  kScalarStore,
  kScalarLoad,
  kVectorAll,
  kScalarAll,
};

enum Flag : uint8_t {
  kMasked = 1,  // Without it, every lane is active.
  kMerges = 2,  // Inactive lanes keep the value that the target had, and do not become zero.
  kScalarB = 4,
  kSaturates = 8,
  kKeepsSubnormals = 16,
  kUsesAr = 32,
  kKeepsNan = 64,  // From CTRL, and not from the call: see FlagsUnder.
  kRefined = 128,  // A quotient is corrected to the nearest float, which only takes longer here.
};

struct Operation {
  Opcode opcode;
  ElementType type = ElementType::kU8;  // Of the result, or of what is stored or compared.
  ElementType source_type = type;
  uint8_t mode = 0;
  uint8_t part = 0;
  uint8_t flags = 0;
  int32_t count = 0;
  uint64_t scalar = 0;
  Value sources[3] = {};
  Value mask = {};
};

}  // namespace aicsim::isa::reg
