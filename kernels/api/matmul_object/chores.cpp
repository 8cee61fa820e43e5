#include "kernels/api/matmul_object/chores.h"

#include <initializer_list>

#include "sim/core_api.h"

namespace aicsim::mm {
namespace {

// What is left of the work, in percent.
uint32_t Unfolded(const Traits& traits) {
  if (traits.constants.singleCoreM != kNotConstant) return 60;
  return traits.is_constant() || traits.is_basic_block() ? 90 : 100;
}

}  // namespace

// The work of a step, a chunk and a copy is fitted to the scalar times of long products with
// different steps along K. The rest stands to it as the lengths of the library's code do.
models::ScalarOperations OperationsOf(Chore chore) {
  // clang-format off
  switch (chore) {  //            ordinary  x   /  float  branches  loads  accesses  misses
    case Chore::kInit:     return {220,    12,  8,  0,    45,       35,    140,      0};
    case Chore::kInitMdl:  return {  0,     8,  9,  0,     8,       14,     70,      0};
    case Chore::kProduct:  return { 50,     2,  1,  0,    12,        8,     16,      0};
    case Chore::kTile:     return { 60,     2,  0,  0,     8,        6,     10,      0};
    case Chore::kChunking: return { 40,     6,  2,  0,    16,       20,     40,      0};
    case Chore::kLookUp:   return { 40,     2,  1,  0,     8,        5,      5,      0};
    case Chore::kChunk:    return { 60,     4,  2,  0,    14,       10,     14,      0};
    case Chore::kCopy:     return { 40,     2,  0,  0,     8,        5,      5,      0};
    case Chore::kStep:     return {120,     4,  1,  0,    20,       14,     17,      0};
    case Chore::kBias:     return { 80,     2,  0,  0,    16,       10,     14,      0};
    case Chore::kStore:    return { 80,     8,  0,  0,     8,        6,     10,      0};
    case Chore::kEnd:      return { 30,     0,  0,  0,    14,        8,     10,      0};
    case Chore::kPost:     return { 80,     0,  0,  0,    10,       12,     30,      1};
    case Chore::kReceive:  return {100,     2,  0,  0,    24,       24,     20,      3};
  }
  // clang-format on
  return {};
}

void Do(Chore chore) { core::Spend(OperationsOf(chore)); }

void Do(Chore chore, const Traits& traits) {
  models::ScalarOperations work = OperationsOf(chore);
  const uint32_t percent = Unfolded(traits);
  for (uint64_t* count : {&work.ordinary, &work.multiplies, &work.divides, &work.branches,
                          &work.loads, &work.accesses, &work.misses}) {
    *count = *count * percent / 100;
  }
  core::Spend(work);
}

void DoInit(const Traits& traits) {
  Do(Chore::kInit, traits);
  if (traits.is_mdl()) Do(Chore::kInitMdl, traits);
}

}  // namespace aicsim::mm
