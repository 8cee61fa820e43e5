// The macros that declare a tiling class on the host. A field has its natural alignment; a nested
// structure starts and ends at a multiple of 8 bytes, as does the whole.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "graph/ascend_string.h"
#include "kernels/operator/host/registrar.h"
#include "kernels/operator/host/tiling_class.h"
#include "securec.h"

// Authors put a semicolon after these macros or leave it out, so each ends with its own.
#define BEGIN_TILING_DATA_DEF(name)                              \
  class alignas(8) name : public aicsim::op::TilingClass<name> { \
   public:                                                       \
    using AicsimSelf = name;                                     \
    enum { kAicsimFirst = __COUNTER__ + 1 };                     \
    static const char* AicsimName() { return #name; }            \
    name() {}                                                    \
    explicit name(void* ptr) { SetDataPtr(ptr); }

#define END_TILING_DATA_DEF                            \
 public:                                               \
  enum { kAicsimFields = __COUNTER__ - kAicsimFirst }; \
  }                                                    \
  ;

#define AICSIM_DESCRIBE_FIELD(type, name, member, count, nested)                  \
 public:                                                                          \
  static void AicsimDescribe(aicsim::op::FieldNumber<__COUNTER__ - kAicsimFirst>, \
                             aicsim::op::TilingStruct& layout) {                  \
    aicsim::op::AddTilingField(layout, type, name, offsetof(AicsimSelf, member),  \
                               sizeof(AicsimSelf::member), count, nested);        \
  }

#define TILING_DATA_FIELD_DEF(type, name)                  \
  AICSIM_DESCRIBE_FIELD(#type, #name, name##_, 0, nullptr) \
  void set_##name(type aicsim_value) {                     \
    name##_ = aicsim_value;                                \
    aicsim::op::WriteHome(&name##_, sizeof(name##_));      \
  }                                                        \
  type get_##name() const { return name##_; }              \
  type name##_ = {};

#define TILING_DATA_FIELD_DEF_ARR(type, size, name)           \
  AICSIM_DESCRIBE_FIELD(#type, #name, name##_, size, nullptr) \
  void set_##name(const type* aicsim_values) {                \
    std::memmove(name##_, aicsim_values, sizeof(name##_));    \
    aicsim::op::WriteHome(name##_, sizeof(name##_));          \
  }                                                           \
  type* get_##name() { return name##_; }                      \
  type name##_[size] = {};

#define TILING_DATA_FIELD_DEF_STRUCT(type, name)                              \
  AICSIM_DESCRIBE_FIELD(#type, #name, name, 0,                                \
                        aicsim::op::kDescriberOf<decltype(AicsimSelf::name)>) \
  alignas(8) type name = {};                                                  \
  uint64_t:                                                                   \
  0;

// `op_type` is an operator's name, or that and `_<key>` for the class of a single tiling key.
#define REGISTER_TILING_DATA_CLASS(op_type, name) \
  AICSIM_REGISTRAR = aicsim::op::RegisterTilingClass(#op_type, aicsim::op::Describe<name>);
