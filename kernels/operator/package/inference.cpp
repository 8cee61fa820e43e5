#include "kernels/operator/package/inference.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "isa/errors.h"
#include "kernels/operator/package/combinations.h"

namespace aicsim::op {
namespace {

void CheckCounts(const Definition& definition, const std::vector<Parameter>& parameters,
                 std::vector<Tensors>& given) {
  if (given.size() > parameters.size())
    throw InputError(definition.type + " got more tensors than its definition has");
  given.resize(parameters.size());
  for (size_t i = 0; i < given.size(); ++i) {
    if (given[i].size() > 1 && parameters[i].presence != Presence::kList) {
      throw InputError(fmt::format("{} takes one tensor for {}, and no list", definition.type,
                                   parameters[i].name));
    }
  }
}

// The input that an output overwrites, or null.
const Tensors* InPlaceInput(const Definition& definition, const Call& call, size_t output) {
  const auto input = InputNamed(definition, definition.outputs[output].name);
  return input ? &call.inputs[*input] : nullptr;
}

size_t CountOf(const Definition& definition, const Call& call, size_t output) {
  if (const Tensors* input = InPlaceInput(definition, call, output)) return input->size();
  const Presence presence = definition.outputs[output].presence;
  if (presence == Presence::kOptional) return 0;
  for (size_t i = 0; presence == Presence::kList && i < call.inputs.size(); ++i) {
    if (definition.inputs[i].presence == Presence::kList) return call.inputs[i].size();
  }
  return 1;
}

bool LacksType(const Tensor& tensor) { return tensor.type == ge::DT_UNDEFINED; }

// Inference writes -1 where only the kernel will know.
bool LacksShape(const Tensor& tensor) {
  return !tensor.has_shape || std::ranges::any_of(tensor.shape, [](int64_t n) { return n < 0; });
}

void CompleteTypes(const HostCode& host, const Definition& definition, Call& call) {
  if (std::ranges::any_of(call.outputs | std::views::join, LacksType)) {
    // Only graphs use this inference, so it may be out of step with the kernels that there are.
    Call inferred = call;
    host.InferTypes(definition, inferred);
    if (!FittingCombinations(definition, inferred).empty()) call = std::move(inferred);
  }
  ApplyCombination(definition, CombinationOf(definition, call), call);
}

}  // namespace

void CheckInputs(const Definition& definition, Call& call) {
  CheckCounts(definition, definition.inputs, call.inputs);
  CheckCounts(definition, definition.outputs, call.outputs);
  for (size_t i = 0; i < call.inputs.size(); ++i) {
    const Parameter& input = definition.inputs[i];
    if (call.inputs[i].empty() && input.presence == Presence::kRequired)
      throw InputError(fmt::format("{} needs the input {}", definition.type, input.name));
  }
  for (size_t i = call.attributes.size(); i < definition.attributes.size(); ++i)
    call.attributes.push_back(definition.attributes[i].value);
}

void InferOutputs(const HostCode& host, const Definition& definition, Call& call) {
  for (size_t i = 0; i < call.outputs.size(); ++i) {
    if (call.outputs[i].empty())
      call.outputs[i].resize(CountOf(definition, call, i), {.has_shape = false});
  }
  CompleteTypes(host, definition, call);
  if (std::ranges::any_of(call.outputs | std::views::join, LacksShape))
    host.InferShapes(definition, call);

  for (size_t i = 0; i < call.outputs.size(); ++i) {
    Tensors& tensors = call.outputs[i];
    const Tensors* input = InPlaceInput(definition, call, i);
    for (size_t k = 0; input && k < std::min(tensors.size(), input->size()); ++k) {
      if (!LacksShape(tensors[k])) continue;
      tensors[k].shape = (*input)[k].shape;
      tensors[k].has_shape = true;
    }
    if (std::ranges::none_of(tensors, LacksShape) && std::ranges::none_of(tensors, LacksType))
      continue;
    if (definition.outputs[i].presence != Presence::kOptional) {
      throw InputError(fmt::format(
          "{0} does not infer its output {1}; give its type and shape, as in {1}=TYPE:SHAPE",
          definition.type, definition.outputs[i].name));
    }
    tensors.clear();
  }
}

}  // namespace aicsim::op
