// The names of element types and formats, such as "DT_FLOAT16" and "ND".
#pragma once

#include <string>

#include "graph/ascend_string.h"
#include "graph/types.h"

namespace ge {

class TypeUtils {
 public:
  static std::string DataTypeToSerialString(DataType data_type);
  static std::string FormatToSerialString(Format format);
  // DT_UNDEFINED and FORMAT_RESERVED for an unknown name.
  static DataType SerialStringToDataType(const std::string& str);
  static Format SerialStringToFormat(const std::string& str);
  static bool GetDataTypeLength(DataType data_type, uint32_t& length);

  static AscendString DataTypeToAscendString(const DataType& data_type) {
    return DataTypeToSerialString(data_type).c_str();
  }
  static AscendString FormatToAscendString(const Format& format) {
    return FormatToSerialString(format).c_str();
  }
  static DataType AscendStringToDataType(const AscendString& str) {
    return SerialStringToDataType(str.GetString());
  }
  static Format AscendStringToFormat(const AscendString& str) {
    return SerialStringToFormat(str.GetString());
  }
};

}  // namespace ge
