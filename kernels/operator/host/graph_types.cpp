// The sizes and names behind graph/types.h.
#include <string_view>

#include "graph/types.h"
#include "graph/utils/type_utils.h"

namespace ge {
namespace {

struct TypeRow {
  DataType type;
  std::string_view name;
  int size;
};

struct FormatRow {
  Format format;
  std::string_view name;
};

// The vendor spells one type's name out, and drops the formats' prefix.
#define AICSIM_TYPE_ROW(name, number, size) {name, name == DT_BF16 ? "DT_BFLOAT16" : #name, size},
#define AICSIM_FORMAT_ROW(name, number) {name, std::string_view(#name).substr(sizeof("FORMAT"))},
constexpr TypeRow kTypes[] = {AICSIM_GE_DATA_TYPES(AICSIM_TYPE_ROW)};
constexpr FormatRow kFormats[] = {AICSIM_GE_FORMATS(AICSIM_FORMAT_ROW)};

template <class Row, size_t kRows, class Key>
const Row* Find(const Row (&rows)[kRows], Key Row::* column, Key key) {
  for (const Row& row : rows) {
    if (row.*column == key) return &row;
  }
  return nullptr;
}

}  // namespace

const std::vector<int64_t> UNKNOWN_SHAPE = {UNKNOWN_DIM};
const std::vector<int64_t> UNKNOWN_RANK = {UNKNOWN_DIM_NUM};
const std::vector<int64_t> DUMMY_SHAPE = {-3};

int GetSizeByDataType(DataType data_type) {
  const TypeRow* row = Find(kTypes, &TypeRow::type, data_type);
  return row != nullptr ? row->size : -1;
}

int64_t GetSizeInBytes(int64_t element_count, DataType data_type) {
  const int size = GetSizeByDataType(data_type);
  if (element_count < 0 || size < 0) return -1;
  const bool in_bits = size > kDataTypeSizeBitOffset;
  int64_t total = 0;
  if (__builtin_mul_overflow(element_count, size % kDataTypeSizeBitOffset, &total)) return -1;
  return in_bits ? total / 8 + (total % 8 != 0) : total;
}

const char* GetFormatName(Format format) {
  const FormatRow* row = Find(kFormats, &FormatRow::format, Format(GetPrimaryFormat(format)));
  return row != nullptr ? row->name.data() : "UNKNOWN";
}

std::string TypeUtils::DataTypeToSerialString(DataType data_type) {
  const TypeRow* row = Find(kTypes, &TypeRow::type, data_type);
  return std::string(row != nullptr ? row->name : "UNDEFINED");
}

std::string TypeUtils::FormatToSerialString(Format format) { return GetFormatName(format); }

DataType TypeUtils::SerialStringToDataType(const std::string& str) {
  const TypeRow* row = Find(kTypes, &TypeRow::name, std::string_view(str));
  return row != nullptr ? row->type : DT_UNDEFINED;
}

Format TypeUtils::SerialStringToFormat(const std::string& str) {
  const FormatRow* row = Find(kFormats, &FormatRow::name, std::string_view(str));
  return row != nullptr ? row->format : FORMAT_RESERVED;
}

bool TypeUtils::GetDataTypeLength(DataType data_type, uint32_t& length) {
  const int size = GetSizeByDataType(data_type);
  if (size > 0) length = size;
  return size > 0;
}

}  // namespace ge
