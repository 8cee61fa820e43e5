#include "read_numbers.h"

#include <fstream>

void ReadNumbers(const char* file, float* numbers) {
  std::ifstream text(file);
  for (float number = 0; text >> number;) *numbers++ = number;
}
