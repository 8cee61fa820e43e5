// Like many of its kind, this counts on memcpy being declared.
#pragma once

struct HandWrittenTiling {
  uint32_t count;
  float scale;
  uint32_t absolute;
};

#define GET_TILING_DATA(name, bytes) \
  HandWrittenTiling name;            \
  memcpy(&name, bytes, sizeof(name))
