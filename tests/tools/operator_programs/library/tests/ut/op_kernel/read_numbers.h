#pragma once

void ReadNumbers(const char* file, float* numbers);
