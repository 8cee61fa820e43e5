// The runtime under ACL. Its devices and streams are ACL's.
#pragma once

#include <cstdint>

#include "runtime/rt_ffts.h"

using rtStream_t = void*;

extern "C" {

rtError_t rtSetDevice(int32_t devId);
rtError_t rtDeviceReset(int32_t devId);
// Of cube cores.
rtError_t rtGetAiCoreCount(uint32_t* aiCoreCnt);

rtError_t rtStreamCreate(rtStream_t* stm, int32_t priority);
rtError_t rtStreamDestroy(rtStream_t stm);
rtError_t rtStreamSynchronize(rtStream_t stm);
}
