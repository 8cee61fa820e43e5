// The C API on a cube core of 2201. Each way to an operand must give the host's product.
#include <gtest/gtest.h>

#include <bit>

#include "sim/program/prelude.h"
#include "tests/support/test_device.h"

// After the prelude, as in a compiled source.
#include "c_api/asc_simd.h"

namespace aicsim {
namespace {

constexpr int kM = 32, kK = 48, kN = 16;

template <class T>
T* At(uint64_t offset) {
  return reinterpret_cast<T*>(asc_get_phy_buf_addr(offset));
}

using Element = std::function<float(int row, int column)>;
float Left(int m, int k) { return static_cast<float>((m * 5 + k * 3) % 7 - 3); }
float Right(int k, int n) { return static_cast<float>((k * 2 + n * 7) % 5 - 2); }

float Product(int m, int n, const Element& left = Left, const Element& right = Right) {
  float sum = 0;
  for (int k = 0; k < kK; ++k) sum += left(m, k) * right(k, n);
  return sum;
}

class CubeCApi : public testing::Test {
 protected:
  template <class T = half>
  T* Rows(int rows, int columns, const Element& element) {
    std::vector<T> values;
    for (int i = 0; i < rows * columns; ++i)
      values.push_back(static_cast<T>(element(i / columns, i % columns)));
    return device_.Upload(values);
  }

  // Both as L0 holds them: fractal after fractal.
  half* LeftFractals() {
    return Rows(kM * kK / 16, 16, [](int row, int column) {
      return Left(row / kK * 16 + row % 16, row % kK / 16 * 16 + column);
    });
  }
  half* RightFractals() {
    return Rows(kK, 16,
                [](int row, int column) { return Right(row / 16 * 16 + column, row % 16); });
  }

  void LoadBoth() {
    asc_copy_gm2l0a_sync(At<half>(0), left_, 0, 6, 1, 0);
    asc_copy_gm2l0b_sync(At<half>(0), right_, 0, 3, 1, 0);
  }
  static void Multiply(bool from_bias = false) {
    asc_mmad_sync(At<float>(0), At<half>(0), At<half>(0), kM, kK, kN, 0, false, from_bias,
                  !from_bias);
  }

  template <class T = float>
  void Expect(const std::function<void()>& body, const Element& wanted, QuantMode_t mode = NoQuant,
              uint8_t relu = 0) {
    T* out = Rows<T>(kM, kN, [](int, int) { return 99; });
    device_.RunCube([&] {
      asc_init();
      body();
      asc_set_l0c_copy_params(1, 0, 0);
      asc_copy_l0c2gm_sync(out, At<float>(0), kN, kM, kN, kM, 0, mode, relu, false, true);
    });
    const auto values = test::TestDevice::Download(out, size_t{kM} * kN);
    for (int i = 0; i < kM * kN; ++i)
      ASSERT_EQ(static_cast<float>(values[i]), wanted(i / kN, i % kN)) << i;
  }

  test::TestDevice device_;
  half* left_ = LeftFractals();
  half* right_ = RightFractals();
};

TEST_F(CubeCApi, EveryWayToL0GivesTheProduct) {
  half* left_rows = Rows(kM, kK, Left);
  half* right_rows = Rows(kK, kN, Right);
  half* relay = Rows(kM, kK, [](int, int) { return 0; });
  half* l1 = At<half>(1024);
  const std::pair<const char*, std::function<void()>> ways[] = {
      {"blocks",
       [&] {
         asc_copy_gm2l1_sync(l1, left_, kM * kK * 2);
         asc_copy_l12l0a_sync(At<half>(0), l1, 0, 6, 1, 0);
         asc_copy_gm2l0b_sync(At<half>(0), right_, 0, 3, 1, 0);
       }},
      {"gaps",
       [&] {
         asc_copy_gm2l1_sync(static_cast<void*>(l1), static_cast<void*>(left_), 6, 16, 0, 16);
         asc_copy_l12gm_sync(relay, l1, 6, 16, 16, 0);
         asc_copy_gm2l0a_sync(At<half>(0), relay, 0, 6, 1, 0);
         asc_copy_gm2l1_sync(l1, right_, 0, 3, 1, 1);
         asc_copy_l12l0b_sync(At<half>(0), l1, 0, 3, 2, 0);
       }},
      {"rows, a window and a transposition", [&] {
         asc_copy_gm2l1_nd2nz_sync(l1, left_rows, 1, kM, kK, 0, kK, kM, 1, 0);
         asc_l13d_fmatrix_config map;
         map.l1_height = 1;
         map.l1_width = kM;
         asc_set_l13d_fmatrix(map);
         asc_set_l13d_rpt(ASC_DEFAULT_LOAD3D_V2_CONFIG);
         asc_set_l13d_padding(half(0));
         asc_copy_l12l0a_sync(At<half>(0), l1, kK, kM, 0, 0, 1, 1, 1, 1, 1, 1, false, false, false,
                              false, kK);
         asc_copy_gm2l1_nd2nz_sync(l1, right_rows, 1, kK, kN, 0, kN, kK, 1, 0);
         asc_copy_l12l0b_trans_sync(At<half>(0), l1, 0, 3, 1, 0, false, 0);
       }}};
  for (const auto& [name, load] : ways) {
    SCOPED_TRACE(name);
    Expect(
        [&] {
          load();
          Multiply();
        },
        [](int m, int n) { return Product(m, n); });
  }
}

TEST_F(CubeCApi, FillsOperandsAndAccumulates) {
  Expect(
      [&] {
        LoadBoth();
        Multiply();
        asc_fill_value_config config;
        config.repeat = 3;
        config.blk_num = 2;
        asc_fill_l0a_sync(At<half>(0), half(2), config);
        asc_mmad_sync(At<float>(0), At<half>(0), At<half>(0), kM, kK, kN, 0, 0, 0, false, false,
                      false, false);
      },
      [](int m, int n) { return Product(m, n) + Product(m, n, [](int, int) { return 2; }); });
}

TEST_F(CubeCApi, StartsFromABias) {
  float* bias = Rows<float>(1, kN, [](int, int n) { return 100 * n; });
  Expect(
      [&] {
        LoadBoth();
        asc_copy_gm2l1_sync(At<float>(0), bias, kN * 4);
        asc_copy_l12bt(0, At<float>(0), 0, 1, 1, 0, 0);
        asc_sync();
        Multiply(true);
      },
      [](int m, int n) { return Product(m, n) + 100.0F * n; });
}

TEST_F(CubeCApi, ConvertsOnTheWayOut) {
  const auto multiply = [&] {
    LoadBoth();
    Multiply();
    asc_set_l0c_copy_prequant(std::bit_cast<uint32_t>(2.0F) | uint64_t{1} << 46);
  };
  Expect<half>(multiply, [](int m, int n) { return std::max(Product(m, n), 0.0F); }, F322F16, 1);
  Expect<int8_t>(multiply, [](int m, int n) { return 2 * Product(m, n); }, QF322B8_PRE);
}

TEST_F(CubeCApi, ModesReachTheirRegisters) {
  device_.RunCube([] {
    asc_set_l0c2gm_config(3, 5, true);
    EXPECT_EQ(asc_get_l0c2gm_relu(), 3);
    EXPECT_EQ(asc_get_l0c2gm_prequant(), 5);
    EXPECT_EQ(asc_get_l0c2gm_unitflag(), 1);
    const int64_t before = asc_get_ctrl();
    asc_enable_hf32();
    asc_enable_hf32_trans(1);
    asc_set_mmad_direction_n();
    EXPECT_EQ((asc_get_ctrl() ^ before) >> 46, 0b100011);
    asc_set_fp32_mode();
    asc_enable_hf32_trans(0);
    asc_set_mmad_direction_m();
    EXPECT_EQ(asc_get_ctrl(), before);
  });
}

}  // namespace
}  // namespace aicsim
