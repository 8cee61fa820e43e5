// An intrinsic and its Ascend C call give the same bytes, in the same time of the vector pipe.
#include "tests/kernels/intrinsics/vector_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

constexpr uint64_t kMask[] = {0xf0f0'ffff'0000'fff7, 0};
// Each stride differs from the others, so that no two can be swapped.
constexpr UnaryRepeatParams kUnary = {2, 1, 17, 9};
constexpr BinaryRepeatParams kBinary = {2, 1, 3, 17, 9, 25};
#define UNARY 3, 2, 1, 17, 9
#define BINARY 3, 2, 1, 3, 17, 9, 25
constexpr uint64_t kUnaryConfig = 0x0300'0911'0001'0002;
constexpr uint64_t kBinaryConfig = 0x0300'1909'1103'0102;

struct Twins {
  const char* name;
  ElementType type;  // Of the sources.
  void (*intrinsic)();
  void (*call)();
};

void Mask() { set_vector_mask(kMask[1], kMask[0]); }
void Barrier() { pipe_barrier(PIPE_V); }

// Both sides see the target `d`, the sources `a` and `b`, and `offsets`.
#define SIDE(Make, To, From, ...)                            \
  [] {                                                       \
    [[maybe_unused]] const auto d = Make<To>(0);             \
    [[maybe_unused]] const auto a = Make<From>(1);           \
    [[maybe_unused]] const auto b = Make<From>(2);           \
    [[maybe_unused]] const auto offsets = Make<uint32_t>(3); \
    __VA_ARGS__;                                             \
  }
template <class T>
LocalTensor<T> TensorOf(uint32_t area) {
  return TensorAt<T>(area);
}
#define TWINS(To, From, intrinsic, call)                                           \
  Twins {                                                                          \
    #intrinsic, ascendc::kElementType<From>, SIDE(PointerTo, To, From, intrinsic), \
        SIDE(TensorOf, To, From, call)                                             \
  }
#define UNARY_TWINS(T, name, Call) \
  TWINS(T, T, (Mask(), name(d, a, UNARY)), Call(d, a, kMask, 3, kUnary))
#define BINARY_TWINS(To, From, name, Call) \
  TWINS(To, From, (Mask(), name(d, a, b, BINARY)), Call(d, a, b, kMask, 3, kBinary))
#define SCALAR_TWINS(To, From, name, Call) \
  TWINS(To, From, (Mask(), name(d, a, 3, UNARY)), Call(d, a, From{3}, kMask, 3, kUnary))
#define GROUP_TWINS(T, name, Call) \
  TWINS(T, T, (Mask(), name(d, a, 3, 4, 2, 17)), Call(d, a, 3, kMask, 4, 2, 17))
#define EXTREME_TWINS(name, Call, order)                        \
  TWINS(float, float, (Mask(), name(d, a, 3, 4, 2, 17, order)), \
        Call(d, a, kMask, 3, 4, 2, 17, ReduceOrder::ORDER_##order))
#define COMPARE_TWINS(suffix, mode)                                                        \
  TWINS(uint8_t, half, vcmpv_##suffix(d, a, b, BINARY),                                    \
        Compare(d, a, b, CMPMODE::mode, kMask, 3, kBinary)),                               \
      TWINS(uint8_t, half, vcmpvs_##suffix(d, a, 2, UNARY),                                \
            Compares(d, a, half{2}, CMPMODE::mode, kMask, 3, kUnary)),                     \
      TWINS(uint8_t, half,                                                                 \
            (set_vector_mask(-1, -1), vcmp_##suffix(a, b, 1, 2, 1, 3, 8, 8, 8), Barrier(), \
             get_cmpmask(d)),                                                              \
            (Compare(a, b, CMPMODE::mode, 128, kBinary), Barrier(), GetCmpMask(d)))
#define DEQ_TWINS(To, name, per_lane, high)                             \
  TWINS(To, int16_t, (ScaleBytes(per_lane), Mask(), name(d, a, UNARY)), \
        (ScaleBytes(per_lane),                                          \
         CastDequant<To, int16_t, true, per_lane, high>(d, a, kMask, 3, kUnary)))

void ScaleBytes(bool per_lane) {
  if (!per_lane) return SetDeqScale(2.5f, 3, true);
  float scales[16];
  int16_t offsets[16];
  bool signs[16];
  for (int lane = 0; lane < 16; ++lane) {
    scales[lane] = static_cast<float>(lane);
    offsets[lane] = static_cast<int16_t>(lane % 3);
    signs[lane] = false;
  }
  SetDeqScale(TensorOf<uint64_t>(4), VdeqInfo(scales, offsets, signs));
  pipe_barrier(PIPE_ALL);
}

// The target's blocks adjoin, and the source's are two apart.
struct BlockLists {
  uint64_t dst[16];
  uint64_t src[16];

  BlockLists() {
    for (uint64_t i = 0; i < 16; ++i) {
      dst[i] = 32 * i;
      src[i] = kAreaBytes + 64 * i;
    }
  }
};

void SetBlockLists() {
  const BlockLists lists;
  set_va_reg_sb(VA0, lists.dst);
  set_va_reg_sb(VA1, lists.dst + 8);
  set_va_reg_sb(VA2, lists.src);
  set_va_reg_sb(VA3, lists.src + 8);
}

template <class T>
void TransposeLists(bool dst_high_half = false) {
  const BlockLists lists;
  TransDataTo5HD<T>(lists.dst, lists.src, {dst_high_half, false, 2, 16, 1});
}

constexpr uint16_t kLengths[] = {32, 20, 8, 0};

void SortAndMerge(bool packed) {
  float* sorted = PointerTo<float>(4);
  vbitsort(sorted, PointerTo<float>(1), PointerTo<uint32_t>(3), 3);
  Barrier();
  float* lists[] = {sorted, sorted + 64, sorted + 128, nullptr};
  if (packed) return vmrgsort4(PointerTo<float>(0), lists, 0x0008'0014'0020, 0x1701);
  vmrgsort4(PointerTo<float>(0), lists, 1, 32, 20, 8, 0, true, 7);
}

void SortAndMergeTensors() {
  const auto sorted = TensorOf<float>(4);
  Sort32(sorted, TensorOf<float>(1), TensorOf<uint32_t>(3), 3);
  Barrier();
  MrgSort(TensorOf<float>(0), {sorted, sorted[64], sorted[128], sorted}, {kLengths, true, 7, 1});
}

uint64_t kept = 0;

const Twins kTwins[] = {
    UNARY_TWINS(half, vabs, Abs),
    UNARY_TWINS(float, vexp, Exp),
    UNARY_TWINS(half, vln, Ln),
    UNARY_TWINS(int16_t, vnot, Not),
    UNARY_TWINS(float, vrec, Reciprocal),
    UNARY_TWINS(int32_t, vrelu, Relu),
    UNARY_TWINS(float, vrsqrt, Rsqrt),
    UNARY_TWINS(half, vsqrt, Sqrt),
    BINARY_TWINS(float, float, vadd, Add),
    BINARY_TWINS(int16_t, int16_t, vsub, Sub),
    BINARY_TWINS(int32_t, int32_t, vmul, Mul),
    BINARY_TWINS(half, half, vdiv, Div),
    BINARY_TWINS(half, half, vmax, Max),
    BINARY_TWINS(float, float, vmin, Min),
    BINARY_TWINS(uint16_t, uint16_t, vand, And),
    BINARY_TWINS(int16_t, int16_t, vor, Or),
    BINARY_TWINS(half, half, vaddrelu, AddRelu),
    BINARY_TWINS(float, float, vsubrelu, SubRelu),
    BINARY_TWINS(float, float, vmadd, FusedMulAdd),
    BINARY_TWINS(half, half, vmaddrelu, FusedMulAddRelu),
    BINARY_TWINS(float, half, vmla, MulAddDst),
    BINARY_TWINS(half, float, vaddreluconv_f322f16, AddReluCast),
    BINARY_TWINS(int8_t, half, vaddreluconv_f162s8, AddReluCast),
    BINARY_TWINS(int8_t, int16_t, vaddreluconv_s162s8, AddReluCast),
    BINARY_TWINS(half, float, vsubreluconv_f322f16, SubReluCast),
    BINARY_TWINS(int8_t, half, vsubreluconv_f162s8, SubReluCast),
    BINARY_TWINS(int8_t, int16_t, vsubreluconv_s162s8, SubReluCast),
    BINARY_TWINS(int8_t, half, vmulconv_f162s8, MulCast),
    BINARY_TWINS(uint8_t, half, vmulconv_f162u8, MulCast),
    SCALAR_TWINS(half, half, vadds, Adds),
    SCALAR_TWINS(int32_t, int32_t, vmuls, Muls),
    SCALAR_TWINS(float, float, vmaxs, Maxs),
    SCALAR_TWINS(int16_t, int16_t, vmins, Mins),
    SCALAR_TWINS(half, half, vlrelu, LeakyRelu),
    SCALAR_TWINS(float, half, vaxpy, Axpy),
    SCALAR_TWINS(uint16_t, uint16_t, vshl, ShiftLeft),
    SCALAR_TWINS(int32_t, int32_t, vshr, ShiftRight),
    TWINS(int16_t, int16_t, (Mask(), vshr(d, a, 2, kUnaryConfig, true)),
          ShiftRight(d, a, int16_t{2}, kMask, 3, kUnary, true)),
    TWINS(half, half, (Mask(), vector_dup(d, 3, UNARY)), Duplicate(d, half{3}, kMask, 3, 2, 17)),
    TWINS(float, float, (Mask(), vabs(d, a, kUnaryConfig)), Abs(d, a, kMask, 3, kUnary)),
    TWINS(half, half, (Mask(), vsub(d, a, b, kBinaryConfig)), Sub(d, a, b, kMask, 3, kBinary)),
    TWINS(float, float, (Count(200), vmul(d, a, b, 0, 1, 1, 1, 8, 8, 8), set_vector_mask(-1, -1)),
          Mul(d, a, b, 200)),
    TWINS(half, float, (Mask(), vconv_f322f16z(d, a, kUnaryConfig)),
          Cast(d, a, RoundMode::CAST_TRUNC, kMask, 3, kUnary)),
    TWINS(half, int32_t, (set_deqscale(half{0.75}), Mask(), vconv_deq(d, a, UNARY)),
          (SetDeqScale(half{0.75}), Cast(d, a, RoundMode::CAST_NONE, kMask, 3, kUnary))),
    DEQ_TWINS(int8_t, vconv_deqs162b8l, false, false),
    DEQ_TWINS(int8_t, vconv_deqs162b8h, false, true),
    DEQ_TWINS(uint8_t, vconv_vdeqs162b8l, true, false),
    DEQ_TWINS(uint8_t, vconv_vdeqs162b8h, true, true),
    COMPARE_TWINS(eq, EQ),
    COMPARE_TWINS(ne, NE),
    COMPARE_TWINS(lt, LT),
    COMPARE_TWINS(le, LE),
    COMPARE_TWINS(gt, GT),
    COMPARE_TWINS(ge, GE),
    TWINS(
        float, float, (set_cmpmask(a), Barrier(), vsel(d, a, b, BINARY)),
        (SetCmpMask(a), Barrier(), Select<float, SELMODE::VSEL_CMPMASK_SPR>(d, a, b, 3, kBinary))),
    TWINS(half, half, (set_cmpmask(b), Barrier(), vsel(d, a, offsets, BINARY, 1)),
          (SetCmpMask(b), Barrier(), Select(d, offsets, a, 3, kBinary))),
    TWINS(float, float,
          (set_cmpmask(offsets), Barrier(), vsel(d, a, b, kBinaryConfig | 2ULL << 48)),
          (SetCmpMask(offsets), Barrier(),
           Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(d, a, b, 3, kBinary))),
    GROUP_TWINS(float, vcpadd, PairReduceSum),
    GROUP_TWINS(half, vcgadd, BlockReduceSum),
    GROUP_TWINS(float, vcgmax, BlockReduceMax),
    GROUP_TWINS(half, vcgmin, BlockReduceMin),
    TWINS(half, half, (Mask(), vcadd(d, a, 3, 4, 2, 17, false)),
          WholeReduceSum(d, a, kMask, 3, 4, 2, 17)),
    EXTREME_TWINS(vcmax, WholeReduceMax, VALUE_INDEX),
    EXTREME_TWINS(vcmax, WholeReduceMax, ONLY_INDEX),
    EXTREME_TWINS(vcmin, WholeReduceMin, INDEX_VALUE),
    EXTREME_TWINS(vcmin, WholeReduceMin, ONLY_VALUE),
    TWINS(int16_t, int16_t, (Mask(), vcopy(d, a, UNARY)), Copy(d, a, kMask, 3, {2, 1, 17, 9})),
    TWINS(uint32_t, uint32_t, (set_vector_mask(-1, -1), vbrcb(d, a, 2, 17, 3)),
          Brcb(d, a, 3, {2, 17})),
    TWINS(uint16_t, uint16_t, (Mask(), vgather(d, offsets, kAreaBytes + 32, 9, 3)),
          Gather(d, a, offsets, 32, kMask, 3, 9)),
    TWINS(uint32_t, uint32_t, (Mask(), vgather(d, offsets, 0x0300'0009'0000'0000 | kAreaBytes)),
          Gather(d, a, offsets, 0, kMask, 3, 9)),
    TWINS(uint16_t, uint16_t, (set_vector_mask(-1, -1), vgatherb(d, offsets, kAreaBytes, 17, 2, 3)),
          Gatherb(d, a, offsets, 3, {2, 17})),
    TWINS(uint32_t, uint32_t, (Count(70), vreducev2(d, a, nullptr, 3, 2, 4, 19, 0)),
          GatherMask(d, a, 4, true, 70, {2, 3, 19, 0}, kept)),
    TWINS(uint16_t, uint16_t, (Mask(), vreducev2(d, a, b, 3, 2, 0, 19, 1)),
          GatherMask(d, a, b, false, 0, {2, 3, 19, 1}, kept)),
    TWINS(uint16_t, uint16_t, (Mask(), vreduce(d, a, b, 3, 1, 2, 1, 8, 19, 0)),
          GatherMask(d, a, 1, false, 0, {2, 3, 19, 0}, kept)),
    TWINS(uint16_t, uint16_t, vtranspose(d, a), Transpose(d, a)),
    TWINS(uint8_t, half, (SetBlockLists(), scatter_vnchwconv_b8(VA0, VA2, 2, 16, 1, true, false)),
          TransposeLists<uint8_t>(true)),
    TWINS(half, half, (SetBlockLists(), scatter_vnchwconv_b16(VA0, VA2, 2, 16, 1)),
          TransposeLists<half>()),
    TWINS(float, float, (SetBlockLists(), scatter_vnchwconv_b32(VA0, VA2, 2, 16, 1)),
          TransposeLists<float>()),
    TWINS(float, float, SortAndMerge(true), SortAndMergeTensors()),
    TWINS(float, float, SortAndMerge(false), SortAndMergeTensors()),
};

TEST(VectorIntrinsics, GiveTheBytesAndTimeOfTheirAscendCCalls) {
  UbBench bench;
  const TensorAt<uint16_t> target(0);
  const TensorAt<uint32_t> offsets(3);
  constexpr size_t kWords = 2048;
  for (size_t i = 0; i < 512; ++i) bench.Set(offsets, i, 32 * (i * 7 % 100));
  for (const Twins& twins : kTwins) {
    SCOPED_TRACE(twins.name);
    // Few values, so that comparisons also meet equal ones.
    for (const uint32_t area : {1, 2}) {
      for (size_t i = 0; i < kWords; ++i) {
        const auto step = static_cast<Real>((i * i + i / 7) * (2 * area + 5) % 23) - 8;
        bench.Set({area * kAreaBytes, twins.type}, i, IsFloat(twins.type) ? step / 2 : step * 3);
      }
    }
    const auto run = [&](void (*side)()) {
      for (size_t i = 0; i < kWords; ++i) bench.Set(target, i, 0x3c00 + i);
      const auto before = bench.Values(target, kWords);
      bench.Run(side);
      const auto after = bench.Values(target, kWords);
      EXPECT_NE(after, before);
      return std::pair(after, bench.vector_busy());
    };
    const auto [bytes, busy] = run(twins.intrinsic);
    const auto [call_bytes, call_busy] = run(twins.call);
    EXPECT_TRUE(bytes == call_bytes);
    EXPECT_EQ(busy, call_busy);
  }
}

}  // namespace
}  // namespace aicsim::test
