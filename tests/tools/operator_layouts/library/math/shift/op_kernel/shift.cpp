#include "../fill_base/add_number.h"
#include "shift_tiling.h"

template <int kTimes>
__global__ __aicore__ void shift(GM_ADDR x, GM_ADDR y, GM_ADDR, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(ShiftTiling);
  GET_TILING_DATA(data, tiling);
  AddNumber(y, x, data.by.number * kTimes, data.length);
}
