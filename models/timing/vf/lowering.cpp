#include "models/timing/vf/lowering.h"

#include <utility>

#include "models/timing/vf/code.h"
#include "models/timing/vf/sequences.h"
#include "models/timing/vf/ub_access.h"

namespace aicsim::models::vf {
namespace {

using isa::reg::Opcode;
using isa::reg::Step;
using isa::reg::Traffic;

uint8_t DataResults(const Step& step) {
  const auto is_data = [&](uint32_t which) {
    return KindOfResult(step, which) == isa::reg::RegisterKind::kData;
  };
  return static_cast<uint8_t>(is_data(0) + is_data(1));
}

class Lowering {
 public:
  Lowering(const Platform& platform, const isa::reg::Program& program, const Loops& loops)
      : platform_(platform),
        steps_(program.steps()),
        loops_(loops),
        calls_(program.calls().size()) {
    code_.reserve(program.steps().size());
    last_nodes_.reserve(program.steps().size());
    for (const Step& step : program.steps()) {
      pending_flags_ |= loops.flags[last_nodes_.size()];
      // A constant mask is hoisted out of its loops. The manual says that other invariants, such
      // as a Duplicate, run in every turn.
      Call& call = calls_[step.call];
      if (step.opcode != Opcode::kMaskPattern || call.sequence.empty()) {
        step.opcode == Opcode::kBarrier ? AddBarrier(step) : AddSequence(step, call.sequence);
        call.last_node = static_cast<uint32_t>(code_.size() - 1);
      }
      last_nodes_.push_back(call.last_node);
    }
  }

  const Code& code() const { return code_; }

 private:
  struct Call {
    Sequence sequence;
    uint32_t last_node = 0;
  };

  Value Find(isa::reg::Result result) const {
    if (result == isa::reg::kNoResult) return kNoValue;
    // Unaligned accesses follow each other at the full rate, so their carry holds up nothing.
    if (KindOfResult(steps_[isa::reg::StepOf(result)], result % 2) ==
        isa::reg::RegisterKind::kCarry)
      return kNoValue;
    return ValueOf(last_nodes_[isa::reg::StepOf(result)], result % 2);
  }

  Node& Add(const Step& step, RegisterOp op) {
    const auto cycles = static_cast<uint16_t>(platform_.vf.ops[isa::Index(op)].interval);
    return code_.emplace_back(Node{{.place = loops_.place_of_call[step.call],
                                    .cycles = cycles,
                                    .op = op,
                                    .flags = std::exchange(pending_flags_, 0)}});
  }

  void AddBarrier(const Step& step) {
    const auto earlier = static_cast<Traffic>(step.mode);
    uint8_t& flags = Add(step, RegisterOp::kLogic).instruction.flags;
    flags |= Instruction::kBarrier;
    if (isa::IsAnyOf(earlier, Traffic::kVectorLoad, Traffic::kVectorAll))
      flags |= Instruction::kAfterLoads;
    if (isa::IsAnyOf(earlier, Traffic::kVectorStore, Traffic::kVectorAll))
      flags |= Instruction::kAfterStores;
  }

  void AddSequence(const Step& step, Sequence& sequence) {
    if (sequence.empty()) sequence = SequenceOf(step);
    Sources sources = {Find(step.sources[0]), Find(step.sources[1]), Find(step.sources[2]),
                       Find(step.mask), kNoValue};
    for (const Stage& stage : sequence) {
      Sources results = kNoSources;  // The last of a wide stage stand for all of it.
      for (int i = 0; i < stage.width; ++i) {
        results[i % (kMostSources - 1)] = ValueOf(code_.size());
        Node& node = Add(step, stage.op);
        node.sources = sources;
        node.instruction.takes = stage.op == RegisterOp::kMask ? 0 : 1;
      }
      sources = results;
    }
    Node& last = code_.back();
    last.sources.back() = Find(step.merged);
    last.instruction.takes = DataResults(step);
    if (ReadsUb(step.opcode) || WritesUb(step.opcode))
      NoteAccess(platform_.ub_banks, step, last.instruction);
  }

  const Platform& platform_;
  std::span<const Step> steps_;
  const Loops& loops_;
  std::vector<Call> calls_;
  std::vector<uint32_t> last_nodes_;  // By step.
  uint8_t pending_flags_ = 0;
  Code code_;
};

}  // namespace

std::vector<Instruction> Lower(const Platform& platform, const isa::reg::Program& program,
                               const Loops& loops) {
  return AllocateRegisters(Lowering(platform, program, loops).code(), platform.vf);
}

}  // namespace aicsim::models::vf
