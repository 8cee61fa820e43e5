#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

struct ShiftTiling {
  uint32_t length;
  struct {
    float number;
    bool is_even;
  } by;
};

ASCENDC_TPL_ARGS_DECL(Shift,
                      ASCENDC_TPL_UINT_DECL(TIMES, ASCENDC_TPL_2_BW, ASCENDC_TPL_UI_LIST, 1, 10));
ASCENDC_TPL_SEL(
#if ORIG_DTYPE_X == DT_FLOAT16
    ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(TIMES, ASCENDC_TPL_UI_LIST, 1))
#else
    ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_MIX_AIV_1_0),
                         ASCENDC_TPL_UINT_SEL(TIMES, ASCENDC_TPL_UI_LIST, 1, 10))
#endif
);
