#include "sim/checker/race_hints.h"

#include <gtest/gtest.h>

namespace aicsim::sim {
namespace {

using isa::Pipe;

bool HintNames(Pipe first, Pipe second, std::string_view call) {
  const auto on = [](Pipe pipe) { return Visitor{.lane = static_cast<Lane>(pipe)}; };
  return OrderingHint(on(first), on(second)).find(call) != std::string::npos;
}

TEST(OrderingHint, NamesABarrierWhereHardEventHasNoFlag) {
  EXPECT_TRUE(HintNames(Pipe::kFixpipe, Pipe::kMte3, "SetFlag<HardEvent::FIX_MTE3>"));
  EXPECT_TRUE(HintNames(Pipe::kMte3, Pipe::kFixpipe, "PipeBarrier<PIPE_ALL>()"));
  EXPECT_TRUE(HintNames(Pipe::kScalar, Pipe::kMte1, "PipeBarrier<PIPE_ALL>()"));
  EXPECT_TRUE(HintNames(Pipe::kMte2, Pipe::kMte2, "PipeBarrier<PIPE_MTE2>()"));
}

}  // namespace
}  // namespace aicsim::sim
