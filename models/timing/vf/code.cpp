#include "models/timing/vf/code.h"

#include <algorithm>

namespace aicsim::models::vf {
namespace {

constexpr uint32_t kNever = UINT32_MAX;

struct Allocated {
  std::vector<Instruction> instructions;
  int most_live = 0;
};

Allocated NoteLifetimes(const Code& code) {
  Allocated result{std::vector<Instruction>(code.size())};
  std::vector<uint8_t> used_later(2 * code.size());
  int live = 0;
  for (size_t i = code.size(); i-- > 0;) {
    Instruction& instruction = result.instructions[i] = code[i].instruction;
    for (uint32_t which = 0; which < instruction.takes; ++which) {
      if (used_later[ValueOf(i, which)] != 0) {
        --live;
      } else {
        ++instruction.frees;
      }
    }
    int count = 0;
    for (const Value source : code[i].sources) {
      if (source == kNoValue) continue;
      if (const size_t distance = i - NodeOf(source); distance < kHorizon)
        instruction.sources[count++] = static_cast<uint8_t>(distance);
      if (!IsData(code, source) || used_later[source] != 0) continue;
      used_later[source] = 1;
      ++instruction.frees;
      ++live;
    }
    result.most_live = std::max(result.most_live, live);
  }
  return result;
}

// The manual: the compiler swaps registers out to UB and back, and adds barriers. This one evicts
// the value that is needed last.
class Spiller {
 public:
  Spiller(const Code& code, const RegisterTiming& timing)
      : code_(code), timing_(timing), values_(2 * code.size()), later_uses_(code.size()) {
    for (size_t i = code.size(); i-- > 0;) {
      for (int slot = 0; slot < kMostSources; ++slot) {
        if (const Value source = code[i].sources[slot]; source != kNoValue)
          later_uses_[i][slot] = values_[source].next_use;
      }
      for (const Value source : code[i].sources) {
        if (source != kNoValue) values_[source].next_use = static_cast<uint32_t>(i);
      }
    }
  }

  Code Run() {
    for (size_t i = 0; i < code_.size(); ++i) {
      Node node = code_[i];
      place_ = node.instruction.place;
      for (const Value source : node.sources) {
        if (IsData(code_, source) && std::ranges::count(resident_, source) == 0) Reload(source);
      }
      for (int slot = 0; slot < kMostSources; ++slot) {
        if (node.sources[slot] == kNoValue) continue;
        State& source = values_[node.sources[slot]];
        source.next_use = later_uses_[i][slot];
        node.sources[slot] = source.name;
      }
      std::erase_if(resident_, [&](Value value) { return values_[value].next_use == kNever; });
      MakeRoom(node.instruction.takes);
      for (uint32_t which = 0; which < 2; ++which) {
        State& result = values_[ValueOf(i, which)];
        result.name = ValueOf(spilled_.size(), which);
        if (which < node.instruction.takes && result.next_use != kNever)
          resident_.push_back(ValueOf(i, which));
      }
      spilled_.push_back(node);
    }
    return std::move(spilled_);
  }

 private:
  struct State {
    uint32_t next_use = kNever;
    Value name = kNoValue;  // In the new code.
    size_t stored_at = kNever;
  };

  Node& Add(RegisterOp op) {
    const auto cycles = static_cast<uint16_t>(timing_.ops[isa::Index(op)].interval);
    return spilled_.emplace_back(
        Node{{.place = place_, .cycles = cycles, .op = op, .flags = Instruction::kSpills}});
  }

  void MakeRoom(size_t registers) {
    while (resident_.size() + registers > kDataRegisters) {
      const auto evicted = std::ranges::max_element(
          resident_, {}, [&](Value value) { return values_[value].next_use; });
      if (State& state = values_[*evicted]; state.stored_at == kNever) {
        state.stored_at = spilled_.size();
        Add(RegisterOp::kStore).sources[0] = state.name;
      }
      resident_.erase(evicted);
    }
  }

  void Reload(Value value) {
    MakeRoom(1);
    if (values_[value].stored_at >= last_barrier_) {
      last_barrier_ = spilled_.size();
      Add(RegisterOp::kLogic).instruction.flags |=
          Instruction::kBarrier | Instruction::kAfterStores;
    }
    values_[value].name = ValueOf(spilled_.size());
    Add(RegisterOp::kLoad).instruction.takes = 1;
    resident_.push_back(value);
  }

  const Code& code_;
  const RegisterTiming& timing_;
  std::vector<State> values_;
  std::vector<std::array<uint32_t, kMostSources>> later_uses_;
  std::vector<Value> resident_;
  Code spilled_;
  size_t last_barrier_ = 0;
  uint16_t place_ = 0;
};

}  // namespace

std::vector<Instruction> AllocateRegisters(const Code& code, const RegisterTiming& timing) {
  Allocated allocated = NoteLifetimes(code);
  if (allocated.most_live > kDataRegisters) allocated = NoteLifetimes(Spiller(code, timing).Run());
  return std::move(allocated.instructions);
}

}  // namespace aicsim::models::vf
