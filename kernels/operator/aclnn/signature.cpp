#include "kernels/operator/aclnn/signature.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "isa/errors.h"

namespace aicsim::aclnn {
namespace {

using op::Presence;

std::string LowerCamelCase(const std::string& name) {
  std::string result;
  bool starts_word = false;
  for (const unsigned char c : name) {
    if (std::isalnum(c))
      result += static_cast<char>(result.empty() ? std::tolower(c)
                                  : starts_word  ? std::toupper(c)
                                                 : c);
    starts_word = !std::isalnum(c);
  }
  return result;
}

Kind KindOf(const op::Parameter& parameter, Variant variant) {
  if (parameter.scalar) return Kind::kScalar;
  if (parameter.scalar_list) return Kind::kScalarList;
  if (parameter.value_dependent && !variant.values_as_tensors && !parameter.types.empty()) {
    const ge::DataType type = parameter.types.front();
    return type == ge::DT_FLOAT  ? Kind::kFloatArray
           : type == ge::DT_BOOL ? Kind::kBoolArray
                                 : Kind::kIntArray;
  }
  return parameter.presence == Presence::kList ? Kind::kTensorList : Kind::kTensor;
}

Kind KindOf(const op::Attribute& attribute) {
  // In the order of AttributeValue's alternatives.
  constexpr Kind kKinds[] = {Kind::kBool,      Kind::kInt,      Kind::kFloat,     Kind::kString,
                             Kind::kBoolArray, Kind::kIntArray, Kind::kFloatArray};
  if (attribute.value.index() < std::size(kKinds)) return kKinds[attribute.value.index()];
  throw InputError(
      fmt::format("aclnn has no type for {}, which is a list of lists", attribute.name));
}

bool Has(const std::vector<op::Parameter>& parameters, const std::string& name) {
  return std::ranges::count(parameters, name, &op::Parameter::name) != 0;
}

std::string Marked(const std::string& name, const op::Parameter& parameter) {
  return parameter.presence == Presence::kOptional ? name + "Optional" : name;
}

}  // namespace

const char* Spelling(Kind kind) {
  constexpr const char* kSpellings[] = {"aclTensor*",     "aclTensorList*", "aclScalar*",
                                        "aclScalarList*", "aclIntArray*",   "aclFloatArray*",
                                        "aclBoolArray*",  "bool",           "int64_t",
                                        "double",         "char*"};
  static_assert(std::size(kSpellings) == std::variant_size_v<Argument>);
  return kSpellings[static_cast<size_t>(kind)];
}

std::vector<Slot> Signature(const op::Definition& definition, Variant variant) {
  std::vector<Slot> slots;
  for (size_t i = 0; const op::Parameter& input : definition.inputs) {
    const size_t index = i++;
    if (input.version > variant.version) continue;
    const std::string name = Marked(
        LowerCamelCase(input.name) + (Has(definition.outputs, input.name) ? "Ref" : ""), input);
    const Kind kind = KindOf(input, variant);
    const bool is_written = kind <= Kind::kTensorList && name.ends_with("Ref");
    slots.push_back({Role::kInput, index, kind, name, !is_written});
  }
  for (size_t i = 0; const op::Attribute& attribute : definition.attributes) {
    const size_t index = i++;
    if (attribute.version > variant.version) continue;
    const Kind kind = KindOf(attribute);
    const bool is_pointer = std::string_view(Spelling(kind)).ends_with('*');
    slots.push_back(
        {Role::kAttribute, index, kind,
         LowerCamelCase(attribute.name) + (is_pointer && !attribute.required ? "Optional" : ""),
         is_pointer && kind != Kind::kString});
  }
  for (size_t i = 0; const op::Parameter& output : definition.outputs) {
    const size_t index = i++;
    const std::string base = LowerCamelCase(output.name);
    const std::string name = Marked(Has(definition.inputs, output.name) ? base + "Ref"
                                    : definition.outputs.size() == 1    ? "out"
                                                                        : base + "Out",
                                    output);
    if (name.ends_with("Ref")) continue;  // Its input stands for it.
    slots.push_back({Role::kOutput, index,
                     output.presence == Presence::kList ? Kind::kTensorList : Kind::kTensor, name});
  }
  if (std::ranges::any_of(definition.outputs, &op::Parameter::shape_from_kernel)) {
    for (Slot& slot : slots) slot.is_const &= slot.kind != Kind::kTensor;
  }
  return slots;
}

}  // namespace aicsim::aclnn
