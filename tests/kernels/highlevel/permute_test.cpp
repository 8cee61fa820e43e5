// Transpose with a tiling, and TransData, against the layouts that the manual gives.
#include "tests/kernels/highlevel/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum TransposeType;

// Where an element lies among matrices that are padded to whole fractals.
struct Matrices {
  bool nz;
  size_t rows;
  size_t columns;

  size_t At(size_t matrix, size_t row, size_t column) const {
    const size_t height = RoundUp(rows, 16);
    const size_t width = RoundUp(columns, 16);
    return matrix * height * width +
           (nz ? (column / 16 * height + row) * 16 + column % 16 : row * width + column);
  }
};

template <class Visit>
void ForEachIndex(const std::array<size_t, 4>& shape, Visit visit) {
  for (size_t i = 0; i < shape[0] * shape[1] * shape[2] * shape[3]; ++i) {
    visit(i / shape[3] / shape[2] / shape[1], i / shape[3] / shape[2] % shape[1],
          i / shape[3] % shape[2], i % shape[3]);
  }
}

TEST_P(HighLevel, TransposeWithATiling) {
  const auto check = [&]<class T>(T) {
    const TensorAt<T> dst(0), src(2);
    for (const uint32_t area : {2, 3}) ub.Fill(TensorAt<T>(area), -999, 999);
    const auto run = [&](TransposeType type, const ge::Shape& shape) {
      GetTransposeMaxMinTmpSize(shape, sizeof(T), static_cast<uint32_t>(type), most, least);
      ConfusionTransposeTiling tiling;
      GetConfusionTransposeTilingInfo(shape, Space().GetSize(), sizeof(T),
                                      static_cast<uint32_t>(type), tiling);
      ub.Run([&] { ConfusionTranspose<T>(dst, src, Space(), type, tiling); });
    };
    size_t wrong = 0;
    const auto compare = [&](size_t to, size_t from) {
      wrong += ub.Get(dst, to) != ub.Get(src, from);
    };

    run(TRANSPOSE_ND2ND_ONLY, ge::Shape({32, 48}));
    for (size_t i = 0; i < size_t{32} * 48; ++i) compare(i % 48 * 32 + i / 48, i);
    EXPECT_EQ(wrong, 0U);

    for (const bool nz : {false, true}) {
      run(nz ? TRANSPOSE_NZ2NZ_0213 : TRANSPOSE_NZ2ND_0213, ge::Shape({1, 16, 16, 16}));
      ForEachIndex({1, 16, 16, 16}, [&](size_t b, size_t i, size_t j, size_t k) {
        compare(Matrices{nz, 16, 16}.At(b * 16 + j, i, k),
                Matrices{true, 16, 16}.At(b * 16 + i, j, k));
      });
      EXPECT_EQ(wrong, 0U) << nz;
      for (const size_t head : {32, 20}) {
        const ge::Shape shape({1 + (head == 20), 2, 20, static_cast<int64_t>(head)});
        const std::array<size_t, 4> axes = {1U + (head == 20), 2, 20, head};
        run(nz ? TRANSPOSE_NZ2NZ_012_WITH_N : TRANSPOSE_NZ2ND_012_WITH_N, shape);
        ForEachIndex(axes, [&](size_t b, size_t n, size_t s, size_t h) {
          compare(Matrices{nz, 20, head}.At(b * 2 + n, s, h),
                  Matrices{true, 20, 2 * head}.At(b, s, n * head + h));
        });
        run(nz ? TRANSPOSE_NZ2NZ_012_WITHOUT_N : TRANSPOSE_NZ2ND_012_WITHOUT_N, shape);
        ForEachIndex(axes, [&](size_t b, size_t n, size_t s, size_t h) {
          compare(Matrices{nz, 20, 2 * head}.At(b, s, n * head + h),
                  Matrices{true, 20, head}.At(b * 2 + n, s, h));
        });
        EXPECT_EQ(wrong, 0U) << nz << " " << head;
      }
    }
  };
  check(half{});
  check(float{});
}

template <DataFormat kFrom, DataFormat kTo>
constexpr TransDataConfig kChange = {kFrom, kTo};

TEST_P(HighLevel, TransDataThereAndBack) {
  const auto check = [&]<DataFormat kOther>() {
    constexpr size_t kN = 2, kC = 18, kD = 2, kArea = 3;
    const TensorAt<int16_t> plain(0), packed(1), back(2);
    for (const Area area : {Area(plain), Area(packed)}) ub.Fill(area, 1, 999);
    const auto layout = MakeLayout(MakeShape(kN, kC, kD, 1, kArea), MakeStride());
    const TransDataParams<decltype(layout), decltype(layout)> params = {layout, layout};
    // The fractal format's space is larger than one of the bench's areas.
    const LocalTensor<uint8_t> space(TPosition::VECCALC, 3 * kAreaBytes, 4 * kAreaBytes);
    ub.Run([&] {
      TransData<kChange<DataFormat::NCDHW, kOther>, int16_t>(packed, plain, space, params);
      TransData<kChange<kOther, DataFormat::NCDHW>, int16_t>(back, packed, space, params);
    });
    constexpr bool kIsFractal = kOther == DataFormat::FRACTAL_Z_3D;
    ForEachIndex(
        {kIsFractal ? 16 : kN, 32, kD, kArea}, [&](size_t n, size_t c, size_t d, size_t i) {
          const size_t pixel = (d * 2 + c / 16) * kArea + i;
          const size_t row = kIsFractal ? pixel * 16 + n : n * kD * 2 * kArea + pixel;
          const size_t place = ((n * kC + c) * kD + d) * 16 + i;
          const bool is_padding = n >= kN || c >= kC;
          ASSERT_EQ(ub.Get(packed, row * 16 + c % 16), is_padding ? 0 : ub.Get(plain, place));
          ASSERT_TRUE(is_padding || ub.Get(back, place) == ub.Get(plain, place));
        });
  };
  check.operator()<DataFormat::NDC1HWC0>();
  check.operator()<DataFormat::FRACTAL_Z_3D>();

  const ge::Shape shape({2, 18, 2, 1, 3});
  EXPECT_FALSE(GetTransDataMaxMinTmpSize(platform, shape, shape, ge::DT_INT16,
                                         {DataFormat::ND, DataFormat::NZ}, most, least));
  EXPECT_TRUE(GetTransDataMaxMinTmpSize(platform, shape, shape, ge::DT_INT16,
                                        {DataFormat::NCDHW, DataFormat::NDC1HWC0}, most, least));
  EXPECT_EQ(least, 33U * 2 * 16 * 2);  // 32 padded channels and one more.
}

}  // namespace
}  // namespace aicsim::test
