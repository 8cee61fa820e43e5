#include "sim/runtime/read_back.h"

#include <cstdlib>
#include <fstream>
#include <string>

#include "isa/errors.h"

namespace aicsim::sim {

void NoteReadBack(const void* data, size_t bytes) {
  static const char* const path = std::getenv(kReadBackFileVariable);
  if (path == nullptr) return;
  std::ofstream file(path, std::ios::app | std::ios::binary);
  if (!file.write(static_cast<const char*>(data), static_cast<std::streamsize>(bytes)).flush())
    throw InputError(std::string("cannot keep the program's results in ") + path);
}

}  // namespace aicsim::sim
