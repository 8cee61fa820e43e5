// The toolkit's log, as applications write to it.
#pragma once

#include <cstdint>

#include "base/log_types.h"

extern "C" {
// 1 if the level is logged.
int32_t AlogCheckDebugLevel(uint32_t moduleId, int32_t level);
int32_t AlogRecord(uint32_t moduleId, uint32_t logType, int32_t level, const char* fmt, ...);
}
