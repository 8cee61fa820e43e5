#include "kernels/api/ascendc/list_tensor.h"

#include "kernels/api/ascendc/fault.h"

namespace AscendC {

using aicsim::ascendc::Stop;
using aicsim::isa::FaultKind;

void ListTensorDesc::Init(void* data, uint32_t length, uint32_t /*shapeSize*/) {
  list_ = {.address = reinterpret_cast<uintptr_t>(data), .extent = length};
  first_pointer_ = Word(0) / sizeof(uint64_t);
  const uint64_t header = Word(1);
  rank_ = static_cast<uint32_t>(header);
  count_ = header >> 32 != 0 ? header >> 32 : (Word(first_pointer_ - EntryWords()) >> 32) + 1;
}

uint64_t ListTensorDesc::Word(uint64_t index) const {
  uint64_t word = 0;
  aicsim::core::Load(list_ + index * sizeof(word), &word, sizeof(word),
                     aicsim::core::Route::kPointer);
  return word;
}

uintptr_t ListTensorDesc::PointerAt(uint32_t index) const {
  if (index >= count_) {
    Stop(FaultKind::kOutOfBounds, "", "ListTensorDesc: tensor {} of a list of {}", index, count_);
  }
  return Word(first_pointer_ + index);
}

void ListTensorDesc::ReadShape(uint32_t index, uint64_t* shape) const {
  if (shape == nullptr && rank_ != 0) {
    Stop(FaultKind::kParameter, "call SetShapeAddr first",
         "GetDesc: there is no place for the shape");
  }
  for (uint32_t axis = 0; axis < rank_; ++axis) shape[axis] = Word(2 + index * EntryWords() + axis);
}

}  // namespace AscendC
