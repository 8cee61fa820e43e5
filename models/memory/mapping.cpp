#include "models/memory/mapping.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>

#include "isa/errors.h"

namespace aicsim::models {
namespace {

void* Map(uint64_t address, size_t bytes, int flags) {
  return mmap(reinterpret_cast<void*>(address), bytes, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
}

}  // namespace

Mapping::Mapping(size_t bytes) : Mapping(Map(0, bytes, 0), bytes) {}

std::unique_ptr<Mapping> Mapping::At(uint64_t address, size_t bytes) {
  void* data = Map(address, bytes, MAP_FIXED_NOREPLACE);
  if (data == MAP_FAILED && errno == EEXIST) return nullptr;
  return std::unique_ptr<Mapping>(new Mapping(data, bytes));
}

Mapping::Mapping(void* data, size_t bytes) : data_(data), bytes_(bytes) {
  if (data_ == MAP_FAILED) {
    throw InputError(fmt::format("the host cannot provide {} bytes of device memory: {}", bytes,
                                 std::strerror(errno)));
  }
}

Mapping::~Mapping() { munmap(data_, bytes_); }

void Mapping::PreferHugePages(size_t bytes) { madvise(data_, bytes, MADV_HUGEPAGE); }

}  // namespace aicsim::models
