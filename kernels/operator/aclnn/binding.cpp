#include "kernels/operator/aclnn/binding.h"

#include <algorithm>
#include <optional>

#include "kernels/operator/aclnn/objects.h"
#include "kernels/operator/aclnn/signature.h"
#include "kernels/operator/package/combinations.h"
#include "sim/io/user_text.h"

namespace aicsim::aclnn {
namespace {

bool IsNull(const Argument& argument) {
  return std::visit(
      []<class T>(T value) {
        if constexpr (std::is_pointer_v<T>) return value == nullptr;
        return false;
      },
      argument);
}

op::AttributeValue AttributeOf(const Argument& argument, const std::string& name) {
  switch (static_cast<Kind>(argument.index())) {
    case Kind::kBool:
      return std::get<bool>(argument);
    case Kind::kInt:
      return std::get<int64_t>(argument);
    case Kind::kFloat:
      return static_cast<float>(std::get<double>(argument));
    case Kind::kString:
      return std::string(NotNull(std::get<const char*>(argument), name));
    case Kind::kIntArray:
      return std::vector<int64_t>(Find(std::get<const aclIntArray*>(argument), name));
    case Kind::kFloatArray:
      return std::vector<float>(Find(std::get<const aclFloatArray*>(argument), name));
    default:
      return std::vector<bool>(Find(std::get<const aclBoolArray*>(argument), name));
  }
}

Bound FromValues(const std::string& name, ge::DataType type, const Shape& shape,
                 std::span<const std::byte> bytes) {
  return {.name = name,
          .view = {.type = type, .shape = shape, .strides = DenseStrides(shape)},
          .values = {bytes.begin(), bytes.end()}};
}

// Turns one argument into the tensors of its parameter.
struct TensorsOf {
  const std::string& name;
  std::optional<ge::DataType> scalar_type;

  using Result = std::vector<Bound>;

  Result operator()(const aclTensor* tensor) const { return {{name, Find(tensor, name), tensor}}; }
  Result operator()(const aclTensorList* list) const {
    Result tensors;
    for (const aclTensor* tensor : Find(list, name)) {
      const std::string member = fmt::format("{}[{}]", name, tensors.size());
      tensors.push_back({member, Find(tensor, member), tensor});
    }
    return tensors;
  }
  Result operator()(const aclScalar* scalar) const { return Scalars({scalar}, {}); }
  Result operator()(const aclScalarList* list) const {
    const aclScalarList& scalars = Find(list, name);
    return Scalars(scalars, {std::ssize(scalars)});
  }
  Result operator()(const aclIntArray* array) const {
    return Array(ge::DT_INT64, Find(array, name));
  }
  Result operator()(const aclFloatArray* array) const {
    return Array(ge::DT_FLOAT, Find(array, name));
  }
  Result operator()(const aclBoolArray* array) const {
    const aclBoolArray& flags = Find(array, name);
    return Array(ge::DT_BOOL, std::vector<uint8_t>(flags.begin(), flags.end()));
  }
  Result operator()(auto) const { throw std::logic_error("an attribute's kind for a tensor"); }

  Result Array(ge::DataType type, const auto& values) const {
    return {FromValues(name, type, {std::ssize(values)},
                       std::as_bytes(std::span(values.data(), values.size())))};
  }

  Result Scalars(const std::vector<const aclScalar*>& scalars, const Shape& shape) const {
    if (scalars.empty()) return {};
    const ge::DataType type = scalar_type.value_or(Find(scalars.front(), name).type);
    std::vector<std::byte> bytes;
    for (const aclScalar* handle : scalars) {
      const Scalar& scalar = Find(handle, name);
      std::ranges::copy(sim::At(name, [&] { return scalar.As(type); }).bytes,
                        std::back_inserter(bytes));
    }
    return {FromValues(name, type, shape, bytes)};
  }
};

// The parameter's type in the first combination that suits the inputs bound so far.
std::optional<ge::DataType> TypeBeside(const op::Definition& definition, const Binding& binding,
                                       const op::Parameter& parameter) {
  for (size_t combination = 0; combination < parameter.types.size(); ++combination) {
    const auto suits = [&](const op::Parameter& input, const Binding::Places& places) {
      return places.empty() ||
             binding.tensors[places.front()].view.type == input.types[combination];
    };
    if (std::ranges::equal(definition.inputs, binding.inputs, suits))
      return parameter.types[combination];
  }
  return std::nullopt;
}

void BindTensors(const op::Definition& definition, const Slot& slot, const Argument& argument,
                 Binding& binding) {
  const bool is_input = slot.role == Role::kInput;
  const op::Parameter& parameter = (is_input ? definition.inputs : definition.outputs)[slot.index];
  if (IsNull(argument) && parameter.presence == op::Presence::kOptional) return;
  TensorsOf convert{slot.name};
  if (parameter.converts_scalar) convert.scalar_type = TypeBeside(definition, binding, parameter);
  for (Bound& tensor : std::visit(convert, argument)) {
    (is_input ? binding.inputs : binding.outputs)[slot.index].push_back(binding.tensors.size());
    binding.tensors.push_back(std::move(tensor));
  }
}

op::Tensor TensorOf(const Bound& bound, const op::Parameter& parameter, void* address) {
  const View& view = bound.view;
  // A plain format that the definition does not list only names the dimensions.
  const bool keeps_format = view.IsBlocked() || std::ranges::count(parameter.formats, view.format);
  return {.type = view.type,
          .shape = view.IsBlocked() ? view.storage_shape : view.shape,
          .format = keeps_format ? view.format : ge::FORMAT_ND,
          .values = bound.handle ? nullptr : bound.values.data(),
          .device = address};
}

}  // namespace

Binding Bind(const op::Definition& definition, Variant variant,
             std::span<const Argument> arguments) {
  const std::vector<Slot> slots = Signature(definition, variant);
  const auto fits = [](const Slot& slot, const Argument& argument) {
    return static_cast<size_t>(slot.kind) == argument.index();
  };
  if (!std::ranges::equal(slots, arguments, fits))
    throw InputError("the operator's definition has changed since the program was compiled");

  Binding binding;
  binding.inputs.resize(definition.inputs.size());
  binding.outputs.resize(definition.outputs.size());
  for (const op::Attribute& attribute : definition.attributes)
    binding.attributes.push_back(attribute.value);
  // Scalars come last, since one may take its type from a later input.
  for (const bool scalars : {false, true}) {
    for (size_t i = 0; i < slots.size(); ++i) {
      const Slot& slot = slots[i];
      if (scalars != (slot.kind == Kind::kScalar || slot.kind == Kind::kScalarList)) continue;
      if (slot.role != Role::kAttribute) {
        BindTensors(definition, slot, arguments[i], binding);
      } else if (definition.attributes[slot.index].required || !IsNull(arguments[i])) {
        binding.attributes[slot.index] = AttributeOf(arguments[i], slot.name);
      }
    }
  }
  for (size_t i = 0; i < definition.outputs.size(); ++i) {
    Binding::Places& places = binding.outputs[i];
    const auto in_place = op::InputNamed(definition, definition.outputs[i].name);
    if (in_place && places.empty()) places = binding.inputs[*in_place];
    for (const size_t place : places) binding.tensors[place].is_written = true;
  }
  return binding;
}

op::Call CallOf(const op::Definition& definition, const Binding& binding,
                const std::vector<void*>& addresses) {
  const auto gather = [&](const std::vector<op::Parameter>& parameters,
                          const std::vector<Binding::Places>& places) {
    std::vector<op::Tensors> all(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
      for (const size_t place : places[i])
        all[i].push_back(TensorOf(binding.tensors[place], parameters[i], addresses[place]));
    }
    return all;
  };
  return {gather(definition.inputs, binding.inputs), gather(definition.outputs, binding.outputs),
          binding.attributes};
}

}  // namespace aicsim::aclnn
