#include "kernels/api/highlevel/steps.h"

#include <algorithm>
#include <array>

#include "isa/arithmetic.h"
#include "isa/float16.h"
#include "isa/registers.h"
#include "isa/vector/cast.h"
#include "isa/vector/compare_select.h"
#include "isa/vector/gather.h"
#include "isa/vector/reduce.h"
#include "kernels/api/ascendc/pipe.h"
#include "models/timing/scalar_operations.h"

namespace aicsim::ascendc::vector {
namespace {

using isa::kBlockBytes;
using isa::vector::Input;
using isa::vector::kMaxRepeats;
using isa::vector::kRepeatBlocks;
using isa::vector::LanesOf;
using isa::vector::Repeats;
using isa::vector::Stream;
using enum isa::ElementType;

// The scalar unit's share of one instruction: its addresses, and its mask.
constexpr uint64_t kOperationsPerInstruction = 4;

void Barrier() { core::Barrier(isa::Pipe::kVector); }

template <class Instruction>
void Issue(const Instruction& instruction) {
  core::SpendOperations(kOperationsPerInstruction);
  core::Issue(instruction);
}

// Instructions carry their own masks, so this only takes the time of setting one and restoring it.
void ChangeMask() {
  if (!Unit().shared_masks) return;
  const uint64_t* mask = core::Registers().vector.mask;
  for (int writes = 0; writes < 2; ++writes) core::WriteMask(mask[1], mask[0]);
}

void Finish(Manner manner) {
  if (manner.waits) Barrier();
}

// The views of one step, of which the first is the target, and how its instructions are made.
template <size_t kCount, class Make>
class Coverage {
 public:
  Coverage(const std::array<View, kCount>& views, Make make) : views_(views), make_(make) {
    for (const View& view : views) {
      lanes_ = std::min(lanes_, LanesOf(view.type));
      dense_ &= !view.spread && (rows() == 1 || view.pitch == Bytes(view.type, columns()));
      strides_fit_ &= view.pitch <= UINT8_MAX * kBlockBytes;
    }
  }

  void Run(Sweep sweep) {
    const bool strips_fit = strides_fit_ && lanes_ <= LanesOf(kF16);
    if (sweep == Sweep::kFewest) {
      if (dense_) return IssueAlong(Repeats::Counted(uint64_t{rows()} * columns()), 0, 0);
      if (CeilDiv(columns(), lanes_) < rows()) sweep = Sweep::kStrip;
    }
    ChangeMask();
    if (strips_fit && sweep == Sweep::kStrip) return ByStrips();
    if (sweep == Sweep::kBlockColumn) return ByBlockColumns();
    if (strips_fit && sweep == Sweep::kEightRows) return ByEightRows();
    for (uint32_t row = 0; row < rows(); ++row) IssueAlong(Repeats::Counted(columns()), row, 0);
  }

 private:
  uint32_t rows() const { return views_[0].rows; }
  uint32_t columns() const { return views_[0].columns; }
  uint32_t per_block() const { return lanes_ / kRepeatBlocks; }

  void ByStrips() {
    for (uint32_t row = 0; row < rows(); row += kMaxRepeats) {
      for (uint32_t column = 0; column < columns(); column += lanes_) {
        IssueAlong(Repeats::Leading(std::min(lanes_, columns() - column),
                                    std::min(kMaxRepeats, rows() - row)),
                   row, column);
      }
    }
  }

  void ByBlockColumns() {
    for (uint32_t column = 0; column < columns(); column += per_block()) {
      IssueAt(Repeats::Counted(uint64_t{rows()} * per_block()), 0, column,
              [](Stream& stream, const View& view) {
                stream.block_stride = view.pitch;
                stream.repeat_stride = kRepeatBlocks * view.pitch;
              });
    }
  }

  void ByEightRows() {
    for (uint32_t row = 0; row < rows(); row += kRepeatBlocks) {
      const uint32_t lanes = std::min(kRepeatBlocks, rows() - row) * per_block();
      IssueAt(Repeats::Leading(lanes, columns() / per_block()), row, 0,
              [](Stream& stream, const View& view) {
                stream.block_stride = view.pitch;
                stream.repeat_stride = view.spread ? 0 : kBlockBytes;
              });
    }
  }

  // With blocks that follow each other in a row.
  void IssueAlong(const Repeats& repeats, uint32_t row, uint32_t column) {
    IssueAt(repeats, row, column, [&](Stream& stream, const View& view) {
      if (view.spread) stream.block_stride = stream.repeat_stride = 0;
      if (!repeats.counter_mode) stream.repeat_stride = view.pitch;
    });
  }

  template <class SetStrides>
  void IssueAt(const Repeats& repeats, uint32_t row, uint32_t column, SetStrides set_strides) {
    std::array<Stream, kCount> streams;
    for (size_t i = 0; i < kCount; ++i) {
      const View part = views_[i].Rows(row, 1).Columns(column, 1);
      streams[i] = Stream::Packed(part.at, Bits(part.type), lanes_);
      set_strides(streams[i], part);
    }
    // All rows of such a target are the same bytes.
    if (views_[0].pitch == 0 && (row != 0 || column != 0)) Barrier();
    Issue(make_(repeats, streams));
  }

  const std::array<View, kCount>& views_;
  Make make_;
  uint32_t lanes_ = UINT32_MAX;
  bool dense_ = true;
  bool strides_fit_ = true;
};

template <size_t kCount, class Make>
void Cover(const std::array<View, kCount>& views, Manner manner, Make make) {
  if (views[0].rows == 0 || views[0].columns == 0) return;
  Coverage(views, make).Run(manner.sweep);
  Finish(manner);
}

void Compact(const isa::Operand& dst, const View& src, uint8_t fixed_pattern,
             const Stream& pattern) {
  Issue(isa::vector::GatherMask{src.type, fixed_pattern, src.columns, src.rows, dst,
                                Stream::Strided(src.at, Bits(src.type), 1, src.pitch / kBlockBytes),
                                pattern});
  // The basic API's call waits for the count of what was kept.
  OrderPipes(AscendC::HardEvent::V_S);
  uint64_t kept = 0;
  core::Load(isa::vector::kKeptCount, &kept, sizeof(kept), core::Route::kCarried);
  Barrier();
}

// High-level functions keep subnormals on every architecture.
isa::vector::Elementwise Elementwise(Function function, ElementType type, const Repeats& repeats,
                                     const Stream& dst, const Input& a, const Input& b = {}) {
  return {function, type, type, SampleSaturation(), true, repeats, dst, a, b};
}

void CastStep(const View& dst, const View& src, Rounding rounding, Manner manner = {}) {
  Cover(std::array{dst, src}, manner, [&](const Repeats& repeats, const auto& streams) {
    return isa::vector::Cast{dst.type, src.type,   rounding,  SampleSaturation(),
                             repeats,  streams[0], streams[1]};
  });
}

}  // namespace

isa::vector::TypeSet WithRegisters(isa::vector::TypeSet everywhere, isa::vector::TypeSet more) {
  return Unit().memory_based() ? everywhere : everywhere | more;
}

void AwaitSteps() { Barrier(); }

void SpendCutting(uint64_t divisions) {
  constexpr uint64_t kOperationsPerDivision = 6;
  core::Spend({.ordinary = divisions * kOperationsPerDivision, .divides = divisions});
}

View View::Of(Tensor tensor) {
  return Of(tensor, 1, static_cast<uint32_t>(uint64_t{At(tensor).extent} * 8 / Bits(tensor.type)));
}

uint64_t BitsOf(ElementType type, float value) {
  if (type == kF16) return isa::FloatToF16(value);
  if (type == kBf16) return isa::FloatToBf16(value);
  if (type == kF32) return std::bit_cast<uint32_t>(value);
  return static_cast<uint64_t>(static_cast<int64_t>(value)) & (UINT64_MAX >> (64 - Bits(type)));
}

Stream StreamOf(const View& row) {
  return Stream::Packed(row.at, Bits(row.type), LanesOf(row.type));
}

void Step(Function function, const View& dst, const View& a, Manner manner) {
  Cover(std::array{dst, a}, manner, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(function, dst.type, repeats, streams[0], Input::Of(streams[1]));
  });
}

void Step(Function function, const View& dst, const View& a, const View& b, Manner manner) {
  Cover(std::array{dst, a, b}, manner, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(function, dst.type, repeats, streams[0], Input::Of(streams[1]),
                       Input::Of(streams[2]));
  });
}

void Step(Function function, const View& dst, const View& a, float scalar) {
  Cover(std::array{dst, a}, {}, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(function, dst.type, repeats, streams[0], Input::Of(streams[1]),
                       Input::Scalar(BitsOf(dst.type, scalar)));
  });
}

void StepByScalars(Function function, const View& dst, const View* a, const View& values) {
  OrderPipes(AscendC::HardEvent::V_S);
  for (uint32_t row = 0; row < dst.rows; ++row) {
    // The load takes the time. The instruction names the element, so that undefined data is
    // followed.
    const Input value = Input::Element(values.Columns(row, 1).at);
    uint64_t fetched = 0;
    core::Load(value.stream.at, &fetched, Bytes(values.type), core::Route::kCarried);
    OrderPipes(AscendC::HardEvent::S_V);
    Issue(Elementwise(function, dst.type, Repeats::Counted(dst.columns), StreamOf(dst.Rows(row, 1)),
                      a != nullptr ? Input::Of(StreamOf(a->Rows(row, 1))) : value,
                      a != nullptr ? value : Input{}));
  }
  Barrier();
}

void FillStep(const View& dst, uint64_t bits, Manner manner) {
  Cover(std::array{dst}, manner, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(Function::kDuplicate, dst.type, repeats, streams[0], Input::Scalar(bits));
  });
}

void FillStep(const View& dst, const View& element) {
  Cover(std::array{dst}, {}, [&](const Repeats& repeats, const auto& streams) {
    return Elementwise(Function::kDuplicate, dst.type, repeats, streams[0],
                       Input::Element(element.at));
  });
}

void ConvertStep(const View& dst, const View& src, Rounding rounding, Manner manner) {
  if (dst.type != src.type) {
    const bool exact = Bits(dst.type) > Bits(src.type);
    CastStep(dst, src, exact ? Rounding::kNone : rounding, manner);
  } else if (dst.at.address != src.at.address || (dst.pitch != src.pitch && dst.rows > 1)) {
    Step(Function::kCopy, dst, src, manner);
  }
}

void AccumulateStep(Function function, const View& dst, const View& src, Manner manner) {
  Step(function, dst.Repeated(src.rows), src, dst.Repeated(src.rows), manner);
}

void CompactStep(const isa::Operand& dst, const View& src, Keep keep) {
  Compact(dst, src, static_cast<uint8_t>(keep), {});
}

void CompactStep(const isa::Operand& dst, const View& src, const isa::Operand& bits_of_a_row) {
  Compact(dst, src, 0, Stream::Strided(bits_of_a_row, 1, 1, 0));
}

void RoundStep(const View& dst, const View& src, Rounding rounding) {
  CastStep(dst, src, rounding);
}

void IndexStep(const View& dst, int32_t first) {
  Issue(isa::vector::CreateIndex{dst.type,
                                 {},
                                 BitsOf(dst.type, static_cast<float>(first)),
                                 Repeats::Counted(dst.columns),
                                 StreamOf(dst)});
  Barrier();
}

void GatherStep(const View& dst, const isa::Operand& table, const View& byte_offsets) {
  Issue(isa::vector::Gather{isa::vector::Gather::Form::kElements, dst.type,
                            Repeats::Counted(dst.columns), StreamOf(dst), table, byte_offsets.at});
  Barrier();
}

void CompareStep(const isa::Operand& bits, isa::vector::Comparison comparison, const View& a,
                 float scalar) {
  CompareStep(bits, comparison, a, Input::Scalar(BitsOf(a.type, scalar)));
}

void CompareStep(const isa::Operand& bits, isa::vector::Comparison comparison, const View& a,
                 const Input& b) {
  Issue(isa::vector::Compare{a.type, comparison, Repeats::Counted(a.columns), bits,
                             Input::Of(StreamOf(a)), b});
  Barrier();
}

void SelectStep(const View& dst, const isa::Operand& bits, const View& a, const Input& otherwise) {
  // Select only moves bits, but 2201 offers it for floats alone.
  Issue(isa::vector::Select{Bits(dst.type) == 16   ? kF16
                            : Bits(dst.type) == 32 ? kF32
                                                   : dst.type,
                            isa::vector::Select::Bits::kConsecutive, Repeats::Counted(dst.columns),
                            bits, StreamOf(dst), Input::Of(StreamOf(a)), otherwise});
  Barrier();
}

View SpreadStep(const isa::Operand& dst, const View& values, uint32_t blocks) {
  // An even number of repeats keeps 16-bit sources aligned.
  constexpr uint32_t kBatch = (kMaxRepeats - 1) * kRepeatBlocks;
  const uint32_t pitch = blocks * kBlockBytes;
  ChangeMask();
  for (uint32_t first = 0; first < values.columns; first += kBatch) {
    const uint32_t repeats = CeilDiv(std::min(kBatch, values.columns - first), kRepeatBlocks);
    for (uint32_t offset = 0; offset < pitch; offset += kBlockBytes) {
      Issue(isa::vector::Brcb{values.type, repeats,
                              Stream::Strided(dst + (uint64_t{first} * pitch + offset),
                                              Bits(values.type), blocks, blocks * kRepeatBlocks),
                              values.Columns(first, 1).at});
    }
  }
  Barrier();
  return {dst, values.type, values.columns, pitch * 8 / Bits(values.type), pitch, true};
}

void ReduceStep(Reduction reduction, const isa::Operand& dst, const View& src, uint32_t stride,
                Manner manner) {
  ChangeMask();
  for (uint32_t row = 0; row < src.rows; row += kMaxRepeats) {
    Issue(isa::vector::Reduce{
        .name = "ReduceRepeat",
        .type = src.type,
        .reduction = reduction,
        .repeats = Repeats::Leading(src.columns, std::min(kMaxRepeats, src.rows - row)),
        .dst = dst + Bytes(src.type, uint64_t{row} * stride),
        .dst_repeat_stride = stride,
        .src = Stream::Strided(src.Rows(row, 1).at, Bits(src.type), 1, src.pitch / kBlockBytes)});
  }
  Finish(manner);
}

View CondenseStep(Reduction reduction, isa::vector::Group group, const isa::Operand& dst,
                  const View& src, Manner manner) {
  const uint32_t lanes = LanesOf(src.type);
  const uint32_t count = src.rows * src.columns;
  Stream from = StreamOf(src);
  if (manner.waits) ChangeMask();
  if (src.rows > 1 && src.columns == lanes) from.repeat_stride = src.pitch;
  constexpr const char* kNames[] = {"ReducePairElem", "ReduceDataBlock", "ReduceRepeat"};
  Issue(isa::vector::Reduce{.name = kNames[isa::Index(group)],
                            .type = src.type,
                            .reduction = reduction,
                            .group = group,
                            .repeats = Repeats::Counted(count),
                            .dst = dst,
                            .src = from});
  Finish(manner);
  const uint32_t members[] = {2, lanes / kRepeatBlocks, lanes};
  return View::Dense(dst, src.type, 1, CeilDiv(count, members[isa::Index(group)]));
}

}  // namespace aicsim::ascendc::vector
