#include "isa/reg/interpreter.h"

#include <fmt/core.h>

#include "isa/reg/carries.h"
#include "isa/reg/compute.h"
#include "isa/reg/ub_access.h"
#include "isa/reg/undefined_steps.h"

namespace aicsim::isa::reg {
namespace {

using Task = Schedule::Task;

// What the register of an unaligned store holds back: part of one block.
struct Carry {
  std::byte block[kBlockBytes];
  ByteRange held;  // In UB.
};

struct Ar {
  uint64_t bytes;
  uint64_t squeezed;
};

// Registers and memories: either their values, or which of their bits are undefined.
struct Side {
  std::byte* file = nullptr;
  std::byte* ub = nullptr;  // Null where there is no data.
  Ar* ar = nullptr;
};

// Its zeros are never written, so they last from run to run.
std::byte* OpenFile(const Schedule& schedule, int side) {
  struct alignas(64) Line {
    std::byte bytes[64];
  };
  static thread_local std::vector<Line> files[2];
  std::vector<Line>& file = files[side];
  // With room to read past the last register.
  file.resize(std::max(file.size(), (schedule.file_bytes() + Schedule::kRunBytes) / sizeof(Line)));
  return reinterpret_cast<std::byte*>(file.data());
}

ByteSet NonZeroBytes(const std::byte* bytes) {
  ByteSet set;
  for (uint32_t at = 0; at < kRegisterBytes; ++at) {
    if (bytes[at] != std::byte{}) set.Add(at);
  }
  return set;
}

void Spoil(std::byte* bits, const ByteSet& bytes) {
  bytes.ForEachRun(
      [=](uint32_t begin, uint32_t end) { std::memset(bits + begin, UINT8_MAX, end - begin); });
}

// Whole registers are by far the commonest, and a copy of a fixed size needs no call.
void Copy(std::byte* to, const std::byte* from, size_t bytes) {
  bytes == kRegisterBytes ? std::memcpy(to, from, kRegisterBytes) : std::memcpy(to, from, bytes);
}

class Interpreter {
 public:
  Interpreter(const Plan& plan, Arguments arguments, const Memories* memories)
      : plan_(plan),
        arguments_(arguments),
        schedule_(plan.schedule),
        values_{OpenFile(schedule_, 0)} {
    std::ranges::copy(schedule_.constants(), values_.file + Schedule::kConstants);
    if (memories != nullptr) Attach(values_, *memories);
  }

  void Note(Trace& trace) { trace_ = &trace; }
  void Note(Journal& journal) {
    journal_ = &journal;
    journal.BeforeWrite(reinterpret_cast<std::byte*>(values_.ar), sizeof(Ar));
  }
  void Note(const Shadow& shadow) {
    shadow_ = &shadow;
    bits_.file = OpenFile(schedule_, 1);
    Attach(bits_, shadow.bits);
    std::memset(bits_.file + Schedule::kUnset, shadow.unset ? UINT8_MAX : 0, kRegisterBytes);
    std::memset(bits_.file + Schedule::kConstants, 0, schedule_.constants().size());
  }

  void Run(RegisterFile* kept = nullptr) {
    for (const Task& task : schedule_.tasks()) {
      const Step& step = plan_.step(task.first);
      if (task.at_once && has_data() && AreRoundsAlike(task)) {
        ComputeTask(task);
        continue;
      }
      for (uint32_t round = 0; round < task.rounds; ++round) {
        const uint32_t index = task.StepIn(round);
        if (IsComputed(step.opcode)) {
          ComputeStep(index);
        } else if (has_data() || !plan_.is_steered[index]) {
          Access(index);
        }
      }
    }
    if (kept != nullptr)
      kept->assign(values_.file + Schedule::kConstants, values_.file + schedule_.file_bytes());
  }

 private:
  static void Attach(Side& side, const Memories& memories) {
    side.ub = memories.At({.memory = Memory::kUb});
    side.ar = memories.At<Ar>(kAr);
  }

  bool has_data() const { return values_.ub != nullptr; }
  bool follows() const { return shadow_ != nullptr; }

  std::byte* Result(const Side& side, uint32_t index, uint32_t which = 0) const {
    return side.file + schedule_.PlaceOf(ResultOf(index, which));
  }
  // Null for a mask that leaves no lane out.
  static const std::byte* At(const Side& side, uint32_t place) {
    return place == Schedule::kEveryLane ? nullptr : side.file + place;
  }
  const std::byte* Source(const Side& side, uint32_t index, Slot slot) const {
    return At(side, schedule_.PlaceOf(index, slot));
  }

  // The step whose undefined bits are followed. Two loads that race may see different values.
  Step AsFollowed(Step step) const {
    if (shadow_->race == nullptr && HasTwinSources(plan_.program, step))
      step.sources[1] = step.sources[0];
    return step;
  }

  bool AreRoundsAlike(const Task& task) const {
    const bool takes_argument = TakesArgument(plan_.step(task.first));
    if (!takes_argument && !follows()) return true;
    const auto of = [&](uint32_t round) {
      const Step& step = plan_.step(task.StepIn(round));
      return takes_argument ? arguments_[step.scalar]
                            : uint64_t{AsFollowed(step).sources[1] == step.sources[0]};
    };
    for (uint32_t round = 1; round < task.rounds; ++round) {
      if (of(round) != of(0)) return false;
    }
    return true;
  }

  void ComputeValues(Step step, const Operands& values) const {
    if (TakesArgument(step)) step.scalar = arguments_[step.scalar];
    Compute(step, values);
  }

  template <class Find>
  void ComputeWith(uint32_t index, size_t registers, Find find) {
    const Step& step = plan_.step(index);
    const auto operands = [&](const Side& side) -> Operands {
      return {registers,
              {find(side, 0), find(side, 1), find(side, 2)},
              find(side, kMaskSlot),
              step.Has(kMerges) ? find(side, kMergedSlot) : nullptr,
              {Result(side, index), Result(side, index, 1)}};
    };
    if (!has_data() && !follows()) return;
    const Operands values = operands(values_);
    if (has_data()) ComputeValues(step, values);
    if (!follows()) return;
    const Operands bits = operands(bits_);
    has_data() ? FollowUndefined(AsFollowed(step), bits, values, true)
               : FollowWithoutData(AsFollowed(step), plan_.masks, bits, values, *shadow_);
    if (Mixes(step.opcode)) NoteMixing(plan_.CallOf(index), bits, *shadow_);
  }

  void NoteUndefinedAddress(uint32_t index) {
    shadow_->has_undefined_address = true;
    if (shadow_->address_call == nullptr) shadow_->address_call = &plan_.CallOf(index);
  }

  void ComputeTask(const Task& task) {
    ComputeWith(task.first, task.rounds, [&](const Side& side, Slot slot) -> const std::byte* {
      const size_t bytes = task.gathered[slot];
      if (bytes == 0) return At(side, task.operands[slot]);
      std::byte* run = side.file + Schedule::kGathered + size_t{slot} * Schedule::kRunBytes;
      for (uint32_t round = 0; round < task.rounds; ++round) {
        const uint32_t place = schedule_.PlaceOf(task.StepIn(round), slot);
        // The first constant is a full mask.
        Copy(run + round * bytes,
             side.file + (place == Schedule::kEveryLane ? Schedule::kConstants : place), bytes);
      }
      return run;
    });
  }

  void ComputeStep(uint32_t index) {
    ComputeWith(index, 1, [&](const Side& side, Slot slot) { return Source(side, index, slot); });
    const Step& step = plan_.step(index);
    if (!step.Has(kUsesAr) || !has_data()) return;
    const std::byte* mask = Source(values_, index, kMaskSlot);
    values_.ar->squeezed =
        mask == nullptr ? kRegisterBytes : ByteSet::Of(mask).Active(Bytes(step.type)).size();
    if (follows() && !UndefinedLanes(index, Bytes(step.type)).empty()) NoteUndefinedAddress(index);
  }

  // Those whose bit of the mask is undefined.
  ByteSet UndefinedLanes(uint32_t index, uint32_t lane) const {
    const std::byte* mask = Source(bits_, index, kMaskSlot);
    return mask == nullptr || lane == 0 ? ByteSet() : ByteSet::Of(mask).Active(lane);
  }

  template <class Visit>
  void OnEachSide(Visit visit) {
    if (has_data()) visit(values_);
    if (follows()) visit(bits_);
  }

  void Access(uint32_t index) {
    const Step& step = plan_.step(index);
    if (step.opcode == Opcode::kClearAr) return OnEachSide([](Side& side) { side.ar->bytes = 0; });
    if (IsUnalignedStore(step.opcode)) return StoreUnaligned(index);
    // Loads take their bytes straight from UB, so a store finds their carry empty.
    if (IsAnyOf(step.opcode, Opcode::kLoadUnAlignPre, Opcode::kLoadUnAlign))
      CarryOf(values_, index, step.opcode == Opcode::kLoadUnAlign ? 1 : 0).held = {};
    if (step.opcode == Opcode::kLoadUnAlignPre) return;

    const std::byte* mask = Source(values_, index, kMaskSlot);
    FindMoves(step, plan_.CallOf(index), mask, Source(values_, index, IndexSlot(step)), moves_);
    if (trace_ != nullptr || follows()) NoteMoves(index);
    if (follows() && HasIndices(step.opcode)) {
      const ByteSet lanes = mask == nullptr ? ByteSet::All() : ByteSet::Of(mask);
      const ByteSet undefined = NonZeroBytes(Source(bits_, index, IndexSlot(step)));
      if (!(undefined & IndexBytes(step, lanes.Active(LaneBytes(step)))).empty())
        NoteUndefinedAddress(index);
    }
    OnEachSide([&](Side& side) { ReadsUb(step.opcode) ? Load(side, index) : Store(side, index); });
  }

  ByteSet UsedOfLoad(uint32_t index) const {
    const ByteSet& first = plan_.used.Of(ResultOf(index));
    const bool has_two = KindOfResult(plan_.step(index), 1) == RegisterKind::kData;
    return has_two ? first | plan_.used.Of(ResultOf(index, 1)) : first;
  }

  [[noreturn]] void FailOutside(uint32_t index, const Move& move) const {
    const char* verb = ReadsUb(plan_.step(index).opcode) ? "reads" : "writes";
    throw CallFault(FaultKind::kOutOfBounds, plan_.CallOf(index),
                    static_cast<int64_t>(move.address) < 0
                        ? fmt::format("{} {} bytes before the start of UB", verb, -move.address)
                        : fmt::format("{} UB [{:#x}, {:#x}), past the end of UB ({} bytes)", verb,
                                      move.address, move.address + move.length, plan_.ub_bytes));
  }

  void NoteMoves(uint32_t index) {
    const Step& step = plan_.step(index);
    const ByteSet used = ReadsUb(step.opcode) ? UsedOfLoad(index) : ByteSet::All();
    for (const Move& move : moves_.all()) {
      if (move.address > plan_.ub_bytes || move.length > plan_.ub_bytes - move.address)
        FailOutside(index, move);
      const Move part = UsedPart(step, move, used);
      if (trace_ == nullptr || part.length == 0) continue;
      const auto begin = static_cast<uint32_t>(part.address);
      std::vector<Touch>& touches = trace_->touches;
      if (!touches.empty() && touches.back().step == index && touches.back().end == begin) {
        touches.back().end += part.length;
      } else {
        touches.push_back({index, begin, begin + part.length});
      }
    }
    if (trace_ != nullptr && step.opcode == Opcode::kScatter) CheckDistinct(index);
  }

  void CheckDistinct(uint32_t index) {
    if (std::ranges::is_sorted(moves_.all(), std::less_equal(), &Move::address)) return;
    sorted_.assign(moves_.all().begin(), moves_.all().end());
    std::ranges::sort(sorted_, {}, &Move::address);
    const std::byte* data = Source(values_, index, 0);
    const auto twice = std::ranges::adjacent_find(sorted_, [&](const Move& a, const Move& b) {
      return a.address == b.address && std::memcmp(data + a.at, data + b.at, a.length) != 0;
    });
    if (twice == sorted_.end()) return;
    Report(index, Severity::kWarning, FaultKind::kRace,
           fmt::format("two lanes store different values at UB address {:#x}", twice->address),
           "the manual leaves open which of them stays; here the higher lane's does");
  }

  void Load(const Side& side, uint32_t index) {
    const Step& step = plan_.step(index);
    const bool is_direct = IsLaidOutAsRegister(step);
    std::byte* window = is_direct ? Result(side, index) : window_;
    if (&side == &bits_) {
      // The shadow says nothing of the bytes that go unused.
      std::memset(window, 0,
                  is_direct ? (step.opcode == Opcode::kLoadMask ? kMaskBytes : kRegisterBytes)
                            : kWindowBytes);
      for (const Move& move : moves_.all()) {
        const Move part = UsedPart(step, move, UsedOfLoad(index));
        Copy(window + part.at, side.ub + part.address, part.length);
      }
      if (shadow_->race != nullptr) SpoilRaced(index, window);
      if (step.opcode != Opcode::kGatherBlocks)
        Spoil(window, UndefinedLanes(index, LaneBytes(step)));
    } else {
      if (LeavesGaps(step.opcode)) std::memset(window, 0, kRegisterBytes);
      for (const Move& move : moves_.all())
        Copy(window + move.at, side.ub + move.address, move.length);
    }
    if (!is_direct) Spread(step, window, Result(side, index), Result(side, index, 1));
  }

  void SpoilRaced(uint32_t index, std::byte* window) const {
    for (const Touch& raced :
         std::ranges::equal_range(shadow_->race->raced_reads, index, {}, &Touch::step)) {
      for (const Move& move : moves_.all()) {
        const ByteRange both =
            Intersect({raced.begin, raced.end}, {move.address, move.address + move.length});
        if (!both.empty())
          std::memset(window + move.at + (both.begin - move.address), UINT8_MAX,
                      both.end - both.begin);
      }
    }
  }

  void Store(const Side& side, uint32_t index) {
    const Step& step = plan_.step(index);
    const std::byte* data = step.opcode == Opcode::kStoreAr
                                ? reinterpret_cast<const std::byte*>(side.ar)
                                : Source(side, index, 0);
    if (&side == &bits_ && LaneBytes(step) != 0) {
      std::memcpy(spoiled_, data, kRegisterBytes);
      Spoil(spoiled_, UndefinedLanes(index, LaneBytes(step)));
      data = spoiled_;
    }
    if (IsLaidOutAsRegister(step)) return Write(side, data);
    Pack(step, data, Source(side, index, 1), window_);
    Write(side, window_);
  }

  void Write(const Side& side, const std::byte* window) {
    for (const Move& move : moves_.all()) {
      if (journal_ != nullptr && &side == &values_)
        journal_->BeforeWrite(side.ub + move.address, move.length);
      Copy(side.ub + move.address, window + move.at, move.length);
    }
  }

  Carry& CarryOf(const Side& side, uint32_t index, uint32_t which = 0) const {
    return *reinterpret_cast<Carry*>(Result(side, index, which));
  }

  // The window begins at the address's block. Whole blocks go to UB, and the rest stays behind.
  void StoreUnaligned(uint32_t index) {
    const Step& step = plan_.step(index);
    const bool is_post = step.opcode == Opcode::kStoreUnAlignPost;
    const auto carry_on = [&](const Side& side) -> const Carry& {
      return *reinterpret_cast<const Carry*>(Source(side, index, CarrySlot(step)));
    };
    uint64_t address = step.scalar;
    uint64_t bytes = UnalignedBytes(step);
    if (step.Has(kUsesAr)) {
      address += values_.ar->bytes;
      if (!is_post) bytes = std::min<uint64_t>(values_.ar->squeezed, kRegisterBytes);
      if (step.mode != kLeavesAr) values_.ar->bytes += bytes;
      if (follows() && bits_.ar->bytes != 0) NoteUndefinedAddress(index);
    }
    ByteRange held = carry_on(values_).held;
    if (!held.empty() && held.end != address) {
      Report(index, Severity::kError, FaultKind::kState,
             fmt::format("it goes on at UB address {:#x}, but its unaligned register still holds "
                         "the bytes [{:#x}, {:#x}), which are lost",
                         address, held.begin, held.end),
             "call StoreUnAlignPost with the address where the last store ended");
      held = {};
    }
    const uint64_t window = BlockOf(address);
    const uint64_t begin = held.empty() ? address : held.begin;
    const uint64_t end = is_post ? address : BlockOf(address + bytes);
    moves_.Clear();
    if (begin < end) moves_.Add(begin, end - begin, begin - window);
    if (trace_ != nullptr || follows()) NoteMoves(index);
    OnEachSide([&](Side& side) {
      std::memcpy(window_, carry_on(side).block, kBlockBytes);
      if (IsLaidOutAsRegister(step)) {
        Copy(window_ + (address - window), Source(side, index, 0), bytes);
      } else {
        Pack(step, Source(side, index, 0), nullptr, window_ + (address - window));
      }
      Write(side, window_);
      if (!is_post) std::memcpy(CarryOf(side, index).block, window_ + (end - window), kBlockBytes);
    });
    if (is_post) return;
    held = CarryOf(values_, index).held = {std::max(begin, end), address + bytes};
    if (trace_ != nullptr && !held.empty() && plan_.used.Of(ResultOf(index)).empty())
      AddOnce(trace_->problems, NeverFlushed(plan_.CallOf(index), held));
  }

  void Report(uint32_t index, Severity severity, FaultKind kind, std::string_view message,
              const char* hint) {
    if (trace_ == nullptr) return;
    const Call& call = plan_.CallOf(index);
    AddOnce(trace_->problems,
            {severity, kind, fmt::format("{}: {}", call.name, message), hint, call.site});
  }

  const Plan& plan_;
  Arguments arguments_;
  const Schedule& schedule_;
  Side values_;
  Side bits_;
  Trace* trace_ = nullptr;
  Journal* journal_ = nullptr;
  const Shadow* shadow_ = nullptr;
  Moves moves_;
  std::vector<Move> sorted_;
  alignas(64) std::byte window_[kWindowBytes];
  alignas(64) std::byte spoiled_[kRegisterBytes];
};

}  // namespace

void Survey(const Plan& plan, Trace& trace) {
  Interpreter interpreter(plan, {}, nullptr);
  interpreter.Note(trace);
  interpreter.Run();
}

void Run(const Plan& plan, Arguments arguments, const Memories& memories, RegisterFile* kept) {
  Interpreter(plan, arguments, &memories).Run(kept);
}

void Run(const Plan& plan, Arguments arguments, const Memories& memories, RegisterFile* kept,
         Journal& journal, Trace& trace) {
  Interpreter interpreter(plan, arguments, &memories);
  interpreter.Note(journal);
  interpreter.Note(trace);
  interpreter.Run(kept);
}

void Follow(const Plan& plan, Arguments arguments, const Shadow& shadow) {
  // Without data, nothing says what such a function writes, or where.
  if (shadow.values == nullptr && plan.any_is_steered) return shadow.SetResults(false);
  Interpreter interpreter(plan, arguments, shadow.values);
  Journal journal;
  if (shadow.values != nullptr) interpreter.Note(journal);
  interpreter.Note(shadow);
  try {
    interpreter.Run();
  } catch (const CallFault&) {
    shadow.SetResults(true);
  }
  journal.Undo();
}

}  // namespace aicsim::isa::reg
