#pragma once

#include "../inc/floats.h"

// It relies on automatic synchronisation.
__aicore__ inline void AddNumber(GM_ADDR to, GM_ADDR from, float number, uint32_t length) {
  AscendC::TPipe pipe;
  AscendC::TQue<AscendC::TPosition::VECIN, 1> in;
  AscendC::TQue<AscendC::TPosition::VECOUT, 1> out;
  pipe.InitBuffer(in, 1, length * sizeof(float));
  pipe.InitBuffer(out, 1, length * sizeof(float));
  auto x = in.AllocTensor<float>();
  AscendC::DataCopy(x, Floats(from), length);
  in.EnQue(x);
  x = in.DeQue<float>();
  auto y = out.AllocTensor<float>();
  AscendC::Adds(y, x, number, length);
  AscendC::Muls(y, y, static_cast<float>(SIGN * SCALE), length);
  in.FreeTensor(x);
  out.EnQue(y);
  y = out.DeQue<float>();
  AscendC::DataCopy(Floats(to), y, length);
  out.FreeTensor(y);
}
