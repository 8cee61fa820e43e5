// The bytes that each tiling reads and writes, against the formulas in docs/matmul.md.
#include <gtest/gtest.h>

#include "tests/kernels/gemm/run_matmul.h"

namespace aicsim::test {
namespace {

using isa::Memory;

constexpr uint64_t kM = 512;
constexpr uint64_t kN = 768;
constexpr uint64_t kK = 1024;
constexpr uint64_t kM1 = 128;
constexpr uint64_t kN1 = 256;
constexpr uint64_t kK1 = 256;
constexpr uint64_t kProducts = kM * kN * kK;
constexpr uint64_t kCommonRead = 2 * (kProducts / kM1 + kProducts / kN1);

class MatmulTraffic : public testing::TestWithParam<const char*> {
 protected:
  static MatmulRun Run(const std::string& keys) {
    return TimeMatmul("m=512 n=768 k=1024 l1=128x256x256 " + keys, GetParam());
  }
};

TEST_P(MatmulTraffic, CommonTiling) {
  for (const char* keys : {"template=basic", "template=preload blocks=5", "b_layout=zN"}) {
    const MatmulRun run = Run(keys);
    EXPECT_EQ(run.read(), kCommonRead) << keys;
    EXPECT_EQ(run.written(), 2 * kM * kN) << keys;
  }
}

TEST_P(MatmulTraffic, MultiCoreSplitKWritesEverySliceInFp32) {
  constexpr uint64_t kSlice = kK / 2;
  const MatmulRun run = Run("template=splitk splitk=2");
  EXPECT_EQ(run.read(), kCommonRead);
  EXPECT_EQ(run.written(), 4 * kProducts / kSlice);
  EXPECT_EQ(run.launch.Bytes(Memory::kGm, Memory::kUb), run.written());
  EXPECT_EQ(run.launch.Bytes(Memory::kUb, Memory::kGm), 2 * kM * kN);
}

TEST_P(MatmulTraffic, SingleCoreSplitKReadsAOncePerRun) {
  const MatmulRun whole_rows = Run("template=single_core_splitk resident=a blocks=4 out=f32");
  EXPECT_EQ(whole_rows.read(), 2 * (kProducts / kM1 + kProducts / kN));
  EXPECT_EQ(whole_rows.written(), 4 * kProducts / kK1);
  EXPECT_EQ(whole_rows.launch.type, models::KernelType::kCube);

  // With a tile for each core, every run is one tile long.
  EXPECT_EQ(Run("template=single_core_splitk resident=a blocks=12").read(), kCommonRead);
}

TEST_P(MatmulTraffic, AResidentOperandIsReadOnce) {
  EXPECT_EQ(Run("template=full_load_a blocks=4").read(), 2 * (kProducts / kM1 + kM * kK));
  EXPECT_EQ(TimeMatmul("m=512 n=768 k=1024 l1=128x128x256 resident=b blocks=6", GetParam()).read(),
            2 * (kProducts / 128 + kN * kK));
}

TEST_P(MatmulTraffic, PaddingMovesTheOperandThroughUbOnce) {
  for (const std::string method : {"nd", "block_nd", "nz"}) {
    const MatmulRun run = Run("pad_a=" + method);
    EXPECT_EQ(run.launch.Bytes(Memory::kGm, Memory::kUb), 2 * kM * kK) << method;
    EXPECT_EQ(run.launch.Bytes(Memory::kUb, Memory::kGm), 2 * kM * kK) << method;
    EXPECT_EQ(run.read(), kCommonRead) << method;
  }
}

TEST_P(MatmulTraffic, RearrangedWritesMoveCThroughUbOnce) {
  for (const std::string method : {"local_nd", "full_nd", "local_nz", "full_nz"}) {
    const MatmulRun run = Run("write=" + method);
    EXPECT_EQ(run.written(), 2 * kM * kN) << method;
    EXPECT_EQ(run.launch.Bytes(Memory::kGm, Memory::kUb), 2 * kM * kN) << method;
    EXPECT_EQ(run.launch.Bytes(Memory::kUb, Memory::kGm), 2 * kM * kN) << method;
  }
}

INSTANTIATE_TEST_SUITE_P(Architectures, MatmulTraffic, testing::Values(k2201, k3510));

}  // namespace
}  // namespace aicsim::test
