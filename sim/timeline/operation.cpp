#include "sim/timeline/operation.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/sync/cross_core.h"
#include "models/sync/flags.h"
#include "models/timing/vf/function_time.h"

namespace aicsim::timeline {

namespace {

template <class... Small>
constexpr uint64_t PackBytes(Small... values) {
  uint64_t packed = 0;
  ((packed = packed << 8 | static_cast<uint8_t>(values)), ...);
  return packed;
}

constexpr uint64_t PackWords(uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; }

isa::Bursts GmBursts(const isa::Description& description) {
  for (const isa::Access& access : description.accesses) {
    if (access.at.memory == isa::Memory::kGm) return access.bursts;
  }
  return {};
}

Operation Describe(const models::Event& event) {
  Operation operation{.name = Name(event),
                      .site = event.site,
                      .kind = event.kind,
                      .pipe = event.pipe,
                      .core_kind = models::KindOf(event.core),
                      .automatic = event.automatic,
                      .flag = event.flag};
  if (event.description == nullptr) return operation;
  operation.work = event.description->work;
  if (event.function != nullptr)
    operation.function = std::make_shared<models::vf::FunctionTime>(*event.function);
  operation.gm = GmBursts(*event.description);
  for (const isa::Access& access : event.description->accesses) {
    const int memory = isa::Index(access.at.memory);
    operation.bypasses_l2 |= access.at.bypass_l2;
    if (access.reads()) operation.bytes_read[memory] += access.bursts.bytes();
    if (access.writes()) operation.bytes_written[memory] += access.bursts.bytes();
  }
  return operation;
}

}  // namespace

std::string Operation::Detail() const {
  if (const auto* transfer = std::get_if<isa::TransferWork>(&work)) {
    std::string text =
        fmt::format("{} to {}, ", ManualName(transfer->from), ManualName(transfer->to));
    if (gm.count > 1) {
      return text + fmt::format("{} x {} B, stride {} B", uint64_t{gm.count} * gm.outer_count,
                                gm.length, gm.stride);
    }
    return text + fmt::format("{} B", gm.length != 0 ? gm.bytes() : transfer->target_bytes);
  }
  if (const auto* cube = std::get_if<isa::CubeWork>(&work)) {
    return fmt::format("{} {}x{}x{}", Name(cube->type), cube->m, cube->n, cube->k);
  }
  if (const auto* vector = std::get_if<isa::VectorWork>(&work)) {
    return fmt::format("{} x {}", vector->elements, Name(vector->type));
  }
  if (function != nullptr) return fmt::format("{} register instructions", function->instructions);
  switch (kind) {
    case EventKind::kSetFlag:
    case EventKind::kWaitFlag:
      return fmt::format("{} {}", models::EventName(flag), flag.id);
    case EventKind::kCrossCoreSet:
    case EventKind::kCrossCoreWait:
      if (flag.mode == models::kMessageMode) return "Matmul message";
      // A wait takes the flag in whichever mode it was set.
      if (kind == EventKind::kCrossCoreWait) return fmt::format("flag {}", flag.id);
      return fmt::format("mode {}, flag {}", flag.mode, flag.id);
    case EventKind::kBarrier:
      return fmt::format("PIPE_{}", ManualName(pipe));
    default:
      return "";
  }
}

size_t OperationTable::Hash::operator()(const Key& key) const {
  uint64_t hash = 0;
  for (const uint64_t word : key) hash = (std::rotl(hash, 23) ^ word) * 0x9e3779b97f4a7c15;
  return hash >> 32;
}

OperationId OperationTable::Intern(const models::Event& event) {
  // The top byte keeps every key apart from an empty cache entry.
  Key key{PackBytes(1 + event.automatic, event.kind, event.pipe, models::KindOf(event.core),
                    event.flag.from, event.flag.to, event.flag.id, event.flag.mode),
          event.site};
  if (const isa::Description* description = event.description) {
    key[2] = reinterpret_cast<uintptr_t>(description->name);
    if (const auto* transfer = std::get_if<isa::TransferWork>(&description->work)) {
      const isa::Bursts gm = GmBursts(*description);
      key[1] |= PackBytes(transfer->from, transfer->to, transfer->form) << 32;
      key[3] = PackWords(transfer->source_bytes, transfer->target_bytes);
      key[4] = PackWords(gm.length, gm.count);
      key[5] = gm.stride;
    } else if (const auto* cube = std::get_if<isa::CubeWork>(&description->work)) {
      key[1] |= PackBytes(cube->type, description->accesses.size()) << 32;
      key[3] = PackWords(cube->m, cube->n);
      key[4] = cube->k;
    } else if (const auto* vector = std::get_if<isa::VectorWork>(&description->work)) {
      key[1] |= PackBytes(vector->type, vector->op) << 32;
      key[3] = vector->elements;
      key[4] = vector->repeats;
    } else if (event.function != nullptr) {
      key[3] = event.function->shape;
    }
    // Whatever else tells sizes and directions apart, as for scalar accesses.
    for (const isa::Access& access : description->accesses) {
      key[5] = key[5] * 1'000'003 +
               (access.bursts.bytes() << 16 | PackBytes(access.at.memory, access.kind)) +
               (uint64_t{access.at.bypass_l2} << 63);
    }
  }
  Entry& cached = cache_[Hash{}(key) & (cache_.size() - 1)];
  if (cached.key != key) {
    const auto [entry, added] = ids_.try_emplace(key, operations_.size());
    if (added) operations_.push_back(Describe(event));
    cached = {key, entry->second};
  }
  return cached.id;
}

}  // namespace aicsim::timeline
