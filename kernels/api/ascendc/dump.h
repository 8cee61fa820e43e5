// Prints the elements of a tensor in any memory, once every pipe has drained.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/scalar_memory.h"
#include "kernels/api/ascendc/tensor.h"

namespace aicsim::ascendc {

// With a shape, the elements are printed as nested rows.
void Dump(const isa::Operand& at, isa::ElementType type, uint32_t label, uint32_t count,
          const AscendC::ShapeInfo& shape = {});

// For a pointer whose type would name its memory to the vendor's compiler.
isa::Memory MemoryToDump(const void* pointer, isa::ElementType type);

template <class T>
void DumpAt(isa::Memory memory, const T* pointer, uint32_t label, uint32_t count) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  Dump({.address = memory == isa::Memory::kGm ? address : address & UINT32_MAX, .memory = memory},
       kElementType<T>, label, count);
}

}  // namespace aicsim::ascendc

namespace AscendC {

template <class T, template <class> class Tensor>
void DumpTensor(const Tensor<T>& tensor, uint32_t desc, uint32_t dumpSize,
                const ShapeInfo& shapeInfo = {}) {
  aicsim::ascendc::Dump(aicsim::ascendc::OperandOf(tensor), aicsim::ascendc::kElementType<T>, desc,
                        dumpSize, shapeInfo);
}

template <class T, template <class> class Tensor>
void DumpAccChkPoint(const Tensor<T>& tensor, uint32_t index, uint32_t countOff,
                     uint32_t dumpSize) {
  DumpTensor(tensor[countOff], index, dumpSize);
}

void PrintTimeStamp(uint32_t descId);

}  // namespace AscendC

inline void asc_time_stamp(uint32_t desc_id) { AscendC::PrintTimeStamp(desc_id); }

// These mark a stretch for the vendor's profiler. Here the whole kernel is always recorded.
inline void asc_prof_start() {}
inline void asc_prof_stop() {}
#ifdef AICSIM_HAS_REGISTERS
template <pipe_t pipe = PIPE_S>
void asc_mark_stamp(uint16_t /*index*/) {}
template <pipe_t pipe, uint16_t index>
void asc_mark_stamp() {}
namespace AscendC {
template <pipe_t pipe>
void MarkStamp(uint16_t /*index*/) {}
template <pipe_t pipe, uint16_t index>
void MarkStamp() {}
}  // namespace AscendC
#endif
#define TRACE_START(...) static_cast<void>(0)
#define TRACE_STOP(...) static_cast<void>(0)

template <class T>
void asc_dump(const T* input, uint32_t desc, uint32_t dump_size) {
  using namespace aicsim::ascendc;
  DumpAt(MemoryToDump(input, kElementType<T>), input, desc, dump_size);
}
template <class T>
void asc_dump_gm(const T* input, uint32_t desc, uint32_t dump_size) {
  aicsim::ascendc::DumpAt(aicsim::isa::Memory::kGm, input, desc, dump_size);
}
template <class T>
void asc_dump_ubuf(const T* input, uint32_t desc, uint32_t dump_size) {
  aicsim::ascendc::DumpAt(aicsim::isa::Memory::kUb, input, desc, dump_size);
}
template <class T>
void asc_dump_l1buf(const T* input, uint32_t desc, uint32_t dump_size) {
  aicsim::ascendc::DumpAt(aicsim::isa::Memory::kL1, input, desc, dump_size);
}
template <class T>
void asc_dump_cbuf(const T* input, uint32_t desc, uint32_t dump_size) {
  aicsim::ascendc::DumpAt(aicsim::isa::Memory::kL0c, input, desc, dump_size);
}
