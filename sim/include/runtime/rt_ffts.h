// The runtime under ACL: where the cross-core flags are.
#pragma once

#include <cstdint>

using rtError_t = int32_t;  // The values are ACL's.
constexpr rtError_t RT_ERROR_NONE = 0;

// For set_ffts_base_addr.
extern "C" rtError_t rtGetC2cCtrlAddr(uint64_t* addr, uint32_t* len);
