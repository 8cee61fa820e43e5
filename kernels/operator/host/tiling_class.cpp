#include "kernels/operator/host/tiling_class.h"

#include <fmt/core.h>

#include <utility>

#include "isa/errors.h"
#include "kernels/operator/host/guarded_call.h"
#include "kernels/operator/host/tiling_homes.h"
#include "kernels/operator/host_code.h"
#include "sim/runtime/save_tiling_data.h"

namespace aicsim::op {
namespace {

// Never freed, since static objects leave their homes after a thread's variables are gone.
std::vector<TilingHome>& Homes() {
  thread_local auto* homes = new std::vector<TilingHome>;
  return *homes;
}

// What went past the setters: through an array's pointer, or into a plain struct.
void WriteChanges(TilingHome& tie) {
  for (size_t i = 0; i < tie.sent.size(); ++i) {
    if (tie.sent[i] != tie.object[i]) tie.home[i] = tie.sent[i] = tie.object[i];
  }
}

}  // namespace

void GiveHome(void* object, size_t bytes, void* home) {
  LeaveHome(object, bytes);
  if (home == nullptr) return;
  const auto* begin = static_cast<const std::byte*>(object);
  Homes().push_back({begin, static_cast<std::byte*>(home), {begin, begin + bytes}});
}

void WriteHome(const void* field, size_t bytes) {
  for (TilingHome& tie : Homes()) {
    const size_t offset =
        reinterpret_cast<uintptr_t>(field) - reinterpret_cast<uintptr_t>(tie.object);
    if (offset >= tie.sent.size()) continue;
    std::memcpy(tie.home + offset, field, bytes);
    std::memcpy(&tie.sent[offset], field, bytes);
  }
}

void LeaveHome(const void* object, size_t bytes) {
  const auto is_its = [&](const TilingHome& tie) {
    return tie.object == object && tie.sent.size() == bytes;
  };
  for (TilingHome& tie : Homes()) {
    if (is_its(tie)) WriteChanges(tie);
  }
  std::erase_if(Homes(), is_its);
}

void SaveTilingClass(void* buffer, size_t capacity, const void* object, size_t bytes) {
  if (!IsInGuardedCall()) return host::SaveTilingData(buffer, capacity, object, bytes);
  if (bytes > capacity) {
    throw InputError(
        fmt::format("SaveToBuffer: {} B do not fit a destination of {} B", bytes, capacity));
  }
  std::memcpy(buffer, object, bytes);
}

TilingHomeScope::TilingHomeScope() : outer_(std::exchange(Homes(), {})) {}
TilingHomeScope::~TilingHomeScope() { Homes() = std::move(outer_); }

void TilingHomeScope::WriteAll() const {
  for (TilingHome& tie : Homes()) WriteChanges(tie);
}

void NameTilingClass(TilingStruct& layout, const char* name, size_t bytes) {
  layout.name = name;
  layout.bytes = bytes;
}

void AddTilingField(TilingStruct& layout, const char* type, const char* name, size_t offset,
                    size_t bytes, size_t count, DescribeTilingClass nested) {
  layout.fields.push_back(
      {.name = name, .type = type, .offset = offset, .bytes = bytes, .count = count});
  if (nested != nullptr) nested(layout.fields.back().nested.emplace_back());
}

}  // namespace aicsim::op
