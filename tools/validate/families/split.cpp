#include "tools/validate/families/split.h"

#include <fmt/core.h>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "tools/validate/family.h"

namespace aicsim::validate {

Split SplitOverBlocks(Bench& bench, uint32_t items, uint32_t unit) {
  const uint32_t blocks = bench.Blocks(isa::CoreKind::kVector);
  const uint32_t each = RoundUp(CeilDiv(items, blocks), unit);
  if (const uint32_t busy = CeilDiv(items, each); busy < blocks) {
    throw InputError(
        fmt::format("at {} to a block, only {} of the {} blocks have work", each, busy, blocks));
  }
  return {blocks, each, items - (blocks - 1) * each};
}

}  // namespace aicsim::validate
