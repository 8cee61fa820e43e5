// Records the register instructions that a core's kernel code makes, and issues them as one.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "isa/footprint.h"
#include "isa/reg/invocation.h"
#include "isa/reg/problem.h"
#include "isa/reg/program.h"
#include "models/diagnosis/source_sites.h"

namespace aicsim::isa::reg {
class JoinedParts;
struct Plan;
struct PlannedFunction;
}  // namespace aicsim::isa::reg

namespace aicsim::models {

class Scalar;

class FunctionRecorder {
 public:
  static constexpr uint32_t kMostSteps = 1 << 21;

  explicit FunctionRecorder(Scalar& scalar);
  ~FunctionRecorder();

  bool is_open() const { return depth_ != 0; }
  // Whether a scalar access is part of a function, and so work of the vector pipe.
  bool Takes(const isa::Access& access) const {
    return is_open() && access.at.memory == isa::Memory::kUb;
  }
  // After a fault.
  void Reset() { depth_ = 0; }

  void Begin();
  void End();
  void Record(const char* name, const isa::reg::Operation& operation, isa::reg::Value* first,
              isa::reg::Value* second);

  // Whether it has recorded a step since this was last asked.
  bool TakeProgress();

  // For one that it Takes. The body needs the value now, so the vector pipe's work runs first, with
  // what was recorded if that reaches the same bytes.
  void BeforeScalarAccess(const isa::Access& access, bool is_checked);
  // For a dump: runs what was recorded. Null if this function has not written the data register.
  const std::byte* Inspect(isa::reg::Value value);

 private:
  using Function = std::shared_ptr<const isa::reg::PlannedFunction>;
  using Result = isa::reg::Result;
  using Step = isa::reg::Step;

  // Equal ones have the same site, and are found sooner.
  struct Line {
    const AicsimSourceLine* at = nullptr;
    SiteId caller = kUnknownSite;

    bool operator==(const Line&) const = default;
  };
  struct KnownCall {
    const char* name;
    SiteId site;
    uint16_t next;  // The call that followed it last time.
    uint64_t form;  // The opcode, the types, the modes and the flags, as they were asked for.
    uint8_t flags;  // As the control register makes them.
    bool takes_argument;
    Line line = {};
    const isa::reg::Value* first_targets[2] = {};  // The first new variables that it wrote.
  };
  // Steps that were issued before the function's end.
  struct Part {
    Function function;
    std::vector<std::byte> registers;
    std::vector<bool> flushed;
    uint32_t start = 0;  // Its first step's place in the whole.

    const std::byte* BytesOf(Result result) const;
  };
  struct Issued {
    uint64_t sequence;  // Its place in the core's program order.
    Function function;
    isa::reg::Invocation invocation;
  };
  // Of one call's steps so far.
  struct Reach {
    isa::ByteRange bytes;
    bool writes = false;
  };

  static Line CurrentLine();
  [[noreturn]] void Refuse(const char* name);
  void BeginPart();
  void EndPart();
  void Join(const isa::reg::Plan& plan);
  void Report(const isa::reg::Problem& problem);
  uint16_t FindCall(const char* name, SiteId site, uint64_t form, const isa::reg::Operation&);
  Result Resolve(isa::reg::Value value, isa::reg::Slot slot, uint16_t& foreign);
  Result Import(isa::reg::Value value, isa::reg::Slot slot, uint16_t& foreign);
  Result Give(isa::reg::RegisterKind kind, const isa::reg::RegisterBytes& bytes,
              uint16_t variable = 0);
  uint16_t VariableOf(isa::reg::Value value) const;
  uint16_t EarlierVariableOf(isa::reg::Value value) const;
  uint16_t NewVariable(uint16_t call, uint32_t which, const isa::reg::Value* target);
  void FinishAccess(Step& step);
  void MarkFlushed(Result carry);
  bool MayReach(const isa::Access& access);
  Function Issue(std::vector<std::byte>* registers);

  Scalar& scalar_;
  uint32_t depth_ = 0;
  SiteId site_ = kUnknownSite;
  uint64_t first_id_ = 0;  // Of this part's values.
  uint64_t hash_ = 0;
  uint16_t last_call_ = 0;
  isa::reg::Program program_;
  isa::reg::Invocation invocation_;
  std::vector<KnownCall> calls_;
  // By call and address: those that are not the first of their call, as in an array.
  std::map<std::pair<uint16_t, const isa::reg::Value*>, uint16_t> further_variables_;
  size_t steps_at_checkpoint_ = 0;
  std::vector<bool> flushed_;  // By Result: the carries that a StoreUnAlignPost has emptied.

  std::vector<Reach> reaches_;
  size_t steps_in_reaches_ = 0;
  std::unordered_map<uint64_t, Part> parts_;         // By first id.
  std::unordered_map<uint64_t, Result> imported_;    // By id.
  std::map<uint64_t, isa::reg::Problem> unflushed_;  // By id: carries that earlier parts left.
  std::unique_ptr<isa::reg::JoinedParts> joined_;
  std::vector<isa::reg::Touch> touches_;  // Of the latest part's rehearsal.

  std::deque<Issued> in_flight_;  // Until the vector pipe is past them.
};

}  // namespace aicsim::models
