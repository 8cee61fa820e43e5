// How operator libraries' tests describe a call. Their own header of this name builds on the graph
// engine's context builders.
#pragma once

#include <memory>
#include <type_traits>

#include "exe_graph/runtime/storage_shape.h"
#include "kernels/operator/call.h"

#if __has_include("any_value.h")
#include "any_value.h"
#endif

namespace gert {

struct TilingContextPara {
  struct TensorDescription : aicsim::op::Tensor {
    TensorDescription(const StorageShape& sizes, ge::DataType dtype, ge::Format layout,
                      bool isConst = false, void* constValue = nullptr)
        : aicsim::op::Tensor{
              .type = dtype, .format = layout, .values = isConst ? constValue : nullptr} {
      const Shape& stored = sizes.GetStorageShape();
      for (size_t i = 0; i < stored.GetDimNum(); ++i) shape.push_back(stored.GetDim(i));
    }
  };

  // `Any` is the library's own AnyValue.
  struct OpAttr {
    template <class Any>
    OpAttr(const std::string& /*name*/, const Any& any) {
      const auto take = [&]<class T>(auto tag, T) {
        if (any.type_ == tag) value = *static_cast<const T*>(any.valuePtr_.get());
      };
      take(Any::VT_BOOL, bool{});
      take(Any::VT_INT, int64_t{});
      take(Any::VT_FLOAT, float{});
      take(Any::VT_STRING, std::string{});
      take(Any::VT_LIST_BOOL, std::vector<bool>{});
      take(Any::VT_LIST_INT, std::vector<int64_t>{});
      take(Any::VT_LIST_FLOAT, std::vector<float>{});
      take(Any::VT_LIST_LIST_INT, std::vector<std::vector<int64_t>>{});
    }

    aicsim::op::AttributeValue value;
  };

  using Tensors = std::vector<TensorDescription>;
  using Attributes = std::vector<OpAttr>;
  using Counts = std::vector<uint32_t>;

  // What follows describes a chip. The simulated one takes its place.
  template <class... Chip>
  TilingContextPara(const std::string& type, const Tensors& inputs, const Tensors& outputs,
                    const Attributes& attributes, const Counts& input_counts,
                    const Counts& output_counts, void* /*compileInfo*/ = nullptr, const Chip&...)
      : type(type),
        inputs(inputs),
        outputs(outputs),
        attributes(attributes),
        input_counts(input_counts),
        output_counts(output_counts) {}
  template <class... Chip>
  TilingContextPara(const std::string& type, const Tensors& inputs, const Tensors& outputs,
                    const Counts& input_counts, const Counts& output_counts,
                    void* /*compileInfo*/ = nullptr, const Chip&...)
      : type(type),
        inputs(inputs),
        outputs(outputs),
        input_counts(input_counts),
        output_counts(output_counts) {}
  template <class... Chip>
  TilingContextPara(const std::string& type, const Tensors& inputs, const Tensors& outputs,
                    const Attributes& attributes, void* /*compileInfo*/ = nullptr, const Chip&...)
      : type(type), inputs(inputs), outputs(outputs), attributes(attributes) {}
  template <class... Chip>
  TilingContextPara(const std::string& type, const Tensors& inputs, const Tensors& outputs,
                    void* /*compileInfo*/ = nullptr, const Chip&...)
      : type(type), inputs(inputs), outputs(outputs) {}

  std::string type;
  Tensors inputs;
  Tensors outputs;
  Attributes attributes = {};  // In the definition's order.
  Counts input_counts = {};    // Of each parameter's tensors. Where empty, each has one.
  Counts output_counts = {};
};

}  // namespace gert
