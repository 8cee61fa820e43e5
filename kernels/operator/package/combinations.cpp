#include "kernels/operator/package/combinations.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

using Strings = std::vector<std::string>;

template <class AnyCall, class Visit>
void ForEachTensor(const Definition& definition, AnyCall& call, const Visit& visit) {
  for (size_t i = 0; i < definition.inputs.size(); ++i) {
    for (auto& tensor : call.inputs[i]) visit(definition.inputs[i], tensor);
  }
  for (size_t i = 0; i < definition.outputs.size(); ++i) {
    for (auto& tensor : call.outputs[i]) visit(definition.outputs[i], tensor);
  }
}

size_t CombinationCount(const Definition& definition) {
  size_t count = 1;
  for (const auto* parameters : {&definition.inputs, &definition.outputs}) {
    for (const Parameter& parameter : *parameters) count = std::max(count, parameter.types.size());
  }
  return count;
}

bool Allows(const Parameter& parameter, size_t combination, ge::DataType type) {
  return type == ge::DT_UNDEFINED || combination >= parameter.types.size() ||
         parameter.types[combination] == type;
}

void AddOnce(const std::string& text, Strings& texts) {
  if (std::ranges::count(texts, text) == 0) texts.push_back(text);
}

[[noreturn]] void Refuse(const Definition& definition, const Call& call) {
  Strings given;
  std::vector<const Parameter*> typed;
  ForEachTensor(definition, call, [&](const Parameter& parameter, const Tensor& tensor) {
    if (tensor.type == ge::DT_UNDEFINED || parameter.types.empty()) return;
    if (std::ranges::count(parameter.types, tensor.type) == 0) {
      Strings known;
      for (const ge::DataType type : parameter.types) AddOnce(Spelling(type), known);
      throw InputError(fmt::format("{} has no {} for {}; it has {}", definition.type,
                                   Spelling(tensor.type), parameter.name, sim::Join(known, ", ")));
    }
    AddOnce(parameter.name + "=" + Spelling(tensor.type), given);
    if (typed.empty() || typed.back() != &parameter) typed.push_back(&parameter);
  });
  Strings known;
  for (size_t combination = 0; combination < CombinationCount(definition); ++combination) {
    Strings row;
    for (const Parameter* parameter : typed) {
      if (combination < parameter->types.size())
        AddOnce(parameter->name + "=" + Spelling(parameter->types[combination]), row);
    }
    AddOnce(sim::Join(row, " "), known);
  }
  throw InputError(fmt::format("{} has no combination {}; it has\n  {}", definition.type,
                               sim::Join(given, " "), sim::Join(known, "\n  ")));
}

}  // namespace

std::string TypeName(ge::DataType type) {
#define AICSIM_NAME(name, ...) \
  if (type == ge::name) return #name;
  AICSIM_GE_DATA_TYPES(AICSIM_NAME)
#undef AICSIM_NAME
  return "DT_UNDEFINED";
}

std::string Spelling(ge::DataType type) {
  if (type == ge::DT_FLOAT) return "f32";
  if (type == ge::DT_DOUBLE) return "f64";
  if (type == ge::DT_COMPLEX64) return "c64";
  const std::string name = sim::Lower(TypeName(type).substr(3));
  for (const std::string_view word : {"float", "int", "uint"}) {
    if (name.starts_with(word)) return word.front() + name.substr(word.size());
  }
  return name;
}

std::optional<size_t> InputNamed(const Definition& definition, const std::string& name) {
  const auto input = std::ranges::find(definition.inputs, name, &Parameter::name);
  if (input == definition.inputs.end()) return std::nullopt;
  return input - definition.inputs.begin();
}

std::vector<size_t> FittingCombinations(const Definition& definition, const Call& call) {
  std::vector<size_t> fitting;
  std::vector<int> other_formats(CombinationCount(definition));
  for (size_t combination = 0; combination < other_formats.size(); ++combination) {
    bool fits = true;
    ForEachTensor(definition, call, [&](const Parameter& parameter, const Tensor& tensor) {
      fits &= Allows(parameter, combination, tensor.type);
      other_formats[combination] +=
          combination < parameter.formats.size() && parameter.formats[combination] != tensor.format;
    });
    if (fits) fitting.push_back(combination);
  }
  std::ranges::sort(fitting, {},
                    [&](size_t index) { return std::pair(other_formats[index], index); });
  return fitting;
}

size_t CombinationOf(const Definition& definition, const Call& call) {
  const std::vector<size_t> fitting = FittingCombinations(definition, call);
  if (fitting.empty()) Refuse(definition, call);
  return fitting.front();
}

void ApplyCombination(const Definition& definition, size_t combination, Call& call) {
  ForEachTensor(definition, call, [&](const Parameter& parameter, Tensor& tensor) {
    if (tensor.type == ge::DT_UNDEFINED && combination < parameter.types.size())
      tensor.type = parameter.types[combination];
    if (tensor.format == ge::FORMAT_ND && combination < parameter.formats.size())
      tensor.format = parameter.formats[combination];
  });
}

}  // namespace aicsim::op
