// A graph's node. Only the graph compiler calls the functions that take one, so these are declared
// but not defined: code that does call them fails by name.
#pragma once

#include "graph/ascend_string.h"
#include "graph/error_codes.h"
#include "graph/tensor.h"
#include "kernels/operator/host/leaked_names.h"

namespace ge {

class TensorDesc {
 public:
  Shape GetShape() const;
  Shape GetOriginShape() const;
  DataType GetDataType() const;
  Format GetFormat() const;
  Format GetOriginFormat() const;
};

class Operator {
 public:
  std::string GetName() const;
  std::string GetOpType() const;
  graphStatus GetName(AscendString& name) const;
  graphStatus GetOpType(AscendString& type) const;
  size_t GetInputsSize() const;
  size_t GetOutputsSize() const;
  TensorDesc GetInputDesc(uint32_t index) const;
  TensorDesc GetInputDesc(const std::string& name) const;
  TensorDesc GetInputDescByName(const char* name) const;
  TensorDesc GetOutputDesc(uint32_t index) const;
  TensorDesc GetOutputDesc(const std::string& name) const;
  TensorDesc GetOutputDescByName(const char* name) const;
  graphStatus GetAttr(const std::string& name, bool& value) const;
  graphStatus GetAttr(const std::string& name, int32_t& value) const;
  graphStatus GetAttr(const std::string& name, int64_t& value) const;
  graphStatus GetAttr(const std::string& name, float& value) const;
  graphStatus GetAttr(const std::string& name, std::string& value) const;
  graphStatus GetAttr(const std::string& name, AscendString& value) const;
  graphStatus GetAttr(const std::string& name, std::vector<int32_t>& value) const;
  graphStatus GetAttr(const std::string& name, std::vector<int64_t>& value) const;
};

}  // namespace ge
