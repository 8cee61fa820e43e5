#include "models/core/function_recorder.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "isa/reg/carries.h"
#include "isa/reg/compute.h"
#include "isa/reg/function.h"
#include "isa/reg/joined_parts.h"
#include "isa/reg/scalar_order.h"
#include "isa/reg/ub_access.h"
#include "models/core/scalar.h"
#include "models/diagnosis/register_findings.h"

namespace aicsim::models {
namespace {

using namespace isa::reg;
using isa::FaultKind;

constexpr uint64_t kIdsPerPart = 4 * uint64_t{FunctionRecorder::kMostSteps};
// Two variables for each must fit a Step's 16 bits.
constexpr size_t kMostCalls = (1 << 15) - 1;
constexpr size_t kMostParts = 1 << 15;

uint64_t FormOf(const isa::reg::Operation& operation) {
  // In two parts, as the kernel has just stored them.
  uint32_t head = 0;
  uint16_t tail = 0;
  static_assert(offsetof(isa::reg::Operation, flags) + 1 == sizeof head + sizeof tail);
  std::memcpy(&head, &operation, sizeof head);
  std::memcpy(&tail, &operation.part, sizeof tail);
  return uint64_t{tail} << 32 | head;
}

// The cores take turns with one buffer, which then stays in the host's cache.
Program& SpareProgram() {
  static Program spare;
  return spare;
}

// Makes `site` the current one while it lives.
class AtSite {
 public:
  explicit AtSite(SiteId site) : frame_{nullptr, nullptr, site} { core_.frame = &frame_; }
  ~AtSite() { core_.frame = before_; }

 private:
  AicsimCore& core_ = *aicsim_core;
  const AicsimFrame* before_ = core_.frame;
  AicsimFrame frame_;
};

}  // namespace

FunctionRecorder::FunctionRecorder(Scalar& scalar) : scalar_(scalar) {}

FunctionRecorder::~FunctionRecorder() = default;

void FunctionRecorder::Begin() {
  if (depth_ == 0) {
    if (scalar_.target().has().vector.memory_based() || !scalar_.Has(isa::Pipe::kVector)) {
      scalar_.Halt(FaultKind::kUnsupported,
                   fmt::format("a {} core of architecture {} cannot run a vector function",
                               Name(scalar_.target().core), Index(scalar_.target().arch)));
    }
    scalar_.Spend(0);
    site_ = CurrentSite();
    parts_.clear();
    unflushed_.clear();
    joined_.reset();
    // The first matches no call, and stands for the one before all others.
    calls_.assign(1, {});
    further_variables_.clear();
    std::swap(program_, SpareProgram());
    BeginPart();
  }
  ++depth_;
}

void FunctionRecorder::BeginPart() {
  static uint64_t parts = 0;
  first_id_ = ++parts * kIdsPerPart;
  hash_ = 0;
  program_.Clear();
  for (const KnownCall& call : std::span(calls_).subspan(1)) {
    program_.AddCall({call.name, call.site});
    hash_ += call.site;
  }
  last_call_ = 0;
  flushed_.clear();
  invocation_.arguments.clear();
  invocation_.scalar_accesses.clear();
  steps_at_checkpoint_ = 0;
  reaches_.clear();
  steps_in_reaches_ = 0;
  if (!imported_.empty()) imported_.clear();
}

void FunctionRecorder::End() {
  if (depth_ == 1) {
    for (const auto& [id, problem] : unflushed_) Report(problem);
    const Function last = Issue(nullptr);
    if (joined_) {
      Join(last->plan);
      for (const Problem& problem : joined_->FindRaces(scalar_.target())) Report(problem);
    }
  }
  --depth_;
}

bool FunctionRecorder::TakeProgress() {
  const size_t steps = program_.steps().size();
  return std::exchange(steps_at_checkpoint_, steps) != steps;
}

void FunctionRecorder::Report(const Problem& problem) {
  scalar_.launch().findings().Add(FindingOf(problem, scalar_.core()));
}

[[gnu::noinline]] uint16_t FunctionRecorder::FindCall(const char* name, SiteId site, uint64_t form,
                                                      const isa::reg::Operation& operation) {
  for (size_t number = calls_.size(); --number > 0;) {
    const KnownCall& call = calls_[number];
    if (call.site == site && call.form == form && call.name == name) return number;
  }
  if (calls_.size() == kMostCalls) {
    scalar_.Halt(FaultKind::kCapacity,
                 fmt::format("a vector function has more than {} different calls", kMostCalls));
  }
  const Step step{operation.opcode, operation.type, operation.source_type,
                  operation.mode,   operation.part, operation.flags};
  calls_.push_back(
      {name, site, 0, form, FlagsUnder(step, scalar_.registers()), TakesArgument(step)});
  hash_ += site;
  return program_.AddCall({name, site}) + 1;
}

inline Result FunctionRecorder::Resolve(Value value, Slot slot, uint16_t& foreign) {
  if (value.id - first_id_ < kIdsPerPart) return value.id - first_id_;
  return value.id == 0 ? kNoResult : Import(value, slot, foreign);
}

const std::byte* FunctionRecorder::Part::BytesOf(Result result) const {
  return &registers[function->plan.schedule.PlaceOf(result) - Schedule::kConstants];
}

// An earlier part has run, so the bytes of its results are known.
[[gnu::noinline]] Result FunctionRecorder::Import(Value value, Slot slot, uint16_t& foreign) {
  const auto found = parts_.find(value.id / kIdsPerPart * kIdsPerPart);
  if (found == parts_.end()) {
    foreign |= 1 << slot;
    return kNoResult;
  }
  if (const auto known = imported_.find(value.id); known != imported_.end()) return known->second;
  unflushed_.erase(value.id);
  const Part& part = found->second;
  const auto result = static_cast<Result>(value.id % kIdsPerPart);
  if (result < part.flushed.size() && part.flushed[result]) return kNoResult;
  const Plan& plan = part.function->plan;
  const RegisterKind kind = KindOfResult(plan.step(StepOf(result)), result % 2);
  RegisterBytes bytes = {};
  std::memcpy(bytes.data(), part.BytesOf(result),
              kind == RegisterKind::kMask ? kMaskBytes : kRegisterBytes);
  return imported_[value.id] = Give(kind, bytes, EarlierVariableOf(value));
}

Result FunctionRecorder::Give(RegisterKind kind, const RegisterBytes& bytes, uint16_t variable) {
  const Opcode opcode = kind == RegisterKind::kData   ? Opcode::kMove
                        : kind == RegisterKind::kMask ? Opcode::kMaskPattern
                                                      : Opcode::kLoadUnAlignPre;
  const uint16_t call = FindCall("a register", site_, isa::Index(opcode), {opcode});
  const uint64_t number = program_.AddGiven(bytes);
  program_.AddStep() = {.opcode = opcode,
                        .call = static_cast<uint16_t>(call - 1),
                        .scalar = number,
                        .variables = {variable},
                        .is_given = 1};
  hash_ += std::hash<std::string_view>()({reinterpret_cast<const char*>(&bytes), sizeof bytes});
  return ResultOf(program_.steps().size() - 1);
}

inline uint16_t FunctionRecorder::VariableOf(Value value) const {
  const uint64_t result = value.id - first_id_;
  if (result < kIdsPerPart) return program_.steps()[result / 2].variables[result % 2];
  return parts_.empty() ? 0 : EarlierVariableOf(value);
}

[[gnu::noinline]] uint16_t FunctionRecorder::EarlierVariableOf(Value value) const {
  const auto found = parts_.find(value.id / kIdsPerPart * kIdsPerPart);
  if (found == parts_.end()) return 0;
  const auto result = static_cast<Result>(value.id % kIdsPerPart);
  return found->second.function->plan.step(StepOf(result)).variables[result % 2];
}

// A variable that each round of a loop declares anew stays the same one.
inline uint16_t FunctionRecorder::NewVariable(uint16_t call, uint32_t which, const Value* target) {
  const Value*& first = calls_[call].first_targets[which];
  if (first == nullptr) first = target;
  if (first == target) return 2 * call + which;
  const auto next = static_cast<uint16_t>(UINT16_MAX - further_variables_.size());
  return further_variables_.try_emplace({call, target}, next).first->second;
}

[[gnu::noinline]] void FunctionRecorder::Refuse(const char* name) {
  if (depth_ == 0) {
    scalar_.Halt(FaultKind::kState, fmt::format("{} is called outside a vector function", name),
                 "call it from a __simd_vf__ function, or in a __VEC_SCOPE__ block");
  }
  scalar_.Halt(FaultKind::kCapacity,
               fmt::format("{}: one call of a vector function runs more than {} instructions, "
                           "which is all that aicsim can hold",
                           name, kMostSteps),
               "check the counts of its loops, or call it on smaller parts");
}

inline FunctionRecorder::Line FunctionRecorder::CurrentLine() {
  const AicsimFrame* frame = aicsim_core->frame;
  if (frame == nullptr) return {};
  if (frame->caller_site == kUnknownSite && frame->caller != nullptr) CurrentSite();
  return {frame->at, frame->caller_site};
}

void FunctionRecorder::Record(const char* name, const isa::reg::Operation& operation, Value* first,
                              Value* second) {
  if (depth_ == 0 || program_.steps().size() >= kMostSteps) [[unlikely]]
    Refuse(name);
  const uint64_t form = FormOf(operation);
  const Line line = CurrentLine();
  uint16_t number = calls_[last_call_].next;
  if (const KnownCall& call = calls_[number];
      call.line != line || call.form != form || call.name != name) [[unlikely]] {
    number = FindCall(name, CurrentSite(), form, operation);
    calls_[last_call_].next = number;
    calls_[number].line = CurrentLine();
  }
  last_call_ = number;
  const uint8_t flags = calls_[number].flags;

  uint16_t foreign = 0;
  Result a = Resolve(operation.sources[0], 0, foreign);
  const Result b = Resolve(operation.sources[1], 1, foreign);
  const Result c = Resolve(operation.sources[2], 2, foreign);
  const Result mask =
      (flags & kMasked) != 0 ? Resolve(operation.mask, kMaskSlot, foreign) : kNoResult;
  const Result merged = (flags & kMerges) != 0 ? Resolve(*first, kMergedSlot, foreign) : kNoResult;
  if (operation.opcode == Opcode::kMaskFromSpr) [[unlikely]] {
    RegisterBytes bytes = {};
    const auto& words = scalar_.registers().vector.mask;
    std::memcpy(bytes.data(), words, sizeof words);
    a = Give(RegisterKind::kData, bytes);
  }

  const uint64_t id = first_id_ + ResultOf(program_.steps().size());
  Step& step = program_.AddStep();
  step.opcode = operation.opcode;
  step.type = operation.type;
  step.source_type = operation.source_type;
  step.mode = operation.mode;
  step.part = operation.part;
  step.flags = flags;
  step.call = number - 1;
  step.scalar = operation.scalar;
  step.count = operation.count;
  step.sources[0] = a;
  step.sources[1] = b;
  step.sources[2] = c;
  step.mask = mask;
  step.merged = merged;
  step.foreign = foreign;
  if (!IsComputed(operation.opcode)) FinishAccess(step);
  if (calls_[number].takes_argument) {
    step.scalar = invocation_.arguments.size();
    invocation_.arguments.push_back(operation.scalar);
  }
  hash_ = std::rotl(hash_, 7) * 9 + (step.scalar ^ uint64_t{number} << 40) + operation.count;

  // Without lines, calls cannot be told apart.
  const bool has_line = calls_[number].site != kUnknownSite;
  for (uint32_t which = 0; Value * target : {first, second}) {
    if (target == nullptr) break;
    const uint16_t variable = VariableOf(*target);
    step.variables[which] = variable != 0 ? variable
                            : has_line    ? NewVariable(number, which, target)
                                          : (id | 1 << 15) + which;
    target->id = id + which++;
  }
}

inline void FunctionRecorder::FinishAccess(Step& step) {
  if (isa::IsDevicePointer(step.scalar) && isa::OperandAt(step.scalar).memory == isa::Memory::kUb)
    step.scalar = isa::OperandAt(step.scalar).address;
  if (IsUnalignedStore(step.opcode)) {
    Result& carry = step.sources[CarrySlot(step)];
    if (carry < flushed_.size() && flushed_[carry]) carry = kNoResult;
    if (step.opcode == Opcode::kStoreUnAlignPost) MarkFlushed(carry);
  }
  if (!WritesUb(step.opcode)) return;
  // The first place is that of the result, where there is one.
  const Slot swap = KindOfResult(step, 0) == RegisterKind::kCarry ? 1 : 0;
  for (Slot slot = 0; slot < (step.opcode == Opcode::kScatter ? 1 : 2); ++slot) {
    if (step.sources[slot] != kNoResult)
      step.variables[slot ^ swap] = VariableOf({first_id_ + step.sources[slot]});
  }
}

void FunctionRecorder::MarkFlushed(Result carry) {
  if (carry == kNoResult) return;
  flushed_.resize(std::max<size_t>(flushed_.size(), carry + 1));
  flushed_[carry] = true;
}

bool FunctionRecorder::MayReach(const isa::Access& access) {
  reaches_.resize(program_.calls().size());
  for (const Step& step : program_.steps().subspan(steps_in_reaches_)) {
    Reach& reach = reaches_[step.call];
    reach.writes = WritesUb(step.opcode);
    reach.bytes =
        Hull(reach.bytes, BoundOf(step, scalar_.target().memory_bytes[Index(isa::Memory::kUb)]));
  }
  steps_in_reaches_ = program_.steps().size();
  return std::ranges::any_of(reaches_, [&](const Reach& reach) {
    return (reach.writes || access.writes()) &&
           !Intersect(reach.bytes, {access.begin(), access.end()}).empty();
  });
}

void FunctionRecorder::EndPart() {
  if (parts_.size() == kMostParts) {
    scalar_.Halt(FaultKind::kCapacity,
                 fmt::format("one call of a vector function makes more than {} dumps or scalar "
                             "accesses that meet its own bytes, which is all that aicsim can hold",
                             kMostParts),
                 "check the counts of its loops, or call it on smaller parts");
  }
  if (!joined_) joined_ = std::make_unique<JoinedParts>();
  if (joined_->steps() + program_.steps().size() > kMostSteps) Refuse(calls_.back().name);
  Part& part = parts_[first_id_];
  part.start = joined_->steps();
  part.flushed = flushed_;
  part.function = Issue(&part.registers);
  for (auto& [carry, problem] : UnflushedCarries(part.function->plan))
    unflushed_.emplace(first_id_ + carry, std::move(problem));
  Join(part.function->plan);
  BeginPart();
}

// For the part that was just issued.
void FunctionRecorder::Join(const Plan& plan) {
  if (plan.any_is_steered) scalar_.AwaitResults(isa::Pipe::kVector);
  JoinedParts::Imports imports;
  for (const auto& [id, given] : imported_)
    imports[given] = ResultOf(parts_.at(id - id % kIdsPerPart).start) + id % kIdsPerPart;
  for (const ScalarAccess& access : invocation_.scalar_accesses) joined_->Note(access);
  joined_->Add(plan, imports, std::exchange(touches_, {}));
}

const std::byte* FunctionRecorder::Inspect(Value value) {
  if (!is_open()) return nullptr;
  if (value.id - first_id_ < kIdsPerPart) EndPart();
  scalar_.AwaitResults(isa::Pipe::kVector);
  const auto found = parts_.find(value.id / kIdsPerPart * kIdsPerPart);
  return found == parts_.end() ? nullptr : found->second.BytesOf(value.id % kIdsPerPart);
}

void FunctionRecorder::BeforeScalarAccess(const isa::Access& access, bool is_checked) {
  const auto here = [&] {
    return ScalarAccess{{access.begin(), access.end()},
                        access.writes(),
                        CurrentSite(),
                        static_cast<uint32_t>(program_.steps().size())};
  };
  if (MayReach(access)) {
    if (is_checked) invocation_.scalar_accesses.push_back(here());
    EndPart();
  } else if (joined_ && is_checked && !access.writes()) {
    joined_->Note(here());
  }
  scalar_.AwaitResults(isa::Pipe::kVector);
  if (access.writes()) invocation_.scalar_accesses.push_back(here());
}

FunctionRecorder::Function FunctionRecorder::Issue(std::vector<std::byte>* registers) {
  const AtSite at_function(site_);
  Function function;
  std::optional<Finding> fault;
  try {
    function = scalar_.environment().functions.Plan(program_, hash_, scalar_.target(),
                                                    registers != nullptr);
  } catch (const CallFault& error) {
    fault = FindingOf(error, scalar_.core());
  }
  if (fault) scalar_.Halt(*std::exchange(fault, std::nullopt));
  {
    std::vector<Problem> problems;
    CheckScalarOrder(function->plan, function->footprint, invocation_.scalar_accesses,
                     /*of_steered_steps=*/false, problems);
    for (const Problem& problem : problems) Report(problem);
  }
  if (registers == nullptr) {
    std::swap(program_, SpareProgram());
  } else {
    // All that a timing-only run has of them.
    *registers = function->plan.schedule.constants();
    registers->resize(function->plan.schedule.file_bytes() - Schedule::kConstants);
  }
  const models::Operation* waiting = scalar_.interlock->pipe(isa::Pipe::kVector)->head();
  if (waiting == nullptr) in_flight_.clear();
  while (!in_flight_.empty() && in_flight_.front().sequence < waiting->event.sequence)
    in_flight_.pop_front();
  // Held here, as a fault abandons this frame.
  Issued& issued = in_flight_.emplace_back(UINT64_MAX, std::move(function), invocation_);
  const VectorFunction instruction{issued.function.get(), &issued.invocation, registers,
                                   joined_ ? &touches_ : nullptr};
  scalar_.Issue(isa::kInstructionType<VectorFunction>, &instruction, /*on_tensors=*/false);
  issued.sequence = scalar_.sequence();
  return issued.function;
}

}  // namespace aicsim::models
