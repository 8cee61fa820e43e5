// The class template as a kernel writes it: registration, callbacks and constant tiling.
#include <gmock/gmock.h>

#include "lib/matmul_intf.h"
#include "tests/kernels/matmul_object/problem.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum models::KernelType;

ON_BOTH_ARCHITECTURES(Api);

using Half = MatmulType<TPosition::GM, CubeFormat::ND, half>;
using Float = MatmulType<TPosition::GM, CubeFormat::ND, float>;

const Spec kSpec{.m = 50,
                 .n = 75,
                 .k = 100,
                 .bias = true,
                 .mix = true,
                 .base_m = 32,
                 .base_n = 32,
                 .base_k = 32};

template <class T>
GlobalTensor<T> Global(const void* pointer) {
  return mm::GlobalOf<T>(At(pointer));
}

template <class Object>
void SetOperands(Object& object, const Problem& problem) {
  object.SetTensorA(Global<half>(problem.a_gm));
  object.SetTensorB(Global<half>(problem.b_gm));
  object.SetBias(Global<float>(problem.bias_gm));
}

template <class Object>
void MultiplyAll(Object& object, const Problem& problem) {
  SetOperands(object, problem);
  object.IterateAll(Global<float>(problem.c_gm));
  object.End();
}

TEST_P(Api, TwoObjectsWithTheirOwnTilingsTakeTurns) {
  Problem first(device, kSpec);
  Problem second(device, {.m = 40, .n = 20, .k = 300, .bias = true, .base_m = 16, .base_n = 16});
  device.Run(kMix1To1, [&] {
    TPipe pipe;
    Matmul<Half, Half, Float> norm;
    Matmul<Half, Half, Float, Float, CFG_MDL> mdl;
    REGIST_MATMUL_OBJ(&pipe, first.workspace, norm, &first.tiling, mdl, &second.tiling);
    SetOperands(norm, first);
    SetOperands(mdl, second);
    while (norm.Iterate() && mdl.Iterate()) {
      norm.GetTensorC(Global<float>(first.c_gm));
      mdl.GetTensorC(Global<float>(second.c_gm));
    }
  });
  EXPECT_EQ(first.Result(), first.Expected());
  EXPECT_EQ(second.Result(), second.Expected());
}

// As shipped operators write it: five objects, an untyped tiling, a constant tiling that fixes
// nothing, and an option for older architectures.
TEST_P(Api, RegistrationTakesWhatOperatorsGiveIt) {
  static constexpr auto kOpen =
      GetMatmulApiTiling<Half, Half, Float, Float>(GetMDLConfig(false, false, 0, true));
  Problem problem(device, kSpec);
  device.Run(kMix1To1, [&] {
    TPipe pipe;
    Matmul<Half, Half, Float, Float, kOpen> all[5];
    const void* tiling = &problem.tiling;
    REGIST_MATMUL_OBJ(&pipe, problem.workspace, all[0], tiling, all[1], tiling, all[2], tiling,
                      all[3], tiling, all[4], tiling);
    MultiplyAll(all[4], problem);
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
}

TEST_P(Api, GroupedStoresWarnOfTheirTime) {
  Spec spec = kSpec;
  spec.traits.config.bmmOutMode = MULTI_BATCH;
  Problem problem(device, spec);
  EXPECT_THAT(problem.Findings(), testing::HasSubstr("the time is that of"));
  EXPECT_EQ(problem.Result(), problem.Expected());
}

TEST_P(Api, ATilingInGmCanFollowRegistration) {
  Problem problem(device, kSpec);
  const TCubeTiling* in_gm = device.Upload(std::vector{problem.tiling});
  device.Run(kMix1To1, [&] {
    TPipe pipe;
    Matmul<Half, Half, Float> object;
    REGIST_MATMUL_OBJ(&pipe, nullptr, object);
    object.Init(in_gm);
    SetOperands(object, problem);
    object.IterateAll<false>(Global<float>(problem.c_gm), 0, false, true);
    object.WaitIterateAll();
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
}

constexpr auto kWhole = GetMatmulApiTiling<Half, Half, Float, Float>(
    GetMMConfig<MatmulConfigMode::CONFIG_MDL>(MatmulShapeParams{64, 96, 128, 32, 48, 64}));
constexpr auto kBaseOnly = GetMatmulApiTiling<Half, Half, Float, Float>(
    GetMMConfig<MatmulConfigMode::CONFIG_NORM>(MatmulShapeParams{0, 0, 0, 16, 16, 16}));

TEST_P(Api, AConstantTilingNeedsNoOther) {
  Problem problem(device, kSpec);
  device.Run(kCube, [&] {
    TPipe pipe;
    MatmulImpl<Half, Half, Float, Float, kWhole> object;
    object.Init(nullptr, &pipe);
    object.SetOrgShape(50, 75, 100);
    object.SetSingleShape(50, 75, 100);
    MultiplyAll(object, problem);
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
}

TEST_P(Api, AConstantBaseShapeReplacesTheTilings) {
  Problem problem(device, kSpec);
  int tiles = 0;
  device.Run(kCube, [&] {
    TPipe pipe;
    MatmulImpl<Half, Half, Float, Float, kBaseOnly> object;
    object.Init(&problem.tiling, &pipe);
    SetOperands(object, problem);
    for (; object.Iterate(); ++tiles) object.GetTensorC(Global<float>(problem.c_gm));
  });
  EXPECT_EQ(tiles, 4 * 5);
  EXPECT_EQ(problem.Result(), problem.Expected());
}

// The user's info is the side of a chunk, and the data is where the matrices really lie.
void CopyIn(const LocalTensor<int8_t>& l1, const uint8_t* gm, int pitch, int row, int col, int rows,
            int cols) {
  DataCopy(l1.ReinterpretCast<half>(), Global<half>(gm)[row * pitch + col],
           Nd2NzParams(1, rows, cols, 0, pitch, RoundUp(rows, 16), 1, 0));
}

void CopyA(const LocalTensor<int8_t>& l1, const void*, int row, int col, int rows, int cols,
           uint64_t side, uint64_t data) {
  const int step = static_cast<int>(side);
  CopyIn(l1, reinterpret_cast<const Problem*>(data)->a_gm, kSpec.k, row * step, col * step, rows,
         cols);
}

void CopyB(const LocalTensor<int8_t>& l1, const void* gm, int row, int col, int rows, int cols,
           uint64_t side, uint64_t) {
  const int step = static_cast<int>(side);
  CopyIn(l1, static_cast<const uint8_t*>(gm), kSpec.n, row * step, col * step, rows, cols);
}

void CopyOutWithRelu(const void* gm, const LocalTensor<int8_t>& co1, const void* params, uint64_t,
                     uint64_t) {
  const auto& tile = *static_cast<const DataCopyOutParams*>(params);
  const int rows = tile.burstLen / 2;
  FixpipeParamsV220 fixpipe(tile.oriNSize, rows, RoundUp(rows, 16), tile.dstStride, true);
  fixpipe.unitFlag = tile.enUnitFlag ? 3 : 0;
  Fixpipe(Global<float>(gm), co1.ReinterpretCast<float>(), fixpipe);
}

template <const MatmulConfig& kConfig>
void ExpectCallbacksRight(TestDevice& device, int chunk_side) {
  Problem problem(device, kSpec);
  TCubeTiling& t = problem.tiling;
  t.stepM = t.stepN = t.stepKa = t.stepKb = 2;
  t.depthA1 = t.depthB1 = 8;
  device.Run(kMix1To1, [&] {
    TPipe pipe;
    Matmul<Half, Half, Float, Float, kConfig, MatmulCallBackFunc<CopyOutWithRelu, CopyA, CopyB>>
        object;
    REGIST_MATMUL_OBJ(&pipe, nullptr, object, &t);
    object.SetUserDefInfo(chunk_side);
    object.SetSelfDefineData(reinterpret_cast<uint64_t>(&problem));
    SetOperands(object, problem);
    object.SetTensorA(Global<half>(problem.c_gm));  // Which the callback ignores.
    object.IterateAll(Global<float>(problem.c_gm));
  });
  Matrix expected = problem.Expected();
  for (double& value : expected.values) value = std::max(value, 0.0);
  EXPECT_EQ(problem.Result(), expected);
}

TEST_P(Api, CallbacksMoveBaseBlocksUnderNorm) { ExpectCallbacksRight<CFG_NORM>(device, 32); }
TEST_P(Api, CallbacksMoveChunksUnderMdl) { ExpectCallbacksRight<CFG_MDL>(device, 64); }

TEST_P(Api, TheKernelMayKeepTheSumsInItsOwnL0C) {
  Problem problem(device, {.m = 20, .n = 64, .k = 100, .bias = true, .base_m = 32, .base_n = 32});
  device.Run(kCube, [&] {
    TPipe pipe;
    MatmulImpl<Half, Half, MatmulType<TPosition::CO1, CubeFormat::NZ, float>> object;
    object.Init(&problem.tiling, &pipe);
    SetOperands(object, problem);
    const LocalTensor<float> sums(TPosition::CO1, 0, 32 * 64);
    for (int tile = 0; tile < 2; ++tile) object.Iterate(false, sums[tile * 32 * 32]);
    ascendc::OrderPipes(HardEvent::M_FIX);
    Fixpipe(Global<float>(problem.c_gm), sums, FixpipeParamsV220(64, 20, 32, 64, false));
  });
  EXPECT_EQ(problem.Result(), problem.Expected());
}

TEST_P(Api, AResultInTscmFeedsTheNextProduct) {
  using InL1 = MatmulType<TPosition::TSCM, CubeFormat::NZ, half>;
  Problem first(device, {.m = 32, .n = 48, .k = 20, .base_m = 16, .base_n = 32});
  Problem second(device, {.m = 32, .n = 30, .k = 48});
  device.Run(kCube, [&] {
    TPipe pipe;
    MatmulImpl<Half, Half, InL1> producer;
    MatmulImpl<InL1, Half, Float> consumer;
    mm::InitEach(&pipe, producer, &first.tiling, consumer, &second.tiling);
    TBuf<TPosition::A1> buffer;
    pipe.InitBuffer(buffer, 32 * 48 * 2);
    producer.SetTensorA(Global<half>(first.a_gm));
    producer.SetTensorB(Global<half>(first.b_gm));
    producer.IterateAll(buffer.Get<half>());
    consumer.SetTensorA(buffer.Get<half>());
    consumer.SetTensorB(Global<half>(second.b_gm));
    consumer.IterateAll(Global<float>(second.c_gm));
  });
  EXPECT_EQ(second.Result(), first.Expected() * second.b);
}

TEST_P(Api, OrgKcSetsThePitchOfCAlone) {
  Problem problem(device, kSpec);
  device.Run(kCube, [&] {
    TPipe pipe;
    MatmulImpl<Half, Half, Float> object;
    object.Init(&problem.tiling, &pipe);
    object.SetOrgShape(50, 75, 100, 100, 90);
    MultiplyAll(object, problem);
  });
  EXPECT_EQ(Decode(ElementType::kF32, problem.c_gm, 50, 75, RowMajor(90)), problem.Expected());
}

TEST_P(Api, Hf32RoundsFloatOperands) {
  const float* a = device.Upload(std::vector<float>{1 + 0x1p-20F});
  float* c = device.Upload(std::vector<float>(2));
  Problem problem(device, {1, 1, 1, {{ElementType::kF32}, {ElementType::kF32}}});
  device.Run(kCube, [&] {
    TPipe pipe;
    MatmulImpl<Float, Float, Float> object;
    object.Init(&problem.tiling, &pipe);
    object.SetTensorA(Global<float>(a));
    object.SetTensorB(Global<float>(a));
    for (const int i : {0, 1}) {
      object.SetHF32(i == 0);
      object.IterateAll(Global<float>(c + i));
    }
  });
  EXPECT_THAT(device.Download(c, 2), testing::ElementsAre(1, 1 + 0x1p-19F));
}

}  // namespace
}  // namespace aicsim::test
