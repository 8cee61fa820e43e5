#include "tools/validate/families/elementwise.h"

#include <fmt/core.h>

#include "isa/errors.h"
#include "tools/validate/family.h"

namespace aicsim::validate {
namespace {

constexpr uint32_t kMostElements = 1 << 30;

struct Elements {
  uint64_t count = 0;
  uint32_t blocks = 0;
  const Split* split = nullptr;

  uint64_t half_bytes() const { return isa::Bytes(isa::ElementType::kF16, count); }
};

Elements ReadElements(Bench& bench) {
  const uint32_t count = bench.Integer("elements", 1, kMostElements);
  if (count % kElementsPerDivisor != 0) {
    throw InputError(fmt::format("elements must be a multiple of {}", kElementsPerDivisor));
  }
  const Split split = SplitOverBlocks(bench, count, kElementwiseTile);
  return {count, split.blocks, bench.InputOf(split)};
}

const Family kRelu("relu", [](Bench& bench) {
  const Elements elements = ReadElements(bench);
  uint8_t* x = bench.Input(elements.half_bytes());
  LaunchRelu(elements.blocks, elements.split, x, bench.Output(elements.half_bytes()));
});

const Family kSumOfFour("sum_of_four", [](Bench& bench) {
  const Elements elements = ReadElements(bench);
  Summands summands;
  for (uint8_t*& summand : summands.at) summand = bench.Input(elements.half_bytes());
  LaunchSumOfFour(elements.blocks, elements.split, summands, bench.Output(elements.half_bytes()));
});

const Family kDivideRows("divide_rows", [](Bench& bench) {
  bench.NeedValues();
  const Elements elements = ReadElements(bench);
  uint8_t* x = bench.Input(elements.half_bytes());
  uint8_t* divisors = bench.Input(elements.half_bytes() / kElementsPerDivisor);
  LaunchDivideRows(elements.blocks, elements.split, x, divisors,
                   bench.Output(elements.half_bytes()));
});

const Family kLogicalNot("logical_not", [](Bench& bench) {
  const Elements elements = ReadElements(bench);
  uint8_t* x = bench.Input(elements.count);
  LaunchLogicalNot(elements.blocks, elements.split, x, bench.Output(elements.count));
});

const Family kEqual("equal", [](Bench& bench) {
  bench.NeedValues();
  const Elements elements = ReadElements(bench);
  uint8_t* a = bench.Input(elements.half_bytes());
  uint8_t* b = bench.Input(elements.half_bytes());
  LaunchEqual(elements.blocks, elements.split, a, b, bench.Output(elements.count));
});

}  // namespace
}  // namespace aicsim::validate
