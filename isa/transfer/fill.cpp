#include "isa/transfer/fill.h"

#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/transfer/path.h"
#include "isa/transfer/store.h"

namespace aicsim::isa {
namespace {

Bursts BurstsOf(const Fill& fill) {
  const uint64_t block = StartAlignment(fill.dst.memory);
  return {fill.blocks * block, fill.repeats, (fill.blocks + fill.gap) * block};
}

}  // namespace

void Fill::Describe(Description& description) const {
  description.name = name;
  if (dst.memory == Memory::kL0a || dst.memory == Memory::kL0b) {
    RequireCapability(description, description.has().cube.l0_fill, "filling L0A or L0B");
    description.pipe = Pipe::kMte1;
  } else {
    description.RequireMemory("dst", dst, Memory::kL1);
    description.pipe = Pipe::kMte2;
  }
  if (Bits(type) != 16 && Bits(type) != 32)
    description.Fail(FaultKind::kUnsupported, "dst must have a 16-bit or 32-bit type");
  description.RequireAligned("dst", dst, StartAlignment(dst.memory));
  description.RequireRange("repeatTimes", repeats, 0, INT16_MAX);
  description.RequireRange("blockNum", blocks, 0, INT16_MAX);
  description.RequireRange("dstGap", gap, 0, INT16_MAX);
  const Bursts bursts = BurstsOf(*this);
  if (bursts.bytes() == 0) return;
  description.Write("dst", dst, bursts);
  description.work =
      TransferWork{dst.memory, dst.memory, TransferForm::kFill, bursts.bytes(), bursts.bytes()};
}

void Fill::Execute(const Memories& memories) const {
  ForEachBurst(0, BurstsOf(*this), [&](uint64_t offset, uint64_t length) {
    FillElements(memories.At(dst) + offset, length, value, Bytes(type));
  });
}

void Fill::Follow(const Shadow& shadow) const { shadow.SetResults(false); }

}  // namespace aicsim::isa
