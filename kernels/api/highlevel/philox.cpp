#include "kernels/api/highlevel/philox.h"

#include <array>

#include "isa/arithmetic.h"
#include "isa/vector/two_results.h"
#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/rearrange.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using Words = std::array<Value, AscendC::PHILOX_COUNTER_SIZE>;

constexpr uint32_t kWords = AscendC::PHILOX_COUNTER_SIZE;
constexpr uint32_t kMultipliers[] = {0xd2511f53, 0xcd9e8d57};
constexpr uint32_t kKeySteps[] = {0x9e3779b9, 0xbb67ae85};

// The 128-bit sums of the counter and each of `offsets`.
Words Counters(const AscendC::PhiloxCounter& counter, const Value& offsets) {
  Chunk& chunk = offsets.chunk();
  Value low = offsets + chunk.Constant(kU32, counter[0]);
  const Condition carries = Test(isa::vector::Comparison::kLt, low, offsets);
  bool ripples = true;
  const auto upper = [&](uint32_t word) {
    const uint32_t carried = word + (ripples ? 1 : 0);
    ripples &= carried == 0;
    return WhereElse(carries, chunk.Constant(kU32, carried), isa::vector::Input::Scalar(word));
  };
  return {std::move(low), upper(counter[1]), upper(counter[2]), upper(counter[3])};
}

// The low and the high half of each product.
std::pair<Value, Value> Multiplied(const Value& x, uint32_t multiplier) {
  Chunk& chunk = x.chunk();
  const Value factor = chunk.Constant(kU32, multiplier);
  Value low = chunk.Make(kU32, {}, [](const View&) {});
  Value high = chunk.Make(kU32, {}, [&](const View& result) {
    core::Issue(isa::vector::TwoResults{isa::vector::TwoResultForm::kMull, kU32, result.columns,
                                        true, low.view().at, result.at, x.view().at,
                                        factor.view().at});
    AwaitSteps();
  });
  return {std::move(low), std::move(high)};
}

Words Round(const Words& words, const AscendC::PhiloxKey& key, uint32_t number) {
  auto [low0, high0] = Multiplied(words[0], kMultipliers[0]);
  auto [low1, high1] = Multiplied(words[2], kMultipliers[1]);
  const auto mixed = [&](const Value& high, const Value& word, int half) {
    return Xor(Xor(high, word), word.chunk().Constant(kU32, key[half] + number * kKeySteps[half]));
  };
  return {mixed(high1, words[1], 0), std::move(low1), mixed(high0, words[3], 1), std::move(low0)};
}

// The low 23 bits are the fraction of a float in [1, 2).
Value Uniform(const Value& word) {
  Chunk& chunk = word.chunk();
  const Value bits =
      Apply(Function::kOr, Apply(Function::kAnd, word, chunk.Constant(kU32, 0x7fffff)),
            chunk.Constant(kU32, BitsOf(kF32, 1)));
  return bits.As(kF32) - 1;
}

}  // namespace

void FillRandom(Tensor dst, uint32_t rounds, const AscendC::PhiloxKey& key,
                const AscendC::PhiloxCounter& counter, const AscendC::PhiloxRandomParams& shape) {
  if (OnCubeCore()) return;
  Call call("PhiloxRandom", {});
  call.RequireType(dst.type, {kU32, kI32, kF32});
  call.Require(shape.row <= 1 || (shape.column % kWords == 0 && shape.stride % kWords == 0 &&
                                  shape.stride >= shape.column),
               "column and stride must be multiples of 4, and stride at least column");
  const uint32_t per_row = CeilDiv(shape.column, kWords);
  const uint32_t counters = shape.row * per_row;
  const View planes = call.TakeFloats(kWords, counters).As(dst.type == kF32 ? kF32 : kU32);
  Chunk::ForEach(call, 1, counters, [&](Chunk& chunk) {
    const Value numbers = chunk.Columns(kI32);
    const Value offsets =
        numbers.As(kU32) + numbers.As(kU32) / chunk.Constant(kU32, per_row) *
                               chunk.Constant(kU32, shape.stride / kWords - per_row);
    Words words = Counters(counter, offsets);
    for (uint32_t number = 0; number < rounds; ++number) words = Round(words, key, number);
    for (uint32_t i = 0; i < kWords; ++i)
      chunk.Store(planes.Rows(i, 1), dst.type == kF32 ? Uniform(words[i]) : Value(words[i]));
  });
  const Axis axes[] = {{counters, 1}, {kWords, planes.Flat().columns / kWords}};
  Rearrange(call, View::Of(dst, 1, shape.row * shape.column).As(planes.type), planes, axes);
}

}  // namespace aicsim::ascendc::vector
