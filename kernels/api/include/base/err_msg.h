// Errors for the caller of an operator.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace error_message {

int32_t ReportInnerErrMsg(const char* file_name, const char* func, uint32_t line,
                          const char* error_code, const char* format, ...);
// aicsim has no texts for the codes, and so lists the keys with their values.
int32_t ReportPredefinedErrMsg(const char* error_code, const std::vector<const char*>& key = {},
                               const std::vector<const char*>& value = {});

}  // namespace error_message

#define REPORT_INNER_ERR_MSG(error_code, ...) \
  (void)::error_message::ReportInnerErrMsg(__FILE__, __func__, __LINE__, error_code, __VA_ARGS__)
#define REPORT_USER_DEFINED_ERR_MSG(error_code, ...) REPORT_INNER_ERR_MSG(error_code, __VA_ARGS__)
#define REPORT_PREDEFINED_ERR_MSG(...) ::error_message::ReportPredefinedErrMsg(__VA_ARGS__)
