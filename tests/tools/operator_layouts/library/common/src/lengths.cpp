#include "lengths.h"

int64_t WholeBlocks(int64_t floats) { return (floats + 7) / 8 * 8; }
