#include "models/core/executor.h"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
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
  tbb::task_group round;
  // Batches are taken by number: on a SystemC stack, TBB would not let this thread steal tasks.
  std::atomic<size_t> next_batch;
};

Executor::Executor(GlobalMemory& gm, int cores, int threads, bool timing_only)
    : gm_(gm),
      timing_only_(timing_only),
      thread_count_(threads),
      held_{std::vector<Batch>(cores / kCoresPerGroup)},
      running_(held_),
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

  Batch& batch = held_.batches[GroupOf(core)];
  batch.steps.push_back({&type, &memories});
  const size_t offset = batch.instructions.size();
  batch.instructions.resize(offset + Words(type));
  std::memcpy(&batch.instructions[offset], instruction, type.bytes);
  for (const isa::Access& access : description.accesses) {
    if (access.at.memory != isa::Memory::kGm) continue;
    Hold(core, access);
    if (access.reads())
      batch.gm_reads.push_back({batch.steps.size() - 1, access.begin(), access.bursts});
  }
  if (++held_.instructions >= kMostHeldInstructions || held_.writes >= kMostHeldWrites)
    StartRound();
}

bool Executor::Conflicts(CoreId core, const isa::Access& access) const {
  return held_.Conflicts(core, access) || running_.Conflicts(core, access);
}

bool Executor::Round::Conflicts(CoreId core, const isa::Access& access) const {
  const isa::ByteRange range{access.begin(), access.end()};
  for (const HeldTraffic& held : traffic) {
    const isa::ByteRange whole = held.allocation->range;
    if (range.begin < whole.begin || range.begin >= whole.end + GlobalMemory::kGapBytes) continue;
    if (access.writes() && !Intersect(held.read, range).empty()) return true;
    for (const HeldWrite& write : held.writes) {
      if (write.core != core && !SharedBytes(write.access, access).empty()) return true;
    }
  }
  return false;
}

void Executor::Hold(CoreId core, const isa::Access& access) {
  const Allocation* allocation = gm_.Find(access.begin());
  std::vector<HeldTraffic>& all = held_.traffic;
  auto traffic = std::find_if(all.begin(), all.end(), [&](const HeldTraffic& held) {
    return held.allocation == allocation;
  });
  if (traffic == all.end()) traffic = all.insert(traffic, {.allocation = allocation});
  if (access.writes()) {
    traffic->writes.push_back({core, access});
    ++held_.writes;
  } else {
    traffic->read = Hull(traffic->read, {access.begin(), access.end()});
  }
}

void Executor::SettleFor(const isa::Access& access) {
  if (Conflicts(kNoCore, access)) Settle();
}

void Executor::Settle() {
  if (held_.instructions != 0) StartRound();
  AwaitRound();
}

void Executor::RunBatch(Batch& batch) {
  const uint64_t* instruction = batch.instructions.data();
  isa::ReadAhead read_ahead(batch.gm_reads);
  for (size_t done = 0; const auto [type, memories] : batch.steps) {
    read_ahead.Reach(done++);
    type->execute(instruction, *memories);
    instruction += Words(*type);
  }
  batch.steps.clear();
  batch.instructions.clear();
  batch.gm_reads.clear();
}

void Executor::StartRound() {
  AwaitRound();
  if (thread_count_ == 1 || held_.instructions < kLeastForThreads) {
    held_.Forget();
    for (Batch& batch : held_.batches) RunBatch(batch);
    return;
  }
  if (!threads_) {
    const int available = tbb::this_task_arena::max_concurrency();
    threads_ = std::make_unique<Threads>();
    threads_->arena.initialize(thread_count_ == 0 ? available : std::min(thread_count_, available));
  }
  std::swap(held_, running_);
  threads_->next_batch = 0;
  threads_->arena.execute([this] {
    for (int others = threads_->arena.max_concurrency() - 1; others > 0; --others)
      threads_->round.run([this] { TakeBatches(); });
  });
}

void Executor::TakeBatches() {
  for (size_t group; (group = threads_->next_batch++) < running_.batches.size();)
    RunBatch(running_.batches[group]);
}

void Executor::AwaitRound() {
  if (running_.instructions == 0) return;
  running_.Forget();
  threads_->arena.execute([this] { threads_->round.run_and_wait([this] { TakeBatches(); }); });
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
