// The bounds-checked copy that the vendor's tiling headers bring with them.
#pragma once

#include <cerrno>
#include <cstring>

inline constexpr int EOK = 0;

// Copies nothing, and returns an error number, unless `dest` has room.
inline int memcpy_s(void* dest, size_t destMax, const void* src, size_t count) {
  if (dest == nullptr || src == nullptr) return EINVAL;
  if (count > destMax) return ERANGE;
  std::memcpy(dest, src, count);
  return EOK;
}
