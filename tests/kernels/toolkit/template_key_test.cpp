#define ASCENDC_TPL_KERNEL
#include <gtest/gtest.h>

#include <string>

#include "ascendc/host_api/tiling/template_argument.h"
#include "kernels/operator/host/messages.h"

namespace {

using aicsim::op::tpl::kSelection;

namespace keys {

// clang-format off
ASCENDC_TPL_ARGS_DECL(Example,
    ASCENDC_TPL_BOOL_DECL(SPLIT, 0, 1),
    ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_INT8, ASCENDC_TPL_INPUT(0)),
    ASCENDC_TPL_UINT_DECL(TILE, 4, ASCENDC_TPL_UI_MIX, 2, 0, 2, 10, 11, 64, 32),
    ASCENDC_TPL_UINT_DECL(MODE, 2, ASCENDC_TPL_UI_LIST, 7, 5),
);

ASCENDC_TPL_SEL(
    ASCENDC_TPL_ARGS_SEL(
        ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_MIX_AIC_1_2),
        ASCENDC_TPL_BOOL_SEL(SPLIT, 0),
        ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT),
        ASCENDC_TPL_UINT_SEL(TILE, ASCENDC_TPL_UI_RANGE, 1, 10, 11),
        ASCENDC_TPL_UINT_SEL(MODE, ASCENDC_TPL_UI_LIST, 7, 5)
        ASCENDC_TPL_TILING_STRUCT_SEL(never::Declared))
    ASCENDC_TPL_ARGS_SEL(
        ASCENDC_TPL_BOOL_SEL(SPLIT, 0, 1),
        ASCENDC_TPL_DATATYPE_SEL(T, C_DT_INT8),
        ASCENDC_TPL_UINT_SEL(TILE, ASCENDC_TPL_UI_LIST, 32, NEVER_DECLARED),
        ASCENDC_TPL_UINT_SEL(MODE, ASCENDC_TPL_UI_LIST, 5),
    ),
);
// clang-format on

}  // namespace keys

using keys::g_tilingDeclareParams;

constexpr uint64_t kFloatKey = 4 << 9;
constexpr uint64_t kInt8Key = 1 | C_DT_INT8 << 1 | 6 << 9 | 1 << 13;

template <bool kSplit, class T, int kTile, uint8_t kMode>
void Kernel(std::vector<int>* seen) {
  *seen = {kSplit, sizeof(T), kTile, kMode};
}

TEST(TemplateKey, PacksIndicesFromTheLowBitsUp) {
  EXPECT_EQ(GET_TPL_TILING_KEY(false, C_DT_FLOAT, 11, 7), kFloatKey);
  EXPECT_EQ(GET_TPL_TILING_KEY(true, C_DT_INT8, 32, 5, ), kInt8Key);
}

TEST(TemplateKey, NamesAnArgumentThatItCannotHold) {
  aicsim::op::TakeErrors();
  EXPECT_EQ(GET_TPL_TILING_KEY(0, C_DT_FLOAT, 3, 7), INVALID_TILING_KEY);
  EXPECT_EQ(GET_TPL_TILING_KEY(2, C_DT_FLOAT, 0, 7), INVALID_TILING_KEY);
  EXPECT_EQ(aicsim::op::TakeErrors(),
            (std::vector<std::string>{
                "GET_TPL_TILING_KEY: 3 is not a declared value of TILE",
                "GET_TPL_TILING_KEY: SPLIT = 2 needs more than the 1 declared bits"}));
}

TEST(TemplateKey, ChoosesTheKernelsInstance) {
  std::vector<int> seen;
  AICSIM_TPL_CALL(Kernel, kFloatKey, &seen);
  EXPECT_EQ(seen, (std::vector{0, 4, 11, 7}));
  AICSIM_TPL_CALL(Kernel, kInt8Key, &seen);
  EXPECT_EQ(seen, (std::vector{1, 1, 32, 5}));
}

TEST(TemplateKey, FindsTheSelectionOfAKey) {
  EXPECT_EQ(kSelection<kFloatKey>.kernel_type, ASCENDC_TPL_MIX_AIC_1_2);
  EXPECT_STREQ(kSelection<kFloatKey>.tiling_struct, "never::Declared");
  EXPECT_TRUE(kSelection<kInt8Key>.found);
  EXPECT_EQ(kSelection<kInt8Key>.kernel_type, -1);
  EXPECT_EQ(kSelection<kInt8Key>.tiling_struct, nullptr);
  EXPECT_FALSE(kSelection<kFloatKey + 1>.found);
}

}  // namespace
