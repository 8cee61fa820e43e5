#include "kernels/builtin/vector_tiling.h"

#include <fmt/core.h>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "kernels/builtin/builtin.h"

namespace aicsim::builtin {
namespace {

constexpr int64_t kMaxBlocks = 65535;
// Each free buffer holds an event id, and two queues share the eight of one pair of pipes.
constexpr int64_t kMaxBuffers = 4;

}  // namespace

VectorTiling ReadVectorTiling(Run& run, isa::ElementType type, const UbUse& use) {
  const Arguments& arguments = run.arguments();
  const int64_t blocks = arguments.Text("blocks") == "auto"
                             ? run.platform().cores(isa::CoreKind::kVector)
                             : arguments.Integer("blocks", 1, kMaxBlocks);
  const int64_t tile = arguments.Integer("tile", 1, INT32_MAX);
  const int64_t buffers = arguments.Integer("buffers", 1, kMaxBuffers);
  const int64_t tile_bytes = RoundUp(isa::Bytes(type, tile), isa::kBlockBytes);
  const int64_t scratch_bytes =
      use.float_tiles * RoundUp(tile * sizeof(float), isa::kBlockBytes) + use.fixed_bytes;
  const int64_t needed = use.queues * buffers * tile_bytes + scratch_bytes;
  const int64_t capacity = run.platform().memory_bytes[isa::Index(isa::Memory::kUb)];
  if (needed > capacity) {
    throw InputError(fmt::format(
        "tile={} does not fit the UB: {} queues x {} buffers x {} bytes{} = {} > {} bytes", tile,
        use.queues, buffers, tile_bytes,
        scratch_bytes ? fmt::format(" + {} of scratch", scratch_bytes) : "", needed, capacity));
  }
  return {type, static_cast<uint32_t>(blocks), static_cast<uint32_t>(tile),
          static_cast<uint32_t>(buffers)};
}

void InferElementwise(Run& run, const char* key) {
  if (const std::optional<Array> input = run.Peek(key)) {
    run.arguments().Infer("dtype", input->type, run.Source(key));
    run.arguments().Infer("n", input->count(), run.Source(key));
  }
}

}  // namespace aicsim::builtin
