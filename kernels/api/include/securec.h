// The bounds-checked memory and string functions that the vendor's headers bring with them.
#pragma once

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

using errno_t = int;

#ifndef EOK
#define EOK 0
#endif
#define SECUREC_MEM_MAX_LEN 0x7fffffffUL
#define SECUREC_STRING_MAX_LEN 0x7fffffffUL

// These write nothing, and return an error number, unless `dest` has room.

inline errno_t memmove_s(void* dest, size_t destMax, const void* src, size_t count) {
  if (dest == nullptr || src == nullptr) return EINVAL;
  if (count > destMax) return ERANGE;
  std::memmove(dest, src, count);
  return EOK;
}

inline errno_t memcpy_s(void* dest, size_t destMax, const void* src, size_t count) {
  return memmove_s(dest, destMax, src, count);
}

inline errno_t strncpy_s(char* dest, size_t destMax, const char* src, size_t count) {
  if (dest == nullptr || src == nullptr) return EINVAL;
  const size_t length = strnlen(src, count);
  if (length >= destMax) return ERANGE;
  std::memmove(dest, src, length);
  dest[length] = '\0';
  return EOK;
}

inline errno_t strcpy_s(char* dest, size_t destMax, const char* src) {
  return strncpy_s(dest, destMax, src, destMax);
}

inline errno_t strncat_s(char* dest, size_t destMax, const char* src, size_t count) {
  if (dest == nullptr) return EINVAL;
  const size_t used = strnlen(dest, destMax);
  return strncpy_s(dest + used, destMax - used, src, count);
}

inline errno_t strcat_s(char* dest, size_t destMax, const char* src) {
  return strncat_s(dest, destMax, src, destMax);
}

// Fills what fits.
inline errno_t memset_s(void* dest, size_t destMax, int c, size_t count) {
  if (dest == nullptr) return EINVAL;
  std::memset(dest, c, count < destMax ? count : destMax);
  return count > destMax ? ERANGE : EOK;
}

// These return the text's length, or -1 where it is cut to fit `count` characters or `dest`.

inline int vsnprintf_s(char* dest, size_t destMax, size_t count, const char* format, va_list args) {
  if (dest == nullptr || format == nullptr || destMax == 0) return -1;
  const size_t room = count < destMax ? count + 1 : destMax;
  const int length = std::vsnprintf(dest, room, format, args);
  return static_cast<size_t>(length) < room ? length : -1;
}

inline int vsprintf_s(char* dest, size_t destMax, const char* format, va_list args) {
  return vsnprintf_s(dest, destMax, destMax, format, args);
}

inline int snprintf_s(char* dest, size_t destMax, size_t count, const char* format, ...) {
  va_list args;
  va_start(args, format);
  const int length = vsnprintf_s(dest, destMax, count, format, args);
  va_end(args);
  return length;
}

template <class... Values>
int sprintf_s(char* dest, size_t destMax, const char* format, Values... values) {
  return snprintf_s(dest, destMax, destMax, format, values...);
}
