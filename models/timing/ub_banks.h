// How long the UB's banks take to feed one repeat of a vector instruction.
#pragma once

#include "isa/work.h"
#include "models/platform/platform.h"

namespace aicsim::models {

struct BankTime {
  Cycles actual = 0;  // Mean over the repeats.
  Cycles best = 0;    // With the same strides at ideal addresses.
  Cycles partial_write = 0;
};

BankTime RepeatBankTime(const UbBanks& banks, const isa::VectorWork& work);

}  // namespace aicsim::models
