// Each vector instruction against Add of its widest type, per element, Describe included.

#include <random>

#include "isa/simd/convert.h"
#include "isa/vector/cast.h"
#include "isa/vector/compare_select.h"
#include "isa/vector/gather.h"
#include "isa/vector/reduce.h"
#include "isa/vector/sort.h"
#include "isa/vector/transpose.h"
#include "tests/bench/measure.h"

namespace aicsim::bench {
namespace {

using namespace isa;
using namespace isa::vector;
using enum ElementType;

constexpr uint32_t kElements = 4096;
constexpr uint32_t kAreaBytes = 40 * 1024 + 256;
constexpr Repeats kAll = Repeats::Counted(kElements);

Operand Area(uint64_t number) { return {.address = number * kAreaBytes, .memory = Memory::kUb}; }

Stream Dense(uint32_t area, ElementType type, ElementType widest) {
  return Stream::Packed(Area(area), Bits(type), LanesOf(widest));
}

Input Source(uint32_t area, ElementType type) { return Input::Of(Dense(area, type, type)); }

// Areas 1 and 2 hold values of `type`, and area 3 offsets into them.
template <class Instruction>
double SecondsOf(const Instruction& instruction, ElementType type) {
  alignas(64) static std::byte bytes[5 * kAreaBytes];
  Memories memories;
  memories.target.memory_bytes[Index(Memory::kUb)] = 4 * kAreaBytes;
  memories.base[Index(Memory::kUb)][0] = reinterpret_cast<uintptr_t>(bytes);
  memories.base[Index(Memory::kSpr)][0] = memories.base[Index(Memory::kUb)][0] + Area(4).address;
  std::mt19937 random(1);
  for (uint32_t i = 0; i < 2 * kElements; ++i) {
    const float value = std::uniform_real_distribution<float>(0.1f, 1)(random);
    const Operand at = Area(1 + i / kElements) + Bytes(type, i % kElements);
    if (IsFloat(type)) simd::Narrow(type, &value, memories.At(at), 1);
    memories.At<uint32_t>(Area(3))[i] = random() % 256 * kBlockBytes;
  }
  Description description;
  constexpr int kCalls = 200;
  return Seconds(
             [&] {
               for (int call = 0; call < kCalls; ++call) {
                 description.Reset(memories.target);
                 instruction.Describe(description);
                 instruction.Execute(memories);
               }
             },
             9) /
         kCalls;
}

Elementwise Apply(Function function, ElementType type) {
  const Input second = function < Function::kAdds ? Source(2, type)
                       : function < Function::kAbs
                           ? Input::Scalar(IsFloat(type) ? 0x3c003c00 >> (32 - Bits(type)) : 3)
                           : Input{};
  return {function, type, type, {}, false, kAll, Dense(0, type, type), Source(1, type), second};
}

template <class Instruction>
void Add(const std::string& name, ElementType type, const Instruction& instruction) {
  AddCase("op/" + name + "/" + Name(type), 5, "x Add", [=] {
    const double seconds = SecondsOf(instruction, type);
    const ElementType like = Bits(type) == 32 ? kF32 : kF16;
    return Outcome{seconds, seconds / SecondsOf(Apply(Function::kAdd, like), like)};
  });
}

void AddCast(ElementType from, ElementType to, Rounding rounding, const char* mode) {
  const ElementType widest = Wider(from, to);
  Add(std::string("Cast_") + mode + "_to_" + Name(to), from,
      Cast{to, from, rounding, {}, kAll, Dense(0, to, widest), Dense(1, from, widest)});
}

void AddFloatCases(ElementType type) {
  using enum Function;
  for (const Function function :
       {kAdd, kDiv, kMax, kMulAddDst, kMuls, kExp, kLn, kSqrt, kRsqrt, kCopy})
    Add(Name(function), type, Apply(function, type));
  Elementwise by_row = Apply(kSub, type);
  by_row.src1 = Input::Of(Stream::Strided(Area(2), Bits(type), 0, 1));
  Add("Sub_by_row", type, by_row);
  const Stream dst = Dense(0, type, type);
  const Stream src = Dense(1, type, type);
  Add("Compare", type,
      Compare{type, Comparison::kLt, kAll, Area(0), Source(1, type), Source(2, type)});
  Add("Select", type,
      Select{type, Select::Bits::kConsecutive, kAll, Area(3), dst, Source(1, type),
             Source(2, type)});
  const auto reduce = [&](const char* name, Reduction reduction, Group group,
                          ExtremeOrder order = ExtremeOrder::kValue) {
    Add(name, type, Reduce{name, type, reduction, group, order, false, kAll, Area(0), 1, src});
  };
  reduce("WholeReduceSum", Reduction::kSum, Group::kRepeat);
  reduce("WholeReduceMax", Reduction::kMax, Group::kRepeat, ExtremeOrder::kValueIndex);
  reduce("BlockReduceMax", Reduction::kMax, Group::kBlock);
  const uint32_t repeats = kElements / LanesOf(type);
  Add("Brcb", type, Brcb{type, repeats, dst, Area(1)});
  Add("Gather", type, Gather{Gather::Form::kElements, type, kAll, dst, Area(1), Area(3)});
  Add("GatherMask", type, GatherMask{type, 1, LanesOf(type), repeats, Area(0), src});
  TransDataTo5Hd transpose{type, false, false, repeats / 2, 16, 16};
  for (uint32_t i = 0; i < TransDataTo5Hd::kBlocks; ++i) {
    transpose.dst[i] = i * kBlockBytes;
    transpose.src[i] = kAreaBytes + i * kBlockBytes;
  }
  Add("TransDataTo5HD", type, transpose);
  Add("Sort32", type, Sort32{type, kElements / Sort32::kEntries, Area(0), Area(1), Area(3)});
}

}  // namespace

void AddVectorOpCases() {
  AddFloatCases(kF16);
  AddFloatCases(kF32);
  Add("Mul", kI32, Apply(Function::kMul, kI32));
  Add("And", kI16, Apply(Function::kAnd, kI16));
  Add("ShiftLeft", kI32, Apply(Function::kShiftLeft, kI32));
  AddCast(kF32, kF16, Rounding::kRint, "rint");
  AddCast(kF32, kBf16, Rounding::kRound, "round");
  AddCast(kF32, kI32, Rounding::kFloor, "floor");
  AddCast(kF16, kI8, Rounding::kRound, "round");
  AddCast(kI32, kF32, Rounding::kRound, "round");
  AddCast(kF32, kI64, Rounding::kRint, "rint");
}

}  // namespace aicsim::bench
