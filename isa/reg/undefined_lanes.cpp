// Undefined bits through the operations that touch no memory. One that only moves data follows
// them by computing on them, so the two cannot disagree.
#include "isa/vector/undefined_lanes.h"

#include <numeric>

#include "isa/reg/families.h"
#include "isa/reg/runs.h"

namespace aicsim::isa::reg {
namespace {

using vector::Arithmetic;
using Flags = std::array<uint8_t, kRegisterBytes>;

// One step on one register.
class Follower {
 public:
  Follower(const Step& step, const Operands& bits, const Operands& values, bool has_values)
      : step_(step),
        bits_(bits),
        values_(values),
        has_values_(has_values),
        width_(WidthOf(step.type)),
        lanes_(kRegisterBytes / width_),
        undefined_mask_(bits.mask) {
    bits_.mask = values.mask;
  }

  void Follow();

 private:
  void FollowArithmetic();
  void FollowLogic(bool is_or);
  void FollowProduct(bool adds_target);
  void FollowLanes(int sources);
  void FollowCarry();
  void FollowCompare();
  void FollowReduction();
  void FollowHistogram();
  void FollowSqueeze();
  void FollowPermute();
  void FollowMaskLogic();

  // Moves the undefined bits as the step moves data. Its scalar has none.
  void Move(Opcode opcode) const {
    Step move = step_;
    move.opcode = opcode;
    move.scalar = 0;
    Compute(move, bits_);
  }
  // The result is then the same for any value of that register.
  bool HasOneSource() const { return !step_.Has(kScalarB) && step_.sources[0] == step_.sources[1]; }
  void Flag(int source, Flags& flags) const {
    if (source != 1 || !step_.Has(kScalarB))
      FlagUndefined(bits_.sources[source], 8 * width_, lanes_, flags.data());
  }
  // `buffer` takes a scalar.
  vector::Factor FactorOf(int source, std::byte* buffer) const;
  void PutLanes(const Flags& flags, int which = 0) const {
    SetUndefined(bits_.results[which], 8 * width_, lanes_, flags.data());
    ApplyMask(bits_, width_, bits_.results[which]);
  }
  void PutMaskBits(const Flags& flags, int which) const;
  MaskWords Undecided(uint32_t width, uint32_t offset = 0) const {
    return undefined_mask_ != nullptr ? ActiveLanes(undefined_mask_, 0, width, offset)
                                      : MaskWords{};
  }
  // Lanes whose mask bit is undefined.
  void SpoilUndecided(MaskGrid grid) const;
  void Spoil(const MaskWords& lanes, uint32_t width, std::byte* result) const;

  const Step& step_;
  Operands bits_;  // With the real mask.
  const Operands& values_;
  bool has_values_;
  uint32_t width_;
  uint32_t lanes_;
  const std::byte* undefined_mask_;
};

void Follower::Follow() {
  switch (step_.opcode) {
    using enum Opcode;
    case kArithmetic:
      FollowArithmetic();
      break;
    case kXor:
      FollowLanes(0);
      if (HasOneSource()) break;
      for (size_t i = 0; i < kRegisterBytes; ++i)
        bits_.results[0][i] = bits_.sources[0][i] | bits_.sources[1][i];
      ApplyMask(bits_, width_, bits_.results[0]);
      break;
    case kLog2:
    case kLog10:
      FollowLanes(1);
      break;
    case kArange:
      FollowLanes(0);
      break;
    case kMull:
      FollowProduct(false);
      break;
    case kAddCarry:
    case kSubCarry:
      FollowCarry();
      break;
    case kMulsCast:
    case kExpSub:
    case kCast:
    case kTruncate:
      FollowCast(step_, bits_);
      return SpoilUndecided(GridOfCast(step_));
    case kCompare:
      FollowCompare();
      break;
    case kPermute:
      FollowPermute();
      break;
    case kReduce:
    case kReduceBlocks:
    case kReducePairs:
      return FollowReduction();
    case kHistogram:
      return FollowHistogram();
    case kSqueeze:
    case kUnsqueeze:
      return FollowSqueeze();
    case kMaskLogic:
      return FollowMaskLogic();
    case kMaskPattern:
    case kMaskLeading:
    case kMaskFromSpr:
      return PutMask(bits_.results[0], 0, {});
    default:
      Move(step_.opcode);
  }
  SpoilUndecided({width_});
}

void Follower::FollowArithmetic() {
  using enum Arithmetic;
  const auto arithmetic = static_cast<Arithmetic>(step_.mode);
  const bool integer = !IsFloat(step_.type);
  if (arithmetic == kNot) return Move(Opcode::kMove);
  if (IsLogical(arithmetic)) return FollowLogic(arithmetic == kOr);
  if (integer && IsAnyOf(arithmetic, kMul, kMulAddDst)) return FollowProduct(arithmetic != kMul);
  if (integer && arithmetic == kSub && HasOneSource()) return FollowLanes(0);
  if (IsBitwise(arithmetic) && step_.Has(kScalarB)) return Compute(step_, bits_);
  FollowLanes(IsUnary(arithmetic) ? 1 : ReadsTarget(arithmetic) ? 3 : 2);
}

vector::Factor Follower::FactorOf(int source, std::byte* buffer) const {
  alignas(64) static constexpr std::byte kDefined[kRegisterBytes] = {};
  if (source != 1 || !step_.Has(kScalarB))
    return {bits_.sources[source], has_values_ ? values_.sources[source] : nullptr};
  for (size_t at = 0; at < kRegisterBytes; at += width_)
    std::memcpy(buffer + at, &step_.scalar, width_);
  return {kDefined, buffer};
}

void Follower::FollowLogic(bool is_or) {
  std::byte scalar[kRegisterBytes];
  vector::FollowLogic(is_or, FactorOf(0, scalar), FactorOf(1, scalar), kRegisterBytes,
                      bits_.results[0]);
  ApplyMask(bits_, width_, bits_.results[0]);
}

void Follower::FollowProduct(bool adds_target) {
  std::byte scalar[kRegisterBytes];
  Flags flags = {};
  FlagProducts(FactorOf(0, scalar), FactorOf(1, scalar), 8 * width_, lanes_, flags.data());
  if (adds_target) Flag(2, flags);
  PutLanes(flags);
  if (step_.opcode == Opcode::kMull) PutLanes(flags, 1);
}

void Follower::FollowLanes(int sources) {
  Flags flags = {};
  for (int source = 0; source < sources; ++source) Flag(source, flags);
  PutLanes(flags);
}

void Follower::PutMaskBits(const Flags& flags, int which) const {
  std::byte dense[kMaskBytes] = {};
  SetUndefined(dense, 1, lanes_, flags.data());
  PutMask(bits_.results[which], 0, FromDenseBits(dense, width_));
  ApplyMaskToMasks(bits_, width_, bits_.results[which]);
}

void Follower::FollowCarry() {
  Flags flags = {};
  if (step_.opcode == Opcode::kAddCarry || !HasOneSource()) {
    Flag(0, flags);
    Flag(1, flags);
  }
  if (step_.sources[2] != kNoResult) {
    const MaskWords carries = MaskAt(bits_.sources[2], 0);
    for (size_t lane = 0; lane < lanes_; ++lane) flags[lane] |= HasByte(carries, lane * width_);
  }
  PutLanes(flags);
  PutMaskBits(flags, 1);
}

void Follower::FollowCompare() {
  Flags flags = {};
  if (IsFloat(step_.type) || !HasOneSource()) {
    Flag(0, flags);
    Flag(1, flags);
  }
  PutMaskBits(flags, 0);
}

void Follower::FollowReduction() {
  const uint32_t width = WidthOf(step_.source_type);
  const auto [group, result_bytes] = GroupingOf(step_);
  const MaskWords active = MaskAt(bits_.mask, 0);
  const MaskWords undecided = Undecided(width);
  Flags flags = {};
  FlagUndefined(bits_.sources[0], 8 * width, kRegisterBytes / width, flags.data());
  std::memset(bits_.results[0], 0, kRegisterBytes);
  for (size_t lane = 0, byte = 0; byte < kRegisterBytes; ++lane, byte += width) {
    if ((flags[lane] != 0 && HasByte(active, byte)) || HasByte(undecided, byte))
      std::memset(bits_.results[0] + lane / group * result_bytes, UINT8_MAX, result_bytes);
  }
}

// One undefined element could be counted in any bin.
void Follower::FollowHistogram() {
  const MaskWords active = MaskAt(bits_.mask, 0);
  bool any = !AreNone(Undecided(1));
  for (size_t byte = 0; byte < kRegisterBytes; ++byte)
    any |= bits_.sources[0][byte] != std::byte{} && HasByte(active, byte);
  Flags flags = {};
  flags.fill(any ? 1 : 0);
  FlagUndefined(bits_.sources[1], 8 * width_, lanes_, flags.data());
  SetUndefined(bits_.results[0], 8 * width_, lanes_, flags.data());
}

// Nothing has a known place after the first lane whose mask bit is undefined.
void Follower::FollowSqueeze() {
  const bool squeezes = step_.opcode == Opcode::kSqueeze;
  std::memset(bits_.results[0], 0, kRegisterBytes);
  if (squeezes) Move(Opcode::kSqueeze);
  const MaskWords active = MaskAt(bits_.mask, 0);
  const MaskWords undecided = Undecided(width_);
  size_t known = squeezes ? 0 : width_;
  for (size_t byte = 0; byte < kRegisterBytes; byte += width_) {
    if (HasByte(undecided, byte)) {
      std::memset(bits_.results[0] + known, UINT8_MAX, kRegisterBytes - known);
      return;
    }
    if (!squeezes || HasByte(active, byte)) known += width_;
  }
}

void Follower::FollowPermute() {
  Operands moved = bits_;
  moved.sources[1] = values_.sources[1];
  if (has_values_) {
    Compute(step_, moved);
  } else {
    // Whatever the indices are, only a register that is wholly undefined is sure to spoil.
    Flags all = {};
    Flag(0, all);
    all.fill(std::count(all.begin(), all.begin() + lanes_, 0) == 0 ? 1 : 0);
    PutLanes(all);
  }
  const MaskWords active = MaskAt(bits_.mask, 0);
  for (size_t byte = 0; byte < kRegisterBytes; byte += width_) {
    // Only an index's low bits count.
    if ((std::to_integer<uint32_t>(bits_.sources[1][byte]) & (lanes_ - 1)) != 0 &&
        HasByte(active, byte))
      std::memset(bits_.results[0] + byte, UINT8_MAX, width_);
  }
}

// A defined operand can settle a bit, as a 0 does for And.
void Follower::FollowMaskLogic() {
  const auto logic = static_cast<MaskLogic>(step_.mode);
  const MaskWords undefined[] = {MaskAt(bits_.sources[0], 0), MaskAt(bits_.sources[1], 0),
                                 Undecided(1)};
  const MaskWords real[] = {MaskAt(values_.sources[0], 0), MaskAt(values_.sources[1], 0),
                            MaskAt(values_.mask, 0)};
  // A bit is undefined if it differs between any two choices for the undefined bits.
  MaskWords differs = {};
  MaskWords first = {};
  for (int choice = 0; choice < 8; ++choice) {
    MaskWords chosen[3];
    for (int operand = 0; operand < 3; ++operand) {
      const int chooser = operand == 1 && HasOneSource() ? 0 : operand;
      for (size_t i = 0; i < differs.size(); ++i) {
        chosen[operand][i] = (choice >> chooser & 1) != 0
                                 ? real[operand][i] | undefined[operand][i]
                                 : real[operand][i] & ~undefined[operand][i];
      }
    }
    for (size_t i = 0; i < differs.size(); ++i) {
      const uint64_t result = MaskLogicOf(logic, chosen[0][i], chosen[1][i], chosen[2][i]);
      if (choice == 0) first[i] = result;
      differs[i] |= result ^ first[i];
    }
  }
  PutMask(bits_.results[0], 0, differs);
}

void Follower::Spoil(const MaskWords& lanes, uint32_t width, std::byte* result) const {
  alignas(64) std::byte ones[kRegisterBytes];
  std::memset(ones, UINT8_MAX, sizeof(ones));
  Blend(lanes, width, ones, result, result);
}

void Follower::SpoilUndecided(MaskGrid grid) const {
  const MaskWords undecided = Undecided(grid.width, grid.offset);
  if (AreNone(undecided)) return;
  for (uint32_t which = 0; which < 2; ++which) {
    const RegisterKind kind = KindOfResult(step_, which);
    if (kind == RegisterKind::kData) Spoil(undecided, grid.width, bits_.results[which]);
    if (kind != RegisterKind::kMask) continue;
    MaskWords words = MaskAt(bits_.results[which], 0);
    for (size_t i = 0; i < words.size(); ++i) words[i] |= undecided[i];
    PutMask(bits_.results[which], 0, words);
  }
}

Operands OneOf(const Step& step, Operands operands, size_t index) {
  const auto advance = [index](auto*& pointer, RegisterKind kind) {
    if (pointer == nullptr || kind == RegisterKind::kNone) return;
    pointer += index * (kind == RegisterKind::kMask ? kMaskBytes : kRegisterBytes);
  };
  operands.registers = 1;
  for (uint32_t i = 0; i < 3; ++i) advance(operands.sources[i], KindOfSource(step, i));
  for (uint32_t i = 0; i < 2; ++i) advance(operands.results[i], KindOfResult(step, i));
  advance(operands.mask, RegisterKind::kMask);
  advance(operands.merged, RegisterKind::kData);
  return operands;
}

}  // namespace

bool HasUndefinedOperand(const Step& step, const Operands& bits) {
  uint64_t any = 0;
  const auto add = [&any](const std::byte* operand, RegisterKind kind) {
    if (operand == nullptr || kind == RegisterKind::kNone) return;
    const auto* words = Lanes<uint64_t>(operand);
    any = kind == RegisterKind::kMask
              ? std::accumulate(words, words + kMaskBytes / 8, any, std::bit_or())
              : std::accumulate(words, words + kRegisterBytes / 8, any, std::bit_or());
  };
  for (uint32_t i = 0; i < 3; ++i) add(bits.sources[i], KindOfSource(step, i));
  add(bits.mask, RegisterKind::kMask);
  add(bits.merged, RegisterKind::kData);
  return any != 0;
}

bool TakesArgument(const Step& step) {
  using enum Arithmetic;
  if (!step.Has(kScalarB)) return step.opcode == Opcode::kArange;
  if (step.opcode != Opcode::kArithmetic) return step.opcode != Opcode::kMull;
  const auto arithmetic = static_cast<Arithmetic>(step.mode);
  return !IsLogical(arithmetic) && !IsBitwise(arithmetic) &&
         (IsFloat(step.type) || !IsAnyOf(arithmetic, kMul, kMulAddDst));
}

bool FollowsValues(const Step& step) {
  using enum Arithmetic;
  if (step.opcode != Opcode::kArithmetic)
    return IsAnyOf(step.opcode, Opcode::kMull, Opcode::kPermute);
  const auto arithmetic = static_cast<Arithmetic>(step.mode);
  return !step.Has(kScalarB) && (IsAnyOf(arithmetic, kAnd, kOr) ||
                                 (!IsFloat(step.type) && IsAnyOf(arithmetic, kMul, kMulAddDst)));
}

void FollowUndefined(const Step& step, const Operands& bits, const Operands& values,
                     bool has_values) {
  for (size_t i = 0; i < bits.registers; ++i) {
    const Operands one = OneOf(step, bits, i);
    if (HasUndefinedOperand(step, one)) {
      Follower(step, one, OneOf(step, values, i), has_values).Follow();
      continue;
    }
    for (uint32_t which = 0; which < 2; ++which) {
      const RegisterKind kind = KindOfResult(step, which);
      if (kind == RegisterKind::kData) std::memset(one.results[which], 0, kRegisterBytes);
      if (kind == RegisterKind::kMask) PutMask(one.results[which], 0, {});
    }
  }
}

}  // namespace aicsim::isa::reg
