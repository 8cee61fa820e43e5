#include "kernels/api/ascendc/static_arrays.h"

#include <algorithm>
#include <map>

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/space.h"
#include "models/simt/instrumentation.h"
#include "sim/program/launch_items.h"

namespace aicsim::ascendc {
namespace {

using AscendC::TPosition;
using isa::Memory;

struct StaticArrays {
  std::map<const void*, uint32_t> addresses;
  uint32_t ends[isa::kMemoryCount] = {};
  uint64_t ub_bytes = 0;
};

struct Rule {
  Memory memory;
  TPosition position;
  uint64_t alignment;  // That of the instructions which reach the memory.
};

constexpr Rule kRules[] = {{Memory::kUb, TPosition::VECCALC, isa::kBlockBytes},
                           {Memory::kL1, TPosition::A1, isa::kBlockBytes},
                           {Memory::kL0a, TPosition::A2, isa::kFractalBytes},
                           {Memory::kL0b, TPosition::B2, isa::kFractalBytes},
                           {Memory::kL0c, TPosition::CO1, uint64_t{2} * isa::kFractalBytes},
                           {Memory::kBt, TPosition::C2, 64},
                           {Memory::kFb, TPosition::C2PIPE2GM, 128}};

const Rule& RuleOf(Memory memory) { return *std::ranges::find(kRules, memory, &Rule::memory); }

void SkipTo(Space& space, uint64_t address) {
  if (address > space.next())
    space.Take({HolderKind::kPool, RuleOf(space.memory()).position, 1, address - space.next()});
}

uint32_t Place(const void* key, Memory memory, uint64_t bytes, uint64_t alignment) {
  StaticArrays& arrays = core::BlockState<StaticArrays>();
  if (const auto known = arrays.addresses.find(key); known != arrays.addresses.end())
    return known->second;
  const Rule& rule = RuleOf(memory);
  if (bytes == kAicsimDynamicBytes) {
    bytes = program::CurrentLaunchItems().dynamic_ub_bytes;
    if (bytes == 0) {
      core::Fail({isa::FaultKind::kCapacity, "the kernel uses dynamic UB, but its launch has none",
                  "give the bytes as the second item of <<<...>>>"});
    }
  } else if (memory == Memory::kUb) {
    arrays.ub_bytes += RoundUp(bytes, rule.alignment);
  }
  Space& space = CurrentSpace(memory);
  SkipStaticArrays(space);
  SkipTo(space, RoundUp(uint64_t{space.next()}, std::max(alignment, rule.alignment)));
  const uint32_t address =
      space.Take({HolderKind::kArray, rule.position, 1, RoundUp(bytes, rule.alignment)});
  arrays.ends[isa::Index(memory)] = space.next();
  return arrays.addresses[key] = address;
}

}  // namespace

uint64_t StaticUbBytes() { return core::BlockState<StaticArrays>().ub_bytes; }

void SkipStaticArrays(Space& space) {
  SkipTo(space, core::BlockState<StaticArrays>().ends[isa::Index(space.memory())]);
}

}  // namespace aicsim::ascendc

uint64_t aicsim_place_array(const void* key, uint64_t memory, uint64_t bytes, uint64_t alignment) {
  return aicsim::ascendc::Place(key, static_cast<aicsim::isa::Memory>(memory), bytes, alignment);
}
