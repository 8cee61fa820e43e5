#pragma once

#include <cstdint>

constexpr uint32_t kBlocks = 4;
constexpr uint32_t kPerBlock = 256;

// Multiplies kBlocks * kPerBlock floats by FACTOR, in place.
void Scale(uint8_t* data, void* stream);
