// z = alpha * x + y. The blocks take tiles in turn.
#include "kernel_operator.h"

using namespace AscendC;

template <class T, bool kHasY>
__aicore__ inline void ScaledAdd(GM_ADDR x, GM_ADDR y, GM_ADDR z,
                                 const ScaledAddTilingData& tiling) {
  TPipe pipe;
  TQue<TPosition::VECIN, 2> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 4, tiling.tileLength * sizeof(T));
  pipe.InitBuffer(outputs, 2, tiling.tileLength * sizeof(T));

  for (uint64_t first = GetBlockIdx() * tiling.tileLength; first < tiling.length;
       first += GetBlockNum() * tiling.tileLength) {
    const uint32_t count = min(tiling.length - first, uint64_t{tiling.tileLength});
    const DataCopyExtParams bytes{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
    const auto tile_of = [&](GM_ADDR tensor) {
      GlobalTensor<T> tile;
      tile.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(tensor) + first);
      return tile;
    };
    const auto load = [&](GM_ADDR tensor) {
      const LocalTensor<T> tile = inputs.AllocTensor<T>();
      DataCopyPad(tile, tile_of(tensor), bytes, DataCopyPadExtParams<T>());
      inputs.EnQue(tile);
      return inputs.DeQue<T>();
    };

    LocalTensor<T> sum = outputs.AllocTensor<T>();
    LocalTensor<T> term = load(x);
    Muls(sum, term, static_cast<T>(tiling.alpha), count);
    inputs.FreeTensor(term);
    if constexpr (kHasY) {
      term = load(y);
      PipeBarrier<PIPE_V>();
      Add(sum, sum, term, count);
      inputs.FreeTensor(term);
    }
    outputs.EnQue(sum);
    sum = outputs.DeQue<T>();
    DataCopyPad(tile_of(z), sum, bytes);
    outputs.FreeTensor(sum);
  }
}

extern "C" __global__ __aicore__ void scaled_add(GM_ADDR x, GM_ADDR y, GM_ADDR z,
                                                 GM_ADDR /*workspace*/, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(1)) {
    ScaledAdd<DTYPE_X, false>(x, y, z, data);
  } else if (TILING_KEY_IS(2)) {
    ScaledAdd<DTYPE_X, true>(x, y, z, data);
  }
}
