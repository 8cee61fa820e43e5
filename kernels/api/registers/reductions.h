// The functions of AscendC::Reg that combine the elements of a register.
#pragma once

#include "kernels/api/registers/tensor.h"

namespace aicsim::registers {

template <AscendC::ReduceType kReduction, MaskMergeMode kMode, class D, class S>
void EmitReduction(const char* call, Opcode opcode, D& target, const S& source, Mask mask) {
  const Operation operation = {.opcode = opcode,
                               .type = kType<D>,
                               .source_type = kType<S>,
                               .mode = Code(kReduction),
                               .flags = FlagsOfZeroing<kMode>()};
  Emit(call, Masked(operation, mask), target, SourceOf(source));
}

}  // namespace aicsim::registers

namespace AscendC::Reg {

#define AICSIM_REDUCE(Name, opcode)                                                                \
  template <ReduceType type = ReduceType::SUM, class T = DefaultType, class U = DefaultType,       \
            MaskMergeMode mode = MaskMergeMode::ZEROING, face::TensorOf<T> S, face::TensorOf<U> V> \
  void Name(S& dstReg, V srcReg, MaskReg mask) {                                                   \
    face::EmitReduction<type, mode>(#Name, face::Opcode::opcode, dstReg, srcReg, mask);            \
  }
AICSIM_REDUCE(Reduce, kReduce)
AICSIM_REDUCE(ReduceDataBlock, kReduceBlocks)
#undef AICSIM_REDUCE

template <ReduceType type, class T, MaskMergeMode mode, face::TensorOf<T> U>
void ReduceDataBlock(U& dstReg, U srcReg, MaskReg mask) {
  ReduceDataBlock<type, T, T, mode>(dstReg, srcReg, mask);
}

template <PairReduce type = PairReduce::SUM, class T = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, face::TensorOf<T> U>
void PairReduceElem(U& dstReg, U srcReg, MaskReg mask) {
  face::EmitReduction<ReduceType::SUM, mode>("PairReduceElem", face::Opcode::kReducePairs, dstReg,
                                             srcReg, mask);
}

template <class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING,
          face::TensorOf<T> S, face::TensorOf<U> V>
void ReduceSum(S& dstReg, V srcReg, MaskReg mask) {
  face::EmitReduction<ReduceType::SUM, mode>("ReduceSum", face::Opcode::kReduce, dstReg, srcReg,
                                             mask);
}

#define AICSIM_NAMED_REDUCTION(Name, type, opcode)                                           \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING,              \
            face::TensorOf<T> U>                                                             \
  void Name(U& dstReg, U srcReg, MaskReg mask) {                                             \
    face::EmitReduction<ReduceType::type, mode>(#Name, face::Opcode::opcode, dstReg, srcReg, \
                                                mask);                                       \
  }
AICSIM_NAMED_REDUCTION(ReduceMax, MAX, kReduce)
AICSIM_NAMED_REDUCTION(ReduceMin, MIN, kReduce)
AICSIM_NAMED_REDUCTION(ReduceSumWithDataBlock, SUM, kReduceBlocks)
AICSIM_NAMED_REDUCTION(ReduceMaxWithDataBlock, MAX, kReduceBlocks)
AICSIM_NAMED_REDUCTION(ReduceMinWithDataBlock, MIN, kReduceBlocks)
AICSIM_NAMED_REDUCTION(PairReduceSum, SUM, kReducePairs)
#undef AICSIM_NAMED_REDUCTION

template <class T = DefaultType, class U = DefaultType, HistogramsBinType mode, HistogramsType type,
          face::TensorOf<T> S, face::TensorOf<U> V>
void Histograms(V& dstReg, S& srcReg, MaskReg mask) {
  const face::Operation operation = {face::Opcode::kHistogram, face::kType<V>, face::kType<S>,
                                     face::Code(type), face::Code(mode)};
  face::Emit("Histograms", face::Masked(operation, mask), dstReg, face::SourceOf(srcReg),
             face::SourceOf(dstReg));
}

}  // namespace AscendC::Reg
