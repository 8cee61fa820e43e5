#include "isa/cube/load_scales.h"

#include <cstring>

#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/transfer/path.h"

namespace aicsim::isa {
namespace {

constexpr uint64_t kFractal = kScaleFractalBytes;

Operand FirstOf(const LoadScales& load) {
  return load.src + (uint64_t{load.x_start} * load.src_stride + load.y_start) * kFractal;
}

}  // namespace

void LoadScales::Describe(Description& description) const {
  description.name = name;
  RequireCapability(description, description.has().cube.narrow_floats, "MX scales");
  description.RequireMemory("srcMx", src, Memory::kL1);
  DescribePath(description, dst, src, IsScaleBuffer(dst.memory));
  if (x_step == 0 || y_step == 0) return;
  const Bursts to = {y_step * kFractal, x_step, dst_stride * kFractal};
  description.Read("srcMx", FirstOf(*this), {to.length, x_step, src_stride * kFractal});
  description.Write("the scales of dst", dst, to);
  description.work =
      TransferWork{src.memory, dst.memory, TransferForm::kPlain, to.bytes(), to.bytes()};
}

void LoadScales::Execute(const Memories& memories) const {
  for (uint64_t x = 0; x < x_step; ++x) {
    std::memcpy(memories.At(dst) + x * dst_stride * kFractal,
                memories.At(FirstOf(*this)) + x * src_stride * kFractal, y_step * kFractal);
  }
}

void LoadScales::Follow(const Shadow& shadow) const { Execute(shadow.bits); }

}  // namespace aicsim::isa
