#pragma once

#include "lib/reduce/reduce_xor_sum.h"
