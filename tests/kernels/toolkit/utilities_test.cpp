#include <gtest/gtest.h>

#include "atvoss/elewise/elewise_tiling.h"
#include "atvoss/util/dag.h"
#include "op_host/infershape_broadcast_util.h"
#include "op_host/infershape_reduce_util.h"
#include "op_host/tiling_base_util.h"
#include "util/fp16.h"
#include "util/math_util.h"

namespace {

using namespace Ops::Base;

TEST(MathUtil, RoundsUpAndSurvivesZero) {
  EXPECT_EQ(CeilDiv(7, 2), 4);
  EXPECT_EQ(CeilDiv(-7, 2), -3);
  EXPECT_EQ(CeilDiv(-7, -2), 4);
  EXPECT_EQ(CeilDiv(UINT64_MAX, uint64_t{2}), uint64_t{1} << 63);
  EXPECT_EQ(CeilDiv(7, 0), 7);
  EXPECT_EQ(CeilAlign(33, 32), 64);
  EXPECT_EQ(CeilAlign(33, 0), 0);
  EXPECT_EQ(CeilAlign(INT32_MAX, 32), INT32_MAX);
  EXPECT_EQ(FloorAlign(63, 32), 32);
  EXPECT_EQ(FloorAlign(63, 0), 0);
  EXPECT_EQ(LastPow2(0), 1);
  EXPECT_EQ(LastPow2(96), 64);
}

TEST(MathUtil, SplitsALength) {
  SplitResult split;
  const auto fields = [&] {
    return std::vector<int64_t>{split.splitCount, split.splitFactor, split.splitTailFactor};
  };
  ASSERT_TRUE(SplitIntoEqualByParts(9, 4, split));
  EXPECT_EQ(fields(), (std::vector<int64_t>{3, 3, 3}));
  ASSERT_TRUE(SplitIntoEqualByFactor(9, 4, split));
  EXPECT_EQ(fields(), (std::vector<int64_t>{3, 4, 1}));
  ASSERT_TRUE(SplitIntoEqualByFactor(3, 4, split));
  EXPECT_EQ(fields(), (std::vector<int64_t>{1, 0, 3}));
  EXPECT_FALSE(SplitIntoEqualByParts(0, 4, split));
}

std::string Broadcast(gert::Shape a, gert::Shape b) {
  return BroadcastShape(&a, &b, &a) ? ToString(a) : aicsim::op::TakeErrors().back();
}

TEST(ShapeUtil, Broadcasts) {
  EXPECT_EQ(Broadcast({3, 1}, {2, 1, 5}), "[2, 3, 5]");
  EXPECT_EQ(Broadcast({}, {0, 4}), "[0, 4]");
  EXPECT_EQ(Broadcast({-1, -1, 4}, {1, 3, -1}), "[-1, 3, 4]");
  EXPECT_EQ(Broadcast({2, 3}, {-2}), "[-2]");
  EXPECT_EQ(Broadcast({2, 3}, {2}), "the shapes [[2, 3], [2]] do not broadcast");
}

TEST(ShapeUtil, Reduces) {
  const gert::Shape shape = {2, 3, 4};
  const int32_t axes[] = {-1, 0, 3};
  gert::Shape result;
  EXPECT_EQ(ReduceDimsWithKeepDims(&shape, axes, 2, &result), ge::GRAPH_SUCCESS);
  EXPECT_EQ(ToString(result), "[1, 3, 1]");
  EXPECT_EQ(ReduceDimsWithoutKeepDims(&shape, axes, 2, &result), ge::GRAPH_SUCCESS);
  EXPECT_EQ(ToString(result), "[3]");
  EXPECT_EQ(ReduceDimsWithKeepDims(&shape, axes, 3, &result), ge::GRAPH_FAILED);
  EXPECT_EQ(aicsim::op::TakeErrors().back(), "[2, 3, 4] has no axis 3");
  EXPECT_EQ(ToString(EnsureNotScalar({})), "[1]");
}

TEST(HostFloats, TakeUint16AsBits) {
  EXPECT_EQ(fp16_t(uint16_t{0x3c00}).toFloat(), 1);
  EXPECT_EQ(fp16_t(2).val, 0x4000);
}

TEST(Atvoss, FailsByName) {
  using Graph = DAGSch<Elems<Bind<Vec::CopyIn<float>, Placeholder::In0<float>>>>;
  EleBaseTilingData data;
  EXPECT_EQ(ElewiseBaseTiling(nullptr).DoTiling<Graph>(data), ge::GRAPH_FAILED);
  EXPECT_EQ(aicsim::op::TakeErrors().back(),
            "atvoss needs a 3510 platform and a checkout of opbase");
}

}  // namespace
