#include "models/timing/vf/fused_loop.h"

#include <algorithm>
#include <optional>

#include "isa/reg/program.h"
#include "isa/vector/arithmetic.h"

namespace aicsim::models::vf {
namespace {

using isa::VectorOp;
using isa::VectorStream;
using isa::VectorWork;
using isa::reg::Opcode;
using isa::reg::Result;
using isa::reg::Step;
using isa::vector::Arithmetic;

constexpr uint32_t kRegisterBlocks = isa::reg::kRegisterBytes / isa::kBlockBytes;
// The host's work grows with the square of a loop's length.
constexpr size_t kMostCalls = 64;

// One of the arithmetics that take as long as the operation, if it is elementwise.
std::optional<Arithmetic> TimedAs(VectorOp op) {
  using enum VectorOp;
  if (IsAnyOf(op, kAdd, kSub, kAdds)) return Arithmetic::kAdd;
  if (IsAnyOf(op, kAddRelu, kSubRelu)) return Arithmetic::kAddRelu;
  if (IsAnyOf(op, kMul, kMuls, kLeakyRelu)) return Arithmetic::kMul;
  if (IsAnyOf(op, kAbs, kRelu, kNot)) return Arithmetic::kRelu;
  if (IsAnyOf(op, kDiv, kSqrt, kReciprocal)) return Arithmetic::kDiv;
  if (op == kRsqrt) return Arithmetic::kRsqrt;
  if (op == kExp) return Arithmetic::kExp;
  if (op == kLn) return Arithmetic::kLn;
  if (IsAnyOf(op, kMax, kMin, kMaxs, kMins, kAnd, kOr, kShiftLeft, kShiftRight, kCompare,
              kCompareScalar, kSelect, kDuplicate, kCast, kCastToHalf))
    return Arithmetic::kMax;
  return std::nullopt;
}

Step StepOf(const VectorWork& work) {
  using enum isa::ElementType;
  // The work names only the wider type. A float that changes its width is taken to stay a float.
  if (IsAnyOf(work.op, VectorOp::kCast, VectorOp::kCastToHalf)) {
    const bool changes_width = work.dst.blocks != work.src0.blocks;
    return {Opcode::kCast, work.type, changes_width ? kF16 : kI32};
  }
  const Arithmetic arithmetic = TimedAs(work.op).value_or(Arithmetic::kMax);
  return {Opcode::kArithmetic, work.type, work.type, static_cast<uint8_t>(arithmetic)};
}

bool Reads(const VectorWork& work, uint32_t address) {
  return (work.src0.blocks != 0 && work.src0.address == address) ||
         (work.src1.blocks != 0 && work.src1.address == address);
}

class LoopRecorder {
 public:
  explicit LoopRecorder(const std::vector<VectorWork>& calls) {
    std::vector<bool> is_stored;
    for (auto call = calls.begin(); call != calls.end(); ++call) {
      is_stored.push_back(std::none_of(call + 1, calls.end(), [&](const VectorWork& later) {
        return Reads(later, call->dst.address);
      }));
    }
    for (turn_ = 0; turn_ < calls[0].repeats; ++turn_) {
      in_registers_.clear();
      call_ = 0;
      for (size_t i = 0; i < calls.size(); ++i) {
        Step step = StepOf(calls[i]);
        step.sources[0] = Fetch(calls[i].src0);
        step.sources[1] = Fetch(calls[i].src1);
        const Result result = Add(step);
        in_registers_.emplace_back(calls[i].dst.address, result);
        if (is_stored[i]) Store(calls[i].dst, result);
      }
    }
  }

  const isa::reg::Program& program() const { return program_; }

 private:
  Result Add(Step step) {
    if (turn_ == 0) program_.AddCall({.site = call_});
    step.call = call_++;
    program_.AddStep() = step;
    return isa::reg::ResultOf(static_cast<uint32_t>(program_.steps().size() - 1));
  }

  uint64_t AddressOf(const VectorStream& stream) const {
    return stream.address + uint64_t{turn_} * stream.repeat_stride * isa::kBlockBytes;
  }

  Result Fetch(const VectorStream& stream) {
    if (stream.blocks == 0) return isa::reg::kNoResult;
    for (auto held = in_registers_.rbegin(); held != in_registers_.rend(); ++held) {
      if (held->first == stream.address) return held->second;
    }
    using enum isa::reg::LoadForm;
    const auto form = static_cast<uint8_t>(stream.blocks < kRegisterBlocks ? kUnPack : kNormal);
    const Result loaded = Add({.opcode = Opcode::kLoad, .mode = form, .scalar = AddressOf(stream)});
    return in_registers_.emplace_back(stream.address, loaded).second;
  }

  void Store(const VectorStream& stream, Result result) {
    using enum isa::reg::StoreForm;
    const auto form = static_cast<uint8_t>(stream.blocks < kRegisterBlocks ? kPack : kNormal);
    Step store{.opcode = Opcode::kStore, .mode = form, .scalar = AddressOf(stream)};
    store.sources[0] = result;
    Add(store);
  }

  isa::reg::Program program_;
  std::vector<std::pair<uint32_t, Result>> in_registers_;  // By address in UB, the latest last.
  uint32_t turn_ = 0;
  uint16_t call_ = 0;
};

}  // namespace

Cost FusedLoop::Add(const VectorWork& work, const Cost& alone) {
  const bool is_elementwise = TimedAs(work.op).has_value();
  if (!is_elementwise || calls_.size() == kMostCalls ||
      (!calls_.empty() && (calls_[0].loop != work.loop || calls_[0].repeats != work.repeats)))
    End();
  if (is_elementwise) calls_.push_back(work);
  if (calls_.size() <= 1) {
    charged_ = alone.occupancy;
    return alone;
  }
  const Cycles added = std::max(timer_.Time(LoopRecorder(calls_).program()).cycles - charged_, 0.0);
  charged_ += added;
  return {.occupancy = added};
}

}  // namespace aicsim::models::vf
