#pragma once

#include <cstdint>

int64_t WholeBlocks(int64_t floats);
