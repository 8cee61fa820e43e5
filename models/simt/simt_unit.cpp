#include "models/simt/simt_unit.h"

#include <fmt/core.h>

#include "isa/simt/activity.h"
#include "models/simt/thread_block.h"

namespace aicsim::models {
namespace {

using isa::Memory;

// As for the scalar unit's polls.
constexpr double kStandstillShare = 0.001;
// A long wait is looked at less often, which ends it late by at most this share.
constexpr double kPollingShare = 1.0 / 64;
constexpr uint64_t kLineBytes = 128;

// The lines that a block reads, or those that it writes.
class Lines final : public L2::Client {
 public:
  Lines(Memory from, Memory to, Interlock& interlock) : work_{from, to}, interlock_(interlock) {}

  void Clear() {
    accesses.clear();
    is_pending_ = false;
    cost_ = {};
    work_.source_bytes = work_.target_bytes = 0;
  }

  void Submit(L2& l2, CoreId core, Cycles start, Cycles earliest_release) {
    std::erase_if(accesses, [](const isa::Access& at) { return at.at.memory != Memory::kGm; });
    if (accesses.empty()) return;
    for (const isa::Access& access : accesses) work_.source_bytes += access.bursts.bytes();
    work_.target_bytes = work_.source_bytes;
    is_pending_ = true;
    l2.Submit({core, accesses, &work_, start, earliest_release}, *this);
  }

  bool is_pending() const { return is_pending_; }
  const Cost& cost() const { return cost_; }
  uint64_t bytes() const { return work_.source_bytes; }

  std::vector<isa::Access> accesses;

 private:
  void OnServed(const GmAnswer& answer) override {
    is_pending_ = false;
    cost_ = answer.cost;
    interlock_.Resume(isa::Pipe::kVector);
  }

  isa::TransferWork work_;
  Interlock& interlock_;
  bool is_pending_ = false;
  Cost cost_;
};

}  // namespace

class SimtUnit::Parts {
 public:
  Parts(Environment& environment, const isa::Memories& memories, L2& l2, Interlock& interlock)
      : clock(environment.platform),
        environment_(environment),
        memories_(memories),
        l2_(l2),
        interlock_(interlock),
        block_(clock, [this](const Stretch& stretch) { OnStretch(stretch); }),
        reads_(Memory::kGm, Memory::kUb, interlock),
        writes_(Memory::kUb, Memory::kGm, interlock) {}

  std::optional<Cost> TryRun(Operation& operation, Launch& launch) {
    if (state_ == State::kIdle) Begin(operation, launch);
    if (state_ == State::kRunning && !TryThreads()) return std::nullopt;
    if (reads_.is_pending() || writes_.is_pending()) return std::nullopt;
    state_ = State::kIdle;
    activity_ = {Volume(calls.front().place.block_size), reads_.bytes(), writes_.bytes()};
    calls.pop_front();
    operation.description.work = isa::SimtWork{&activity_};
    for (const bool writes : {false, true}) {
      const isa::ByteRange hull = ub_hulls_[writes ? 1 : 0];
      operation.description.Touch(writes ? isa::AccessKind::kWrite : isa::AccessKind::kRead,
                                  "a value", {.address = hull.begin, .memory = Memory::kUb},
                                  {hull.end - hull.begin}, /*exact=*/false);
    }
    return Total();
  }

  bool is_idle() const { return state_ == State::kIdle; }

  void Reset() {
    block_.Abandon();
    l2_.Cancel(reads_);
    l2_.Cancel(writes_);
    calls.clear();
    state_ = State::kIdle;
  }

  std::deque<ThreadCall> calls;
  SimtClock clock;

 private:
  enum class State : uint8_t { kIdle, kRunning, kServed };

  void Begin(Operation& operation, Launch& launch) {
    event_ = &operation.event;
    launch_ = &launch;
    const ThreadCall& call = calls.front();
    clock.BeginBlock(Volume(call.place.block_size), call.ub_bytes_used);
    block_.Begin({call, memories_, environment_, *event_, launch.findings()});
    reads_.Clear();
    writes_.Clear();
    ub_hulls_ = {};
    resumed_ = 0;
    state_ = State::kRunning;
  }

  // Other cores can feel what threads do, so they wait for their time.
  bool TryThreads() {
    const Platform& platform = environment_.platform;
    for (;;) {
      const Cycles now = launch_->ChipTime(event_->start + resumed_);
      if (!environment_.timebase.HasCome(now)) {
        environment_.timebase.Notify(interlock_.wake(), now);
        return false;
      }
      environment_.executor.Settle();
      const ThreadBlock::Outcome outcome = block_.Run();
      if (outcome == ThreadBlock::Outcome::kFault) return Stop(block_.TakeFault());
      const Cycles end = event_->start + clock.Time();
      if (outcome == ThreadBlock::Outcome::kEnded) {
        launch_->progress().NoteBlockEnd(end);
        for (Lines* lines : {&reads_, &writes_})
          lines->Submit(l2_, event_->core, now, launch_->ChipTime(end));
        state_ = State::kServed;
        return true;
      }
      if (resumed_ == 0) launch_->progress().NoteBlockEnd(end);
      const Cycles waited = end - launch_->progress().last();
      const Cycles standstill = environment_.cycle_budget * kStandstillShare;
      if (waited > standstill) {
        return Stop({.kind = isa::FaultKind::kDeadlock,
                     .message = fmt::format("endless poll: for {:.0f} cycles, threads have done no "
                                            "more than wait for a word to change",
                                            standstill),
                     .hint = "check what is to change it; a block that has not started cannot",
                     .locations = {{block_.spinning_site()}}});
      }
      clock.Pass(std::max({platform.simt.hit_latency_cycles, waited * kPollingShare, 1.0}));
      resumed_ = clock.Time();
    }
  }

  bool Stop(Finding finding) {
    finding.core = CoreName(event_->core);
    launch_->Stop(std::move(finding));
    return false;
  }

  void OnStretch(const Stretch& stretch) {
    for (const SiteFootprint& footprint : stretch.footprints) {
      if (footprint.ranges.empty()) continue;
      const bool writes = Writes(footprint.site->use);
      if (footprint.ranges.back().begin >= isa::kGmBase)
        AppendAccesses(footprint, environment_.gm, kLineBytes,
                       (writes ? writes_ : reads_).accesses);
      isa::ByteRange& hull = ub_hulls_[writes ? 1 : 0];
      for (const isa::ByteRange& range : footprint.ranges) {
        if (range.begin >= isa::kGmBase) break;
        hull = Hull(hull, {isa::OperandAt(range.begin).address, isa::OperandAt(range.end).address});
      }
    }
    for (Observer* observer : launch_->observers()) observer->OnThreads(*event_, stretch);
  }

  Cost Total() const {
    const Cost& reads = reads_.cost();
    const Cost& writes = writes_.cost();
    const uint32_t lines = reads.l2_hits + reads.l2_misses;
    const Cycles own = clock.Time(lines == 0 ? 0 : static_cast<double>(reads.l2_misses) / lines);
    // Both were held for at least the time with no misses.
    const Cycles served = resumed_ + std::max(reads.occupancy, writes.occupancy);
    Cost cost{.occupancy = std::max(own, served),
              .l2_hits = reads.l2_hits + writes.l2_hits,
              .l2_misses = reads.l2_misses + writes.l2_misses,
              .l2_service = reads.l2_service + writes.l2_service,
              .hbm_service = reads.hbm_service + writes.hbm_service};
    const auto lose = [&](Penalty penalty, Cycles cycles) {
      cost.lost[isa::Index(penalty)] = static_cast<float>(cycles);
    };
    lose(Penalty::kBankConflict, clock.lost_to_banks());
    lose(Penalty::kL2Miss, own - clock.Time());
    lose(Penalty::kSharedBandwidth, cost.occupancy - own);
    return cost;
  }

  Environment& environment_;
  const isa::Memories& memories_;
  L2& l2_;
  Interlock& interlock_;
  ThreadBlock block_;
  Lines reads_;
  Lines writes_;
  State state_ = State::kIdle;
  const Event* event_ = nullptr;
  Launch* launch_ = nullptr;
  Cycles resumed_ = 0;  // From the block's start until its threads last looked at what they await.
  std::array<isa::ByteRange, 2> ub_hulls_;  // Read and written.
  isa::simt::Activity activity_;
};

SimtUnit::SimtUnit(Environment& environment, const isa::Memories& memories, L2& l2,
                   Interlock& interlock)
    : parts_(std::make_unique<Parts>(environment, memories, l2, interlock)) {}

SimtUnit::~SimtUnit() = default;

void SimtUnit::Enqueue(ThreadCall call) { parts_->calls.push_back(std::move(call)); }

std::optional<Cost> SimtUnit::TryRun(Operation& operation, Launch& launch) {
  return parts_->TryRun(operation, launch);
}

bool SimtUnit::is_idle() const { return parts_->is_idle(); }

void SimtUnit::BeginLaunch() { parts_->clock.EmptyCache(); }

void SimtUnit::Reset() { parts_->Reset(); }

}  // namespace aicsim::models
