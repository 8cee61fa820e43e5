// What an operator's host functions return.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ge {

using graphStatus = uint32_t;
inline constexpr graphStatus GRAPH_SUCCESS = 0;
inline constexpr graphStatus GRAPH_FAILED = 0xffffffff;
inline constexpr graphStatus GRAPH_NOT_CHANGED = 0x50104040;
inline constexpr graphStatus GRAPH_PARAM_INVALID = 0x3000001;
inline constexpr graphStatus GRAPH_NODE_WITHOUT_CONST_INPUT = 0x3000000;
inline constexpr graphStatus GRAPH_NODE_NEED_REPASS = 0x2ffffff;
inline constexpr graphStatus GRAPH_PARAM_OUT_OF_RANGE = 0x2fffffc;
inline constexpr graphStatus GRAPH_NULL_PTR = 0x2ffff92;

using Status = uint32_t;
inline constexpr Status SUCCESS = 0;
inline constexpr Status FAILED = 0xffffffff;

}  // namespace ge
