// Each optimisation of CATLASS's matmul templates, on a shape where it wins for its stated reason.
#include <gtest/gtest.h>

#include "kernels/builtin/builtin.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"

namespace aicsim {
namespace {

using isa::Index;
using isa::Memory;
using isa::Pipe;
using models::Cycles;
using models::Penalty;

// One timing-only run on the default platform.
class Matmul : models::Observer {
 public:
  explicit Matmul(const std::string& keys, models::Start start = models::Start::kProfiled) {
    sim::Session session({.device = {.timing_only = true, .start = start}, .quiet = true});
    session.device().AddObserver(*this);
    builtin::RunBuiltin(builtin::FindBuiltin("matmul"), {sim::Split(sim::Trim(keys), " ")},
                        session);
    EXPECT_EQ(sim::FindingsText(session.device().findings().all()), "") << keys;
    launch_ = session.device().launches().at(0);
  }

  double time() const { return launch_.duration_us; }
  // These three look at the cube cores alone.
  Cycles Busy(Pipe pipe) const { return launch_.MeanBusy(pipe, isa::CoreKind::kCube); }
  Cycles Idle(Pipe pipe) const { return launch_.cycles - Busy(pipe); }
  Cycles Lost(Pipe pipe, Penalty penalty) const { return lost_[Index(pipe)][Index(penalty)]; }
  uint64_t read() const { return launch_.Bytes(Memory::kGm, Memory::kL1); }
  uint64_t written() const { return launch_.Bytes(Memory::kL0c, Memory::kGm); }
  uint64_t through_ub() const { return launch_.Bytes(Memory::kGm, Memory::kUb); }
  int working_cores() const {
    int count = 0;
    for (const sim::CoreProfile& core : launch_.cores) {
      count += core.pipes[Index(Pipe::kCube)].instructions > 0 ? 1 : 0;
    }
    return count;
  }

 private:
  void OnEvent(const models::Event& event) override {
    if (models::KindOf(event.core) != isa::CoreKind::kCube) return;
    for (int penalty = 0; penalty < models::kPenaltyCount; ++penalty) {
      lost_[Index(event.pipe)][penalty] += event.cost.lost[penalty];
    }
  }

  sim::LaunchProfile launch_;
  std::array<std::array<Cycles, models::kPenaltyCount>, isa::kPipeCount> lost_{};
};

TEST(MultiBuffer, LetsThePipesWorkAtOnce) {
  const std::string shape = "m=2048 n=1536 k=2048 ";
  const Matmul single(shape + "stages=1");
  const Matmul twice(shape + "stages=2");
  EXPECT_LT(twice.time(), 0.7 * single.time());
  EXPECT_EQ(twice.read(), single.read());
  EXPECT_LT(twice.Idle(Pipe::kCube), 0.5 * single.Idle(Pipe::kCube));
}

TEST(Preload, ClosesTheBubbleOnMte2BetweenTiles) {
  const std::string shape = "m=4096 n=3072 k=512 ";
  const Matmul plain(shape + "preload=false");
  const Matmul ahead(shape + "preload=true");
  EXPECT_LT(ahead.time(), 0.97 * plain.time());
  EXPECT_LT(ahead.Idle(Pipe::kMte2), 0.8 * plain.Idle(Pipe::kMte2));
}

TEST(Padding, EveryKindRepairsAMisalignedPitch) {
  const std::string shape = "m=2048 n=3072 k=2001 ";
  const Matmul plain(shape);
  EXPECT_GT(plain.Lost(Pipe::kMte2, Penalty::kMisalignment), 0);
  for (const char* kind : {"nd", "block_nd", "nz"}) {
    const Matmul padded(shape + "pad_a=" + kind);
    EXPECT_LT(padded.time(), 0.7 * plain.time()) << kind;
    EXPECT_LT(padded.Lost(Pipe::kMte2, Penalty::kMisalignment),
              0.05 * plain.Lost(Pipe::kMte2, Penalty::kMisalignment))
        << kind;
  }
}

TEST(Padding, BlocksSpareTheCopyPerRowOfAPitchAbove65535) {
  const std::string shape = "m=64 n=64 k=65536 l1=64x64x128 b_layout=zN blocks=24 ";
  const Matmul plain(shape);
  const Matmul blocks(shape + "pad_a=block_nd");
  EXPECT_LT(blocks.time(), 0.8 * plain.time());
  EXPECT_LT(blocks.Busy(Pipe::kMte2), 0.8 * plain.Busy(Pipe::kMte2));
}

TEST(Padding, NzSparesTheConversionOfShortRows) {
  const std::string shape = "m=2048 n=6144 k=2048 l1=256x128x64 ";
  const Matmul plain(shape);
  const Matmul fractals(shape + "pad_a=nz");
  EXPECT_LT(fractals.time(), 0.9 * plain.time());
  EXPECT_LT(fractals.Lost(Pipe::kMte2, Penalty::kLayoutConversion),
            0.5 * plain.Lost(Pipe::kMte2, Penalty::kLayoutConversion));
}

TEST(Padding, LosesWhereTheRewriteCostsMoreThanItSaves) {
  const std::string shape = "m=128 n=256 k=100 ";
  const Matmul plain(shape);
  const Matmul padded(shape + "pad_a=nd");
  EXPECT_GT(padded.through_ub(), 0);
  EXPECT_GT(padded.time(), 1.05 * plain.time());
}

TEST(ShuffleK, KeepsCoresOffTheSameLines) {
  const std::string shape = "m=768 n=1024 k=6144 ";
  const Matmul plain(shape + "shuffle_k=false");
  const Matmul shuffled(shape + "shuffle_k=true");
  EXPECT_LT(shuffled.time(), 0.97 * plain.time());
  EXPECT_LT(shuffled.Lost(Pipe::kMte2, Penalty::kSameAddress),
            0.5 * plain.Lost(Pipe::kMte2, Penalty::kSameAddress));
}

TEST(RowCopy, BeatsNd2NzOnASingleRow) {
  const std::string shape = "m=1 n=16 k=65536 l1=16x16x4096 l0=16x16x1024 stages=1 b_layout=zN ";
  const Matmul converted(shape + "row_copy=false");
  const Matmul by_row(shape + "row_copy=true");
  EXPECT_LT(by_row.time(), 0.98 * converted.time());
  EXPECT_GT(converted.Lost(Pipe::kMte2, Penalty::kLayoutConversion), 0);
  EXPECT_EQ(by_row.Lost(Pipe::kMte2, Penalty::kLayoutConversion), 0);
}

TEST(L1Residency, ReadsTheResidentOperandOnce) {
  const std::string shape = "m=3072 n=2048 k=1024 l1=128x64x512 b_layout=col swizzle=1,0 ";
  const Matmul streamed(shape);
  const Matmul resident(shape + "resident=a");
  EXPECT_LT(resident.time(), 0.8 * streamed.time());
  EXPECT_LT(2 * resident.read(), streamed.read());
}

TEST(SmallKernel, DoesLessScalarWork) {
  const std::string shape = "m=64 n=64 k=64 l1=64x64x64 blocks=1 ";
  const Matmul general(shape + "template=basic", models::Start::kWarm);
  const Matmul small(shape + "template=small", models::Start::kWarm);
  EXPECT_LT(small.time(), general.time());
  EXPECT_LT(small.Busy(Pipe::kScalar), 0.9 * general.Busy(Pipe::kScalar));
}

TEST(WriteBandwidth, EveryMethodRepairsAMisalignedResult) {
  const std::string shape = "m=4096 n=4001 k=64 b_layout=col ";
  const Matmul direct(shape);
  for (const char* method : {"local_nd", "full_nd", "local_nz", "full_nz"}) {
    const Matmul staged(shape + "write=" + method);
    EXPECT_LT(staged.time(), direct.time()) << method;
    EXPECT_LT(staged.Lost(Pipe::kFixpipe, Penalty::kMisalignment),
              0.05 * direct.Lost(Pipe::kFixpipe, Penalty::kMisalignment))
        << method;
  }
}

TEST(MultiCoreSplitK, PutsIdleCoresToWork) {
  const std::string shape = "m=128 n=512 k=16384 ";
  const Matmul whole(shape);
  const Matmul split(shape + "template=splitk");
  EXPECT_EQ(whole.working_cores(), 2);
  EXPECT_EQ(split.working_cores(), 24);
  EXPECT_LT(split.time(), 0.4 * whole.time());
}

TEST(MultiCoreSplitK, LosesWhereEveryCoreHasWorkAlready) {
  const std::string shape = "m=1536 n=1024 k=512 ";
  const Matmul whole(shape);
  const Matmul split(shape + "splitk=2");
  EXPECT_EQ(split.written(), 4 * whole.written());
  EXPECT_GT(split.time(), 1.1 * whole.time());
}

TEST(SingleCoreSplitK, TradesReadsForWrites) {
  const std::string shape = "m=3072 n=4096 k=2048 out=f32 b_layout=col ";
  const Matmul common(shape + "l1=128x128x256");
  const Matmul sliced(shape + "template=single_core_splitk write=direct");
  EXPECT_LT(sliced.read(), 0.4 * static_cast<double>(common.read()));
  EXPECT_GT(sliced.written(), common.written());
  EXPECT_LT(sliced.time(), 0.95 * common.time());
}

TEST(SingleCoreSplitK, LosesOnASmallProblem) {
  const std::string shape = "m=768 n=1024 k=1024 ";
  EXPECT_GT(Matmul(shape + "template=single_core_splitk").time(), 1.1 * Matmul(shape).time());
}

}  // namespace
}  // namespace aicsim
