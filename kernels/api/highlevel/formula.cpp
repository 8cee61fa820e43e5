#include "kernels/api/highlevel/formula.h"

#include <algorithm>

#include "isa/arithmetic.h"

namespace aicsim::ascendc::vector {

using enum isa::ElementType;
using isa::vector::Input;

namespace {

// Stands for a bit. It is narrower than what a Where gives, which so never overwrites its
// condition.
constexpr ElementType kBit = kI4;

Condition Joined(Function function, Value& a, Value& b) {
  const auto words = [](const View& bits) {
    return View::Dense(bits.at, kU16, 1, CeilDiv(bits.columns, Bits(kU16)));
  };
  return {a.chunk().Make(kBit, {&a, &b}, [&](const View& result) {
    Step(function, words(result), words(a.view()), words(b.view()));
  })};
}

}  // namespace

Value& Value::operator=(Value&& other) noexcept {
  Release();
  view_ = other.view_;
  slot_ = std::exchange(other.slot_, -1);
  return *this;
}

void Value::Release() {
  if (slot_ >= 0) chunk_->busy_slots_ &= ~(1U << std::exchange(slot_, -1));
}

uint32_t Chunk::SlotsOf(const Formula& formula) {
  Chunk chunk;
  formula(chunk);
  return chunk.slots_;
}

uint64_t Chunk::LengthFor(const Call& call, uint32_t element_bytes, uint32_t fixed_bytes) {
  constexpr uint64_t kGrain = 32;
  if (element_bytes == 0 || call.scratch_bytes() <= fixed_bytes) return 0;
  return std::max((call.scratch_bytes() - fixed_bytes) / element_bytes / kGrain * kGrain, kGrain);
}

void Chunk::ForEach(Call& call, uint32_t rows, uint32_t columns, const Formula& formula,
                    uint64_t longest) {
  if (rows == 0 || columns == 0) return;
  Chunk chunk;
  formula(chunk);
  // Chunks start at whole blocks of every tensor, and are whole repeats if there is room.
  const uint32_t grain = isa::kBlockBytes * 8 / chunk.least_bits_;
  const uint32_t bytes_per_element = std::max(chunk.slots_, 1U) * chunk.widest_bytes_;
  chunk.space_ = call.Space(uint64_t{chunk.slots_} * grain * chunk.widest_bytes_);
  if (longest != 0) {
    SpendCutting(2);
    chunk.space_.extent = call.room_bytes();
  }
  const uint32_t room = chunk.slots_ == 0 ? UINT32_MAX : chunk.space_.extent / bytes_per_element;
  const uint32_t unit = room >= isa::vector::LanesOf(kF32) ? isa::vector::LanesOf(kF32) : grain;
  uint32_t length = room >= RoundUp(columns, grain) ? RoundUp(columns, grain) : room / unit * unit;
  if (longest != 0) length = std::min<uint64_t>(length, RoundUp(longest, grain));
  chunk.slot_bytes_ = length * chunk.widest_bytes_;
  chunk.issues_ = true;
  for (chunk.row_ = 0; chunk.row_ < rows; ++chunk.row_) {
    for (chunk.first_ = 0; chunk.first_ < columns; chunk.first_ += length) {
      chunk.count_ = std::min(length, columns - chunk.first_);
      chunk.steps_ = 0;
      formula(chunk);
    }
  }
}

Value Chunk::Make(ElementType type, std::initializer_list<Value*> sources,
                  const std::function<void(const View&)>& step) {
  const auto* reused = std::ranges::find_if(sources, [&](const Value* source) {
    return source->slot_ >= 0 && Bits(source->view_.type) >= Bits(type);
  });
  const int slot =
      reused != sources.end() ? std::exchange((*reused)->slot_, -1) : std::countr_one(busy_slots_);
  busy_slots_ |= 1U << slot;
  widest_bytes_ = std::max(widest_bytes_, Bits(type) / 8);
  slots_ = std::max<uint32_t>(slots_, slot + 1);
  View result = View::Dense(space_ + static_cast<uint64_t>(slot) * slot_bytes_, type, 1, count_);
  last_slot_ = sources.size() != 0 ? slot : -1;
  if (steps_++ == final_step_) {
    const View target = Load(final_target_).view_;
    const auto is_safe = [&](const Value* source) {
      const View& read = source->view_;
      return !Overlap(read, target) || (read.at.address == target.at.address && read.type == type);
    };
    if (std::ranges::all_of(sources, is_safe)) result = target;
  }
  if (issues_) step(result);
  for (Value* source : sources) source->Release();
  return {*this, result, slot};
}

Value Chunk::Load(const View& view) {
  least_bits_ = std::min(least_bits_, Bits(view.type));
  return {*this, view.Rows(row_, 1).Columns(first_, count_), -1};
}

Value Chunk::LoadFloats(const View& view) { return Converted(kF32, Load(view)); }

void Chunk::Store(const View& view, Value value) {
  const Value target = Load(view);
  if (Bits(view.type) < 16 && value.view_.type != view.type)
    value = Converted(kF16, std::move(value));
  if (issues_ && IsNarrowFloat(view.type))
    return ConvertStep(target.view_.As(kU8), value.view_.As(kU8));
  if (issues_) return ConvertStep(target.view_, value.view_);
  if (value.view_.type != view.type || value.slot_ < 0 || value.slot_ != last_slot_) return;
  final_step_ = steps_ - 1;
  final_target_ = view;
}

Value Chunk::Constant(ElementType type, uint64_t bits, Manner manner) {
  return Make(type, {}, [&](const View& result) { FillStep(result, bits, manner); });
}

Value Chunk::Element(const View& view) {
  return Make(view.type, {}, [&](const View& result) { FillStep(result, view); });
}

Value Chunk::Columns(ElementType type) {
  return Make(type, {},
              [&](const View& result) { IndexStep(result, static_cast<int32_t>(first_)); });
}

Value Chunk::Gather(const View& table, Value numbers) {
  Value offsets = Converted(kI32, std::move(numbers) * static_cast<float>(Bytes(table.type)));
  return Make(table.type, {},
              [&](const View& result) { GatherStep(result, table.at, offsets.view_); });
}

Value Apply(Function function, Value a) {
  return a.chunk().Make(a.view().type, {&a},
                        [&](const View& result) { Step(function, result, a.view()); });
}

Value Apply(Function function, Value a, Value b) {
  return a.chunk().Make(a.view().type, {&a, &b},
                        [&](const View& result) { Step(function, result, a.view(), b.view()); });
}

Value Apply(Function function, Value a, float b) {
  return a.chunk().Make(a.view().type, {&a},
                        [&](const View& result) { Step(function, result, a.view(), b); });
}

Value Cast(ElementType type, Value a, Rounding rounding) {
  if (a.view().type == type) return a;
  return a.chunk().Make(type, {&a},
                        [&](const View& result) { ConvertStep(result, a.view(), rounding); });
}

Value Converted(ElementType type, Value a, Rounding rounding) {
  if (a.view().type == type) return a;
  if (Bits(a.view().type) < 16 && type != kF16) a = Converted(kF16, std::move(a));
  return Cast(type, std::move(a), rounding);
}

Value Rounded(Rounding rounding, Value a) {
  return a.chunk().Make(kF32, {&a},
                        [&](const View& result) { RoundStep(result, a.view(), rounding); });
}

Value operator/(float a, Value b) {
  Value dividend = b.chunk().Constant(b.view().type, BitsOf(b.view().type, a));
  return std::move(dividend) / std::move(b);
}

Condition Test(isa::vector::Comparison comparison, const Value& a, float b) {
  return {a.chunk().Make(kBit, {},
                         [&](const View& bits) { CompareStep(bits.at, comparison, a.view(), b); })};
}

Condition Test(isa::vector::Comparison comparison, const Value& a, const Value& b) {
  return {a.chunk().Make(kBit, {}, [&](const View& bits) {
    CompareStep(bits.at, comparison, a.view(), Input::Of(StreamOf(b.view())));
  })};
}

Condition operator&(Condition a, Condition b) { return Joined(Function::kAnd, a.bits, b.bits); }
Condition operator|(Condition a, Condition b) { return Joined(Function::kOr, a.bits, b.bits); }

Value Where(Condition condition, Value then, Value otherwise) {
  return then.chunk().Make(then.view().type, {&then, &otherwise, &condition.bits},
                           [&](const View& result) {
                             SelectStep(result, condition.bits.view().at, then.view(),
                                        Input::Of(StreamOf(otherwise.view())));
                           });
}

Value WhereElse(Condition condition, Value then, const Input& scalar) {
  return then.chunk().Make(then.view().type, {&then, &condition.bits}, [&](const View& result) {
    SelectStep(result, condition.bits.view().at, then.view(), scalar);
  });
}

Value Where(Condition condition, Value then, float otherwise) {
  const uint64_t bits = BitsOf(then.view().type, otherwise);
  return WhereElse(std::move(condition), std::move(then), Input::Scalar(bits));
}

}  // namespace aicsim::ascendc::vector
