#include "tools/operators/arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "isa/target.h"
#include "kernels/builtin/array.h"
#include "sim/io/user_text.h"
#include "tools/operators/values.h"

namespace aicsim::operators {
namespace {

using op::Presence;

enum class Role : uint8_t { kInput, kOutput, kAttribute, kUnlisted, kSeed, kRtol, kAtol };

struct Key {
  std::string name;
  Role role;
  size_t index = 0;
};

// The operator's own names come first, and so win.
std::vector<Key> KeysOf(const op::Definition& definition) {
  std::vector<Key> keys;
  const auto add = [&](const auto& list, Role role, const std::string& prefix) {
    for (size_t i = 0; i < list.size(); ++i) keys.push_back({prefix + list[i].name, role, i});
  };
  add(definition.inputs, Role::kInput, "");
  add(definition.attributes, Role::kAttribute, "");
  add(definition.outputs, Role::kOutput, "");
  add(definition.outputs, Role::kOutput, "out.");
  keys.insert(keys.end(), {{"attr", Role::kUnlisted},
                           {"seed", Role::kSeed},
                           {"rtol", Role::kRtol},
                           {"atol", Role::kAtol}});
  return keys;
}

const Key& FindKey(const std::vector<Key>& keys, const std::string& name) {
  if (const auto exact = std::ranges::find(keys, name, &Key::name); exact != keys.end())
    return *exact;
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const Key& key : keys) names.push_back(key.name);
  return keys[sim::FindName("key", name, names)];
}

const std::string& TextOf(const Argument& argument) {
  const auto* text = std::get_if<std::string>(&argument.value);
  if (!text) throw InputError(argument.key + " is not a tensor, so it cannot take an array");
  return *text;
}

HostTensor TakeTensor(Argument& argument, uint64_t seed) {
  if (auto* tensor = std::get_if<HostTensor>(&argument.value)) return std::move(*tensor);
  return sim::At(argument.key, [&] { return ParseTensor(TextOf(argument), seed); });
}

// For each input, the text of those of its tensors that are values without a type, by their place.
using BareLists = std::map<size_t, std::map<size_t, std::string>>;

bool CanHold(ge::DataType type, const std::map<size_t, std::string>& lists) try {
  for (const auto& [place, text] : lists) ParseList(text, type);
  return true;
} catch (const InputError&) {
  return false;
}

// Lists of values take the types of the first combination that suits them and the other inputs.
void TypeBareLists(const op::Definition& definition, const BareLists& bare,
                   std::vector<std::vector<HostTensor>>& inputs) {
  const auto suits = [&](size_t combination) {
    for (size_t i = 0; i < inputs.size(); ++i) {
      const ge::DataType type = definition.inputs[i].types.at(combination);
      const auto lists = bare.find(i);
      if (lists != bare.end() && !CanHold(type, lists->second)) return false;
      for (size_t j = 0; j < inputs[i].size(); ++j) {
        const bool has_type = lists == bare.end() || !lists->second.contains(j);
        if (has_type && inputs[i][j].type() != type) return false;
      }
    }
    return true;
  };
  if (bare.empty()) return;
  const size_t count = definition.inputs.front().types.size();
  size_t combination = 0;
  while (combination < count && !suits(combination)) ++combination;
  for (const auto& [index, lists] : bare) {
    const op::Parameter& input = definition.inputs[index];
    for (const auto& [place, text] : lists) {
      inputs[index][place] =
          sim::At(input.name, [&] { return ParseList(text, input.types[combination % count]); });
    }
  }
}

void RequireAll(const op::Definition& definition, const std::set<std::pair<Role, size_t>>& given) {
  std::vector<std::string> missing;
  for (size_t i = 0; i < definition.inputs.size(); ++i) {
    if (definition.inputs[i].presence == Presence::kRequired && !given.contains({Role::kInput, i}))
      missing.push_back(definition.inputs[i].name);
  }
  for (size_t i = 0; i < definition.attributes.size(); ++i) {
    if (definition.attributes[i].required && !given.contains({Role::kAttribute, i}))
      missing.push_back(definition.attributes[i].name);
  }
  if (missing.empty()) return;
  throw InputError(fmt::format("{} needs {}; `aicsim kernels FOLDER` lists its keys",
                               definition.type, sim::Join(missing, ", ")));
}

bool IsList(const op::Definition& definition, const Key& key) {
  if (key.role != Role::kInput && key.role != Role::kOutput) return key.role == Role::kUnlisted;
  const auto& parameters = key.role == Role::kInput ? definition.inputs : definition.outputs;
  return parameters[key.index].presence == Presence::kList;
}

std::string Describe(const op::Parameter& parameter, const char* role) {
  constexpr std::array kPresences = {"", "optional ", "list of "};
  std::vector<std::string> types;
  for (const ge::DataType type : parameter.types) {
    if (std::ranges::count(types, NameOf(type)) == 0) types.push_back(NameOf(type));
  }
  return fmt::format("  {:<24} {}{}{}: {}\n", parameter.name,
                     kPresences[isa::Index(parameter.presence)], role,
                     parameter.presence == Presence::kList ? "s" : "", sim::Join(types, " "));
}

}  // namespace

Argument ParseArgument(const std::string& assignment) {
  const std::string value = sim::ParseAssignment(assignment).value;
  return {std::string(sim::Trim(assignment.substr(0, assignment.find('=')))), value};
}

Arguments::Arguments(const op::Definition& definition, std::vector<Argument> given)
    : inputs(definition.inputs.size()), expected(definition.outputs.size()) {
  const std::vector<Key> keys = KeysOf(definition);
  std::set<std::pair<Role, size_t>> seen;
  int64_t seed = 0;
  for (const Argument& argument : given) {
    const Key& key = FindKey(keys, argument.key);
    if (!seen.insert({key.role, key.index}).second && !IsList(definition, key))
      throw InputError(key.name + " is given twice");
    if (key.role == Role::kSeed) seed = sim::ParseInteger("seed", TextOf(argument), 0, UINT32_MAX);
  }
  RequireAll(definition, seen);

  call.outputs.resize(definition.outputs.size());
  for (const op::Attribute& attribute : definition.attributes)
    call.attributes.push_back(attribute.value);
  BareLists bare;
  for (Argument& argument : given) {
    const auto& [name, role, index] = FindKey(keys, argument.key);
    const auto* text = std::get_if<std::string>(&argument.value);
    if (role == Role::kInput) {
      if (text && IsBareList(*text)) bare[index][inputs[index].size()] = *text;
      const std::string stream = fmt::format("{}{}", name, inputs[index].size());
      inputs[index].push_back(TakeTensor(argument, builtin::SeedOf(stream, seed)));
    } else if (role == Role::kOutput) {
      const auto form = sim::At(name, [&] { return ParseTypeAndShape(text ? *text : ""); });
      if (form) {
        call.outputs[index].push_back(*form);
      } else {
        expected[index].push_back(TakeTensor(argument, 0));
      }
    } else if (role == Role::kAttribute) {
      ParseAttribute(name, TextOf(argument), call.attributes[index]);
    } else if (role == Role::kUnlisted) {
      call.attributes.push_back(ParseTypedAttribute(name, TextOf(argument)));
    } else if (role != Role::kSeed) {
      (role == Role::kRtol ? rtol : atol) = sim::ParseNumber(name, TextOf(argument), 0, 1e30);
    }
  }
  TypeBareLists(definition, bare, inputs);

  for (const std::vector<HostTensor>& tensors : inputs) {
    op::Tensors& described = call.inputs.emplace_back();
    for (const HostTensor& tensor : tensors)
      described.push_back(
          {.type = tensor.type(), .shape = tensor.shape(), .values = tensor.bytes().data()});
  }
  for (size_t i = 0; i < call.outputs.size(); ++i) {
    if (call.outputs[i].empty() && definition.outputs[i].presence != Presence::kList)
      call.outputs[i].push_back({.has_shape = false});
  }
}

std::string DescribeKeys(const op::Definition& definition) {
  std::string text = definition.type + "\n";
  for (const op::Parameter& input : definition.inputs) text += Describe(input, "input");
  for (const op::Parameter& output : definition.outputs) text += Describe(output, "output");
  for (const op::Attribute& attribute : definition.attributes) {
    text += fmt::format("  {:<24} attribute: {}\n",
                        attribute.name + (attribute.required ? "" : "=" + TextOf(attribute.value)),
                        TypeOf(attribute.value));
  }
  std::vector<op::Parameter> tensors = definition.inputs;
  tensors.insert(tensors.end(), definition.outputs.begin(), definition.outputs.end());
  std::vector<std::string> rows;
  for (size_t combination = 0; !tensors.empty() && combination < tensors[0].types.size();
       ++combination) {
    std::string row = " ";
    for (const op::Parameter& tensor : tensors) {
      if (combination < tensor.types.size())
        row += fmt::format(" {}={}", tensor.name, NameOf(tensor.types[combination]));
    }
    if (std::ranges::count(rows, row) == 0) rows.push_back(row);
  }
  return text + "combinations of types\n" + sim::Join(rows, "\n") + "\n";
}

}  // namespace aicsim::operators
