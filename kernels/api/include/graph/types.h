// The graph engine's element types and formats, with the vendor's numbers.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/type_numbers.h"

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

enum Placement { kPlacementHost, kPlacementDevice, kPlacementEnd };

inline constexpr int64_t SHAPE_RANGE_LOWER_LIMIT = 0;
inline constexpr int64_t UNKNOWN_DIM = -1;
inline constexpr int64_t UNKNOWN_DIM_NUM = -2;
extern const std::vector<int64_t> UNKNOWN_SHAPE;
extern const std::vector<int64_t> UNKNOWN_RANK;
extern const std::vector<int64_t> DUMMY_SHAPE;

inline constexpr int32_t kDataTypeSizeBitOffset = 1000;
inline constexpr uint32_t kBitNumOfOneByte = 8;

// In bytes; for a type of less than a byte, kDataTypeSizeBitOffset plus its bits. -1 for no size.
int GetSizeByDataType(DataType data_type);
// Rounded up. -1 for a negative count, an overflow or a type without a size.
int64_t GetSizeInBytes(int64_t element_count, DataType data_type);
const char* GetFormatName(Format format);

// A format's number has the primary format in bits 0 to 7, a sub-format in bits 8 to 23, and
// 1 + log2(C0) in bits 24 to 27.
constexpr int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
constexpr int32_t GetSubFormat(int32_t format) { return format >> 8 & 0xffff; }
constexpr int32_t GetC0Format(int32_t format) { return format >> 24 & 0xf; }
constexpr bool HasSubFormat(int32_t format) { return GetSubFormat(format) != 0; }
constexpr bool HasC0Format(int32_t format) { return GetC0Format(format) != 0; }
constexpr int64_t GetC0Value(int32_t format) {
  return HasC0Format(format) ? int64_t{1} << (GetC0Format(format) - 1) : -1;
}
constexpr int32_t GetFormatFromSub(int32_t primary_format, int32_t sub_format) {
  return GetPrimaryFormat(primary_format) | (sub_format & 0xffff) << 8;
}
constexpr int32_t GetFormatFromC0(int32_t format, int32_t c0_format) {
  return (format & 0xffffff) | (c0_format & 0xf) << 24;
}
constexpr int32_t GetFormatFromSubAndC0(int32_t primary_format, int32_t sub_format,
                                        int32_t c0_format) {
  return GetFormatFromC0(GetFormatFromSub(primary_format, sub_format), c0_format);
}

}  // namespace ge
