// The macros that declare a tiling structure on the host. Its bytes are those of the plain struct
// with the same fields, which is how a kernel declares it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace aicsim::host {

// Reports a buffer that is too small, and then copies nothing.
void SaveTilingData(void* buffer, size_t capacity, const void* data, size_t bytes);

template <class Data>
class TilingData {
 public:
  size_t GetDataSize() const { return sizeof(Data); }
  void SaveToBuffer(void* pdata, size_t capacity) const {
    SaveTilingData(pdata, capacity, static_cast<const Data*>(this), sizeof(Data));
  }
};

}  // namespace aicsim::host

#define BEGIN_TILING_DATA_DEF(name) struct alignas(8) name : aicsim::host::TilingData<name> {
#define END_TILING_DATA_DEF }

#define TILING_DATA_FIELD_DEF(type, name)          \
  void set_##name(type value) { name##_ = value; } \
  type get_##name() const { return name##_; }      \
  type name##_ = {}

#define TILING_DATA_FIELD_DEF_ARR(type, size, name)                                      \
  void set_##name(const type* values) { std::memcpy(name##_, values, sizeof(name##_)); } \
  type* get_##name() { return name##_; }                                                 \
  type name##_[size] = {}

#define TILING_DATA_FIELD_DEF_STRUCT(type, name) type name = {}

// Only operator packages look a structure up by its operator's name.
#define REGISTER_TILING_DATA_CLASS(op, name) static_assert(sizeof(name) != 0);
