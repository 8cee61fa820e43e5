// The tile components on their own, as a kernel outside the library would use them.
#include <gtest/gtest.h>

#include <vector>

#include "kernels/gemm/block/slot_ring.h"
#include "kernels/gemm/tile/tensors.h"
#include "kernels/gemm/tile/tile_copy.h"
#include "kernels/gemm/tile/tile_mmad.h"
#include "tests/support/test_device.h"

namespace aicsim::gemm {
namespace {

using AscendC::HardEvent;
using AscendC::TPosition;

// Both operands are this square in L1, and the product takes a ragged window from their middle.
constexpr uint32_t kSide = 96;
constexpr uint32_t kBegin = 32;
constexpr Shape kShape{21, 37, 43};
constexpr uint32_t kRoom = kSide * kSide * 4;

int ValueOf(uint32_t x, uint32_t k, uint32_t salt) {
  return static_cast<int>((x * salt + k * 7 + x * k) % 11) - 5;
}

template <class T>
std::vector<T> Operand(bool transposed, uint32_t salt) {
  std::vector<T> values(size_t{kSide} * kSide);
  for (uint32_t x = 0; x < kSide; ++x) {
    for (uint32_t k = 0; k < kSide; ++k) {
      values[transposed ? k * kSide + x : x * kSide + k] = static_cast<T>(ValueOf(x, k, salt));
    }
  }
  return values;
}

template <class T>
AscendC::GlobalTensor<T> Global(T* pointer) {
  return GlobalAt<T>(reinterpret_cast<uint8_t*>(pointer));
}

// Once from the bias, and once more on top of that.
template <class T, class Bias>
void MultiplyTwice(T* a, T* b, Bias* bias, Accumulator<T>* c, bool transposed) {
  using Sum = Accumulator<T>;
  const L1Tile<T> l1a{LocalAt<T>(TPosition::A1, 0, kRoom), kSide, transposed};
  const L1Tile<T> l1b{LocalAt<T>(TPosition::B1, kRoom, kRoom), kSide, transposed};
  const auto l1_bias = LocalAt<Bias>(TPosition::C1, 2 * kRoom, 1024);
  CopyGmToL1(l1a.data, kSide, Global(a), Layout::Nd(kSide), kSide, kSide);
  CopyGmToL1ByRow(l1b.data, kSide, Global(b), Layout::Nd(kSide), kSide, kSide);
  CopyVectorGmToL1(l1_bias, Global(bias), kShape.n);
  HandOver<HardEvent::MTE2_MTE1>(0);

  MmadTile tile{{PaddedExtent(kShape.m, kBits<T>, transposed),
                 PaddedExtent(kShape.n, kBits<T>, transposed), kShape.k},
                transposed};
  const auto l0a = LocalAt<T>(TPosition::A2, 0, kRoom);
  const auto l0b = LocalAt<T>(TPosition::B2, 0, kRoom);
  const auto table = LocalAt<Sum>(TPosition::C2, 0, 1024);
  CopyL1ToL0A(l0a, l1a, {kBegin, kBegin, tile.shape.m, kShape.k});
  CopyL1ToL0B(l0b, l1b, {kBegin, kBegin, tile.shape.n, kShape.k});
  CopyL1ToBiasTable(table, l1_bias, kShape.n);
  HandOver<HardEvent::MTE1_M>(0);

  const auto l0c = LocalAt<Sum>(TPosition::CO1, 0, kRoom);
  TileMmad(l0c, l0a, l0b, table, tile);
  tile.init_c = false;
  TileMmad(l0c, l0a, l0b, tile);
  HandOver<HardEvent::M_FIX>(0);
  CopyL0CToGm(Global(c), Layout::Nd(kShape.n), L0cTile<Sum>{l0c, tile.shape.m, kShape.m, kShape.n});
}

template <class T, class Bias>
void ExpectWindowProduct() {
  using Sum = Accumulator<T>;
  std::vector<Bias> bias;
  std::vector<Sum> expected;
  for (int n = 0; n < static_cast<int>(kShape.n); ++n) bias.push_back(static_cast<Bias>(n - 9));
  for (uint32_t m = 0; m < kShape.m; ++m) {
    for (uint32_t n = 0; n < kShape.n; ++n) {
      int sum = static_cast<int>(n) - 9;
      for (uint32_t k = kBegin; k < kBegin + kShape.k; ++k) {
        sum += 2 * ValueOf(kBegin + m, k, 3) * ValueOf(kBegin + n, k, 5);
      }
      expected.push_back(static_cast<Sum>(sum));
    }
  }
  for (const bool transposed : {false, true}) {
    test::TestDevice device(__NPU_ARCH__ == 2201 ? test::k2201 : test::k3510);
    T* a = device.Upload(Operand<T>(transposed, 3));
    T* b = device.Upload(Operand<T>(transposed, 5));
    Bias* bias_in_gm = device.Upload(bias);
    Sum* c = device.Upload(std::vector<Sum>(expected.size()));
    device.RunCube([&] { MultiplyTwice(a, b, bias_in_gm, c, transposed); });
    EXPECT_EQ(device.Download(c, expected.size()), expected) << "transposed: " << transposed;
  }
}

TEST(TileComponents, HalfWithAHalfBias) { ExpectWindowProduct<half, half>(); }
TEST(TileComponents, Float) { ExpectWindowProduct<float, float>(); }
TEST(TileComponents, Int8) { ExpectWindowProduct<int8_t, int32_t>(); }

}  // namespace
}  // namespace aicsim::gemm
