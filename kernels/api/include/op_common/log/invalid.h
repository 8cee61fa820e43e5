// Errors about one property of a parameter. Each takes the operator's name, the parameter's, what
// it found, and what it expected or why that is wrong.
#pragma once

#include <string>

#include "base/log_types.h"
#include "kernels/operator/host/messages.h"

#define AICSIM_LOG_INVALID(property, link, opName, subject, actual, detail)        \
  do {                                                                             \
    (void)sizeof(opName);                                                          \
    ::aicsim::op::LogInvalid({__FILE__, __LINE__}, property, std::string(subject), \
                             std::string(actual), link, std::string(detail));      \
  } while (0)
#define AICSIM_LOG_EXPECTED(property, ...) \
  AICSIM_LOG_INVALID(property, ", but should be ", __VA_ARGS__)
#define AICSIM_LOG_REASON(property, ...) AICSIM_LOG_INVALID(property, ": ", __VA_ARGS__)

#define OP_LOGE_FOR_INVALID_SHAPE(...) AICSIM_LOG_EXPECTED("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) AICSIM_LOG_EXPECTED("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) AICSIM_LOG_EXPECTED("element count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) AICSIM_LOG_EXPECTED("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) AICSIM_LOG_EXPECTED("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) AICSIM_LOG_EXPECTED("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) AICSIM_LOG_EXPECTED("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) AICSIM_LOG_EXPECTED("stride", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(opName, name, count, expected) \
  AICSIM_LOG_EXPECTED("tensor count", opName, name, std::to_string(count), expected)

#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) AICSIM_LOG_REASON("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) AICSIM_LOG_REASON("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) AICSIM_LOG_REASON("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) AICSIM_LOG_REASON("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) \
  AICSIM_LOG_REASON("element count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) \
  AICSIM_LOG_REASON("element count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) AICSIM_LOG_REASON("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) AICSIM_LOG_REASON("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) AICSIM_LOG_REASON("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) AICSIM_LOG_REASON("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) AICSIM_LOG_REASON("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) AICSIM_LOG_REASON("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) AICSIM_LOG_REASON("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) \
  AICSIM_LOG_REASON("tensor count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(opName, name, reason) \
  AICSIM_LOG_REASON("value", opName, name, "invalid", reason)

#define OP_LOGE_FOR_INVALID_CONFIG(opName, file, item, ...) \
  AICSIM_LOG_EXPECTED("value", opName, std::string(item) + " in " + (file), __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(opName, file, item, ...) \
  AICSIM_LOG_REASON("value", opName, std::string(item) + " in " + (file), __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIGS_WITH_REASON(...) \
  OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(__VA_ARGS__)

#define OP_LOGE_WITH_INVALID_ATTR(...) OP_LOGE_FOR_INVALID_VALUE(__VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) OP_LOGE_FOR_INVALID_LISTSIZE(__VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) OP_LOGE_FOR_INVALID_FORMAT(__VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) OP_LOGE_FOR_INVALID_DTYPE(__VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(opName, index, ...) \
  OP_LOGE_FOR_INVALID_SHAPE(opName, "input " + std::to_string(index), __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(opName, index, ...) \
  OP_LOGE_FOR_INVALID_SHAPESIZE(opName, "input " + std::to_string(index), __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT(opName, name) AICSIM_HOST_LOG(DLOG_ERROR, "%s is required", name)
