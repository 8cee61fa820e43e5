#include "sim/program/gm_tables.h"

#include <map>

#include "acl/acl.h"
#include "sim/core_api.h"
#include "sim/runtime/session.h"

namespace aicsim::program {
namespace {

using Places = std::map<const void*, const void*>;

struct BlockTables {
  const Places* places = nullptr;
};

// By contents, since a library that is unloaded leaves its addresses to the next.
const void* PlaceInGm(const AicsimTable& table) {
  const auto runtime = sim::CurrentRuntime();
  void*& place =
      runtime
          ->gm_tables()[{runtime->current_device().id(), std::string(table.values, table.bytes)}];
  if (place == nullptr) {
    place = runtime->Allocate(table.bytes);
    aclrtMemcpy(place, table.bytes, table.values, table.bytes, ACL_MEMCPY_HOST_TO_DEVICE);
  }
  return place;
}

}  // namespace

std::function<void()> WithTables(std::span<const AicsimTable> tables, std::function<void()> entry) {
  if (tables.empty()) return entry;
  Places places;
  for (const AicsimTable& table : tables) places[table.values] = PlaceInGm(table);
  return [places = std::move(places), entry = std::move(entry)] {
    core::BlockState<BlockTables>().places = &places;
    entry();
  };
}

}  // namespace aicsim::program

const void* aicsim_table_in_gm(const void* values) noexcept {
  using namespace aicsim;
  const auto* places = core::BlockState<program::BlockTables>().places;
  if (places == nullptr || !places->contains(values)) {
    core::Fail({isa::FaultKind::kUnsupported,
                "a constant __gm__ array lies in another shared library than its kernel"});
  }
  return places->at(values);
}
