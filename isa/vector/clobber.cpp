#include "isa/vector/clobber.h"

#include <cstring>

#include "isa/description.h"
#include "isa/memories.h"

namespace aicsim::isa::vector {

void Clobber::Describe(Description& description) const {
  description.name = kName;
  description.pipe = Pipe::kVector;
  description.RequireMemory(what, at, at.memory == Memory::kSpr ? Memory::kSpr : Memory::kUb);
  description.Write(what, at, {bytes});
}

void Clobber::Execute(const Memories& memories) const {
  // Large and finite in every element type, so that it shows in a result.
  constexpr int kPattern = 0x7b;
  std::memset(memories.At(at), kPattern, bytes);
}

}  // namespace aicsim::isa::vector
