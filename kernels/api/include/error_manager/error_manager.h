// The older names for reporting errors.
#pragma once

#include <map>
#include <string>

#include "base/err_msg.h"

#define REPORT_INNER_ERROR(error_code, ...) REPORT_INNER_ERR_MSG(error_code, __VA_ARGS__)
#define REPORT_CALL_ERROR(error_code, ...) REPORT_INNER_ERR_MSG(error_code, __VA_ARGS__)
