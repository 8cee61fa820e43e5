#include "kernels/operator/host/call_node.h"

#include <fmt/format.h>

#include "isa/errors.h"

namespace aicsim::op {
namespace {

gert::Tensor TensorOf(const Tensor& tensor) {
  gert::StorageShape shape;
  if (tensor.has_shape) {
    for (const int64_t length : tensor.shape) shape.MutableStorageShape().AppendDim(length);
  }
  gert::Shape& origin = shape.MutableOriginShape() = shape.GetStorageShape();
  ge::Format origin_format = tensor.format;
  // A matrix is stored as [n1, m1, m0, n0].
  if (const size_t rank = origin.GetDimNum(); tensor.format == ge::FORMAT_FRACTAL_NZ && rank >= 4) {
    const int64_t columns = origin[rank - 4] * origin[rank - 1];
    origin[rank - 4] = origin[rank - 3] * origin[rank - 2];
    origin[rank - 3] = columns;
    origin.SetDimNum(rank - 2);
    origin_format = ge::FORMAT_ND;
  }
  return {shape,
          {origin_format, tensor.format, {}},
          tensor.values != nullptr ? gert::kOnHost : gert::kOnDeviceHbm,
          tensor.type,
          const_cast<void*>(tensor.values)};
}

Ports PortsOf(const Definition& definition, const char* role,
              const std::vector<Parameter>& parameters, const std::vector<Tensors>& given) {
  const std::string& type = definition.type;
  if (given.size() != parameters.size()) {
    throw InputError(fmt::format("{} has {} {}s, but the call has {}", type, parameters.size(),
                                 role, given.size()));
  }
  Ports ports;
  for (size_t i = 0; i < given.size(); ++i) {
    ports.parameters.emplace_back(ports.tensors.size(), given[i].size());
    if (IsAbsent(parameters[i], given[i]) && !definition.skips_absent_tensors) {
      ports.tensors.emplace_back().SetExist(false);
    }
    for (const Tensor& tensor : given[i]) {
      if (tensor.shape.size() > gert::Shape::kMaxDimNum) {
        throw InputError(fmt::format("{} '{}' of {} has {} axes, and the most is {}", role,
                                     parameters[i].name, type, tensor.shape.size(),
                                     gert::Shape::kMaxDimNum));
      }
      ports.tensors.push_back(TensorOf(tensor));
    }
  }
  return ports;
}

}  // namespace

template <class Element>
gert::ContinuousVector CallNode::Keep(std::vector<Element> elements) {
  // Code tests an empty list's data for null, and expects a pointer.
  elements.reserve(1);
  const auto kept = std::make_shared<std::vector<Element>>(std::move(elements));
  kept_.push_back(kept);
  return {kept->data(), kept->size()};
}

const void* CallNode::Store(const AttributeValue& value) {
  const auto address = [&](gert::ContinuousVector list) {
    return Keep(std::vector{list}).GetData();
  };
  const auto store = [&]<class T>(const T& held) -> const void* {
    if constexpr (std::is_arithmetic_v<T>) {
      // Code may read it at a greater width.
      uint64_t word = 0;
      std::memcpy(&word, &held, sizeof(held));
      return Keep(std::vector{word}).GetData();
    } else if constexpr (std::is_same_v<T, std::string>) {
      return Keep(std::vector(held.c_str(), held.c_str() + held.size() + 1)).GetData();
    } else if constexpr (std::is_same_v<T, std::vector<bool>>) {
      return address(Keep(std::vector<uint8_t>(held.begin(), held.end())));
    } else if constexpr (std::is_arithmetic_v<typename T::value_type>) {
      return address(Keep(held));
    } else {
      std::vector<gert::ContinuousVector> lists;
      for (const auto& list : held) lists.push_back(Keep(list));
      return address(Keep(lists));
    }
  };
  return std::visit(store, value);
}

CallNode::CallNode(const Definition& definition, const Call& call,
                   const std::vector<Attribute>& private_attributes) {
  info_.type = definition.type;
  info_.inputs = PortsOf(definition, "input", definition.inputs, call.inputs);
  info_.outputs = PortsOf(definition, "output", definition.outputs, call.outputs);

  std::vector<const void*> values;
  for (const AttributeValue& value : call.attributes) values.push_back(Store(value));
  for (size_t i = 0; i < definition.attributes.size(); ++i) {
    const Attribute& attribute = definition.attributes[i];
    if (i >= call.attributes.size()) {
      if (attribute.required) {
        throw InputError(
            fmt::format("{} needs the attribute '{}'", definition.type, attribute.name));
      }
      values.push_back(Store(attribute.value));
    } else if (call.attributes[i].index() != attribute.value.index()) {
      throw InputError(fmt::format(
          "the attribute '{}' of {} has another type in the call than in the definition",
          attribute.name, definition.type));
    }
  }
  for (const Attribute& attribute : private_attributes) values.push_back(Store(attribute.value));
  info_.attributes = gert::RuntimeAttrs(std::move(values));
}

}  // namespace aicsim::op
