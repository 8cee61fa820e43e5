#include "tools/operators/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "kernels/operator/package/combinations.h"
#include "sim/io/user_text.h"
#include "tools/operators/compare.h"

namespace aicsim::operators {
namespace {

// Device memory for the length of one call.
class Buffers {
 public:
  explicit Buffers(sim::Device& device) : device_(device) {}
  Buffers(const Buffers&) = delete;
  Buffers& operator=(const Buffers&) = delete;
  ~Buffers() {
    for (void* pointer : pointers_) device_.Free(pointer);
  }

  void* Allocate(size_t bytes) {
    return pointers_.emplace_back(device_.Allocate(std::max<size_t>(bytes, 1)));
  }

 private:
  sim::Device& device_;
  std::vector<void*> pointers_;
};

// An expected value stands in for what the operator does not infer.
void Infer(const op::Operator& package, Arguments& arguments) {
  op::Call with_expected = arguments.call;
  try {
    return package.Infer(arguments.call);
  } catch (const InputError&) {
    if (std::ranges::all_of(arguments.expected, &std::vector<HostTensor>::empty)) throw;
  }
  for (size_t i = 0; i < arguments.expected.size(); ++i) {
    if (!arguments.expected[i].empty()) with_expected.outputs[i].clear();
    for (const HostTensor& tensor : arguments.expected[i])
      with_expected.outputs[i].push_back({tensor.type(), tensor.shape()});
  }
  package.Infer(arguments.call = with_expected);
}

// The first that failed, or else all in one.
void Merge(std::optional<sim::Check>& all, const sim::Check& check) {
  if (!all || (all->passed && !check.passed)) {
    all = check;
  } else if (all->passed) {
    all->max_abs_error = std::max(all->max_abs_error, check.max_abs_error);
    all->detail += ", " + check.detail;
  }
}

class Runner {
 public:
  Runner(op::Operator& package, std::vector<Argument> given, sim::Session& session)
      : package_(package),
        definition_(package.definition()),
        arguments_(definition_, std::move(given)),
        session_(session),
        buffers_(session.device()) {}

  std::vector<Result> Run() {
    Infer(package_, arguments_);
    RequireAsManyAsExpected();
    const op::Plan plan = package_.Prepare(arguments_.call);
    Record(plan);
    PlaceInputs();
    PlaceOutputs();
    session_.record().check.reset();
    try {
      arguments_.call.outputs =
          package_.Launch(plan, arguments_.call, buffers_.Allocate(plan.tiling.workspace_bytes));
    } catch (const KernelFault&) {
      return {};
    }
    FetchOutputs();
    if (session_.options().device.timing_only) return {};
    Check();
    FetchChangedInputs();
    for (const Result& result : results_) {
      for (size_t i = 0; i < result.tensors.size(); ++i) {
        std::vector<std::string>& names = session_.record().outputs;
        if (std::ranges::count(names, result.FileStem(i)) == 0) names.push_back(result.FileStem(i));
      }
    }
    return std::move(results_);
  }

 private:
  void RequireAsManyAsExpected() const {
    for (size_t i = 0; i < definition_.outputs.size(); ++i) {
      const size_t expected = arguments_.expected[i].size();
      if (expected == 0 || expected == arguments_.call.outputs[i].size()) continue;
      throw InputError(fmt::format("{} has {} tensors, but {} are expected of it",
                                   definition_.outputs[i].name, arguments_.call.outputs[i].size(),
                                   expected));
    }
  }

  void Record(const op::Plan& plan) const {
    sim::TilingRecord tiling{definition_.type, plan.tiling.key, plan.tiling.blocks,
                             plan.tiling.workspace_bytes};
    for (const op::TilingField& field : plan.fields)
      tiling.fields.emplace_back(field.name, field.value);
    std::vector<sim::TilingRecord>& tilings = session_.record().tilings;
    if (std::ranges::count(tilings, tiling) == 0) tilings.push_back(std::move(tiling));
  }

  void PlaceInputs() {
    for (size_t i = 0; i < arguments_.inputs.size(); ++i) {
      for (size_t j = 0; j < arguments_.inputs[i].size(); ++j) {
        const std::span<const uint8_t> bytes = arguments_.inputs[i][j].bytes();
        void* device = arguments_.call.inputs[i][j].device = buffers_.Allocate(bytes.size());
        if (!bytes.empty()) session_.device().CopyToDevice(device, bytes.data(), bytes.size());
      }
    }
  }

  void PlaceOutputs() {
    op::Call& call = arguments_.call;
    for (size_t i = 0; i < call.outputs.size(); ++i) {
      const op::Parameter& output = definition_.outputs[i];
      const std::optional<size_t> input = op::InputNamed(definition_, output.name);
      Result& result = results_.emplace_back(output.name, output.presence == op::Presence::kList);
      for (size_t j = 0; j < call.outputs[i].size(); ++j) {
        op::Tensor& tensor = call.outputs[i][j];
        const size_t bytes = sim::At(output.name, [&] {
          return result.tensors.emplace_back(tensor.type, tensor.shape).bytes().size();
        });
        const bool in_place = input && j < call.inputs[*input].size() &&
                              arguments_.inputs[*input][j].bytes().size() >= bytes;
        tensor.device = in_place ? call.inputs[*input][j].device : buffers_.Allocate(bytes);
      }
    }
  }

  void Fetch(const op::Tensor& from, HostTensor& to) const {
    if (from.shape != to.shape()) to = HostTensor(from.type, from.shape);
    if (to.bytes().empty()) return;
    session_.device().NoteHostRead(from.device, to.bytes().size());
    std::memcpy(to.bytes().data(), from.device, to.bytes().size());
  }

  void FetchOutputs() {
    for (size_t i = 0; i < results_.size(); ++i) {
      for (size_t j = 0; j < results_[i].tensors.size(); ++j)
        Fetch(arguments_.call.outputs[i][j], results_[i].tensors[j]);
    }
  }

  void FetchChangedInputs() {
    for (size_t i = 0; i < definition_.inputs.size(); ++i) {
      const op::Parameter& input = definition_.inputs[i];
      if (std::ranges::count(definition_.outputs, input.name, &op::Parameter::name) > 0) continue;
      std::vector<HostTensor>& tensors = arguments_.inputs[i];
      bool changed = false;
      for (size_t j = 0; j < tensors.size(); ++j) {
        const op::Tensor& placed = arguments_.call.inputs[i][j];
        const std::span<uint8_t> bytes = tensors[j].bytes();
        if (bytes.empty() || std::memcmp(bytes.data(), placed.device, bytes.size()) == 0) continue;
        changed = true;
        Fetch(placed, tensors[j]);
      }
      if (changed)
        results_.push_back({input.name, input.presence == op::Presence::kList, std::move(tensors)});
    }
  }

  void Check() const {
    for (size_t i = 0; i < results_.size(); ++i) {
      for (size_t j = 0; j < arguments_.expected[i].size(); ++j) {
        Merge(session_.record().check,
              Compare(results_[i].FileStem(j), results_[i].tensors[j], arguments_.expected[i][j],
                      {arguments_.rtol, arguments_.atol}, "the expectation"));
      }
    }
  }

  op::Operator& package_;
  const op::Definition& definition_;
  Arguments arguments_;
  sim::Session& session_;
  Buffers buffers_;
  std::vector<Result> results_;
};

}  // namespace

std::vector<Result> RunOperator(op::Operator& package, std::vector<Argument> given,
                                sim::Session& session) {
  return Runner(package, std::move(given), session).Run();
}

}  // namespace aicsim::operators
