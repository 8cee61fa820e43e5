// The toolkit's log, by module and level.
#pragma once

#include <cstdint>

#include "base/log_types.h"
#include "kernels/operator/host/messages.h"

extern "C" {
// 1 if the level is logged.
int32_t CheckLogLevel(int32_t moduleId, int32_t logLevel);
void DlogRecord(int32_t moduleId, int32_t level, const char* fmt, ...);
}

#define Dlog(moduleId, level, ...) AICSIM_HOST_LOG(level, __VA_ARGS__)
#define DlogSub(moduleId, submodule, level, ...) AICSIM_HOST_LOG(level, __VA_ARGS__)
#define dlog_debug(moduleId, ...) AICSIM_HOST_LOG(DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(moduleId, ...) AICSIM_HOST_LOG(DLOG_INFO, __VA_ARGS__)
#define dlog_warn(moduleId, ...) AICSIM_HOST_LOG(DLOG_WARN, __VA_ARGS__)
#define dlog_error(moduleId, ...) AICSIM_HOST_LOG(DLOG_ERROR, __VA_ARGS__)
#define dlog_event(moduleId, ...) AICSIM_HOST_LOG(DLOG_EVENT, __VA_ARGS__)
