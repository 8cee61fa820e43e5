// The elementwise functions that have a formula.
#pragma once

#include <cstdint>

namespace aicsim::ascendc::vector {

enum class Math : uint8_t {
  kAcos,
  kAcosh,
  kAsin,
  kAsinh,
  kAtan,
  kAtanh,
  kAxpy,
  kCeil,
  kCos,
  kCosh,
  kDigamma,
  kErf,
  kErfc,
  kExp,
  kFasterGelu,
  kFasterGeluV2,
  kFloor,
  kFmod,
  kFrac,
  kGeGLU,
  kGelu,
  kLgamma,
  kLog2,
  kPower,
  kReGlu,
  kRound,
  kSigmoid,
  kSign,
  kSin,
  kSinh,
  kSwiGLU,
  kTan,
  kTanh,
  kTrunc,
  kXor,
};

}  // namespace aicsim::ascendc::vector
