#include "models/platform/retired_keys.h"

#include <algorithm>

namespace aicsim::models {
namespace {

constexpr const char* kStartUp =
    "start-up now follows from launch.start_ns, the icache and tlb keys, and --start";
constexpr std::string_view kPaysInFull = "this path pays all of same_address_cycles";
constexpr std::string_view kOneSlot =
    "a request takes one slot, and gm.nd2nz.requests_in_flight limits the conversion";
constexpr std::string_view kOnlyNd2Nz = "only ND2NZ needs several rows to fill the port";
constexpr std::string_view kPlainRate = "such a load has the rate of a plain one";
constexpr const char* kCountedInLibrary =
    "the Matmul object's scalar work now costs what the `scalar` keys make of its operations";

// To retire a key, add {"old", "new"} or {.name = "old", .reason = "why"}. No row ever leaves, and
// no name comes back with another meaning.
constexpr RetiredKey kRetiredKeys[] = {
    // Format 2.
    {"memory.gm_bytes", "hbm.bytes"},
    {"memory.l1_bytes", "l1.bytes"},
    {"memory.l0a_bytes", "l0a.bytes"},
    {"memory.l0b_bytes", "l0b.bytes"},
    {"memory.l0c_bytes", "l0c.bytes"},
    {"memory.ub_bytes", "ub.bytes"},
    {"memory.bt_bytes", "bt.bytes"},
    {"memory.fb_bytes", "fb.bytes"},
    {"queue_depth.mte1", "mte1.queue_depth"},
    {"queue_depth.mte2", "mte2.queue_depth"},
    {"queue_depth.mte3", "mte3.queue_depth"},
    {"queue_depth.cube", "cube.queue_depth"},
    {"queue_depth.fixpipe", "fixpipe.queue_depth"},
    {"queue_depth.vector", "vector.queue_depth"},
    {"launch.vector_ns", "launch.start_ns"},
    {.name = "launch.cube_ns", .reason = kStartUp},
    {.name = "launch.mix_ns", .reason = kStartUp},
    {.name = "gm.first_access_ns", .reason = kStartUp},
    {.name = "gm.first_access_core_ns", .reason = kStartUp},
    {.name = "matmul_object.setup_cycles", .reason = kCountedInLibrary},
    {.name = "matmul_object.tile_cycles", .reason = kCountedInLibrary},
    {.name = "matmul_object.norm_step_cycles", .reason = kCountedInLibrary},
    {.name = "matmul_object.mdl_step_cycles", .reason = kCountedInLibrary},
    {.name = "matmul_object.constant_share", .reason = kCountedInLibrary},
    {.name = "matmul_object.message_cycles", .reason = kCountedInLibrary},
    {.name = "l2.write_blocking",
     .reason = "a write now waits for its fair share of HBM for the lines that it displaces"},
    {.name = "scalar.queue_call_cycles",
     .reason = "a TQue or TPipe call now costs its machine operations, at the other scalar keys"},
    {.name = "l2.miss_blocking", .reason = "a fetch from HBM always holds up other reads"},
    {.name = "gm_to_l1.same_address_weight", .reason = kPaysInFull},
    {.name = "gm_to_l0.same_address_weight", .reason = kPaysInFull},
    {.name = "ub_to_gm.same_address_weight", .reason = kPaysInFull},
    {.name = "l1_to_gm.same_address_weight", .reason = kPaysInFull},
    {.name = "l0c_to_gm.same_address_weight", .reason = kPaysInFull},
    {.name = "gm.plain.request_slots", .reason = kOneSlot},
    {.name = "gm.nd2nz.request_slots", .reason = kOneSlot},
    {.name = "gm.nz2nd.request_slots", .reason = kOneSlot},
    {.name = "gm.plain.least_rows", .reason = kOnlyNd2Nz},
    {.name = "gm.nz2nd.least_rows", .reason = kOnlyNd2Nz},
    {.name = "load_data.transposed_factor", .reason = kPlainRate},
    {.name = "load_data.img2col_factor", .reason = kPlainRate},
};

}  // namespace

std::span<const RetiredKey> RetiredKeys() { return kRetiredKeys; }

RetiredKey LastSuccessor(std::string_view name) {
  const auto* retired = std::ranges::find(kRetiredKeys, name, &RetiredKey::name);
  if (retired == std::end(kRetiredKeys)) return {name};
  return retired->successor.empty() ? *retired : LastSuccessor(retired->successor);
}

}  // namespace aicsim::models
