#include "models/memory/mapping.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>

#include "isa/errors.h"

namespace aicsim::models {

Mapping::Mapping(size_t bytes, uint64_t address)
    : data_(mmap(
          reinterpret_cast<void*>(address), bytes, PROT_READ | PROT_WRITE,
          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address == 0 ? 0 : MAP_FIXED_NOREPLACE),
          -1, 0)),
      bytes_(bytes) {
  if (data_ == MAP_FAILED) {
    throw InputError(fmt::format("the host cannot provide {} bytes of device memory: {}", bytes,
                                 std::strerror(errno)));
  }
}

Mapping::~Mapping() { munmap(data_, bytes_); }

void Mapping::PreferHugePages(size_t bytes) { madvise(data_, bytes, MADV_HUGEPAGE); }

}  // namespace aicsim::models
