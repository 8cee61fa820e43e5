#include "models/executor.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstring>

#include "isa/arithmetic.h"

namespace aicsim::models {
namespace {

constexpr size_t kMostHeldInstructions = 1 << 16;
constexpr size_t kMostHeldWrites = 512;
// Below this, waking threads costs more than it saves.
constexpr size_t kLeastForThreads = 256;
constexpr CoreId kNoCore = -1;

size_t Words(const isa::InstructionType& type) { return CeilDiv(type.bytes, sizeof(uint64_t)); }

}  // namespace

struct Executor::Threads {
  tbb::task_arena arena;
};

Executor::Executor(GlobalMemory& gm, int cores, int threads, bool timing_only)
    : gm_(gm),
      timing_only_(timing_only),
      thread_count_(threads),
      batches_(cores / kCoresPerGroup),
      uncomputed_(cores) {}

Executor::~Executor() = default;

void Executor::Run(CoreId core, const isa::Memories& memories, const isa::InstructionType& type,
                   const void* instruction, const isa::Description& description) {
  if (timing_only_) return Skip(core, description);

  bool hold = KindOf(core) == isa::CoreKind::kCube;
  bool settle = false;
  for (const isa::Access& access : description.accesses) {
    if (access.at.memory == isa::Memory::kGm) {
      settle = settle || Conflicts(core, access);
    } else if (HolderOf(core, access.at) != core) {
      hold = false;
      settle = true;
    }
  }
  if (settle) Settle();
  if (!hold) return type.execute(instruction, memories);

  Batch& batch = batches_[GroupOf(core)];
  batch.memories = &memories;
  batch.types.push_back(&type);
  const size_t offset = batch.instructions.size();
  batch.instructions.resize(offset + Words(type));
  std::memcpy(&batch.instructions[offset], instruction, type.bytes);
  for (const isa::Access& access : description.accesses) {
    if (access.at.memory != isa::Memory::kGm) continue;
    Hold(core, access);
    if (access.reads())
      batch.gm_reads.push_back({batch.types.size() - 1, access.begin(), access.bursts});
  }
  if (++held_instructions_ >= kMostHeldInstructions || held_writes_ >= kMostHeldWrites) Settle();
}

bool Executor::Conflicts(CoreId core, const isa::Access& access) const {
  const isa::ByteRange range{access.begin(), access.end()};
  for (const HeldTraffic& traffic : traffic_) {
    const isa::ByteRange whole = traffic.allocation->range;
    if (range.begin < whole.begin || range.begin >= whole.end + GlobalMemory::kGapBytes) continue;
    if (access.writes() && !Intersect(traffic.read, range).empty()) return true;
    for (const HeldWrite& write : traffic.writes) {
      if (write.core != core && !SharedBytes(write.access, access).empty()) return true;
    }
  }
  return false;
}

void Executor::Hold(CoreId core, const isa::Access& access) {
  const Allocation* allocation = gm_.Find(access.begin());
  auto traffic = std::find_if(traffic_.begin(), traffic_.end(), [&](const HeldTraffic& held) {
    return held.allocation == allocation;
  });
  if (traffic == traffic_.end()) traffic = traffic_.insert(traffic, {.allocation = allocation});
  if (access.writes()) {
    traffic->writes.push_back({core, access});
    ++held_writes_;
  } else {
    traffic->read = Hull(traffic->read, {access.begin(), access.end()});
  }
}

void Executor::SettleFor(const isa::Access& access) {
  if (Conflicts(kNoCore, access)) Settle();
}

void Executor::Settle() {
  if (held_instructions_ == 0) return;
  const auto run = [this](size_t group) {
    Batch& batch = batches_[group];
    const uint64_t* instruction = batch.instructions.data();
    isa::ReadAhead read_ahead(batch.gm_reads);
    for (size_t done = 0; const isa::InstructionType* type : batch.types) {
      read_ahead.Reach(done++);
      type->execute(instruction, *batch.memories);
      instruction += Words(*type);
    }
    batch.types.clear();
    batch.instructions.clear();
    batch.gm_reads.clear();
  };
  const bool alone = thread_count_ == 1 || held_instructions_ < kLeastForThreads;
  held_instructions_ = 0;
  held_writes_ = 0;
  traffic_.clear();
  if (alone) {
    for (size_t group = 0; group < batches_.size(); ++group) run(group);
    return;
  }
  if (!threads_) {
    const int available = tbb::this_task_arena::max_concurrency();
    threads_ = std::make_unique<Threads>();
    threads_->arena.initialize(thread_count_ == 0 ? available : std::min(thread_count_, available));
  }
  threads_->arena.execute(
      [&] { tbb::parallel_for(size_t{0}, batches_.size(), run, tbb::simple_partitioner()); });
}

void Executor::Skip(CoreId core, const isa::Description& description) {
  for (const isa::Access& access : description.accesses) {
    if (!access.writes()) continue;
    const isa::Memory memory = access.at.memory;
    isa::ByteRange& hull = memory == isa::Memory::kGm
                               ? gm_.Find(access.begin())->uncomputed
                               : uncomputed_[HolderOf(core, access.at)][Index(memory)];
    hull = Hull(hull, {access.begin(), access.end()});
  }
}

bool Executor::IsComputed(CoreId core, const isa::Access& access) const {
  const isa::ByteRange hull = access.at.memory == isa::Memory::kGm
                                  ? gm_.Find(access.begin())->uncomputed
                                  : uncomputed_[core][Index(access.at.memory)];
  return Intersect(hull, {access.begin(), access.end()}).empty();
}

}  // namespace aicsim::models
