// Lists the tiling structures that a kernel names, so that the host can show their fields.
#pragma once

#include <type_traits>

#include "kernels/operator/package/compiled_kernel.h"

namespace aicsim::op {

template <class T>
void VisitValue(const T& value, FieldVisitor& visitor);

// Stands for printf in __builtin_dump_struct, whose calls differ in their number of arguments.
struct FieldPrinter {
  FieldVisitor& visitor;

  void operator()(const char* format, const char* /*indent_or_type*/ = nullptr) const {
    if (__builtin_strchr(format, '{')) visitor.Open();
    if (__builtin_strchr(format, '}')) visitor.Close();
  }
  void operator()(const char*, const char* /*indent*/, const char* /*base*/) const {}
  void operator()(const char*, const char*, const char* /*type*/, const char* name) const {
    visitor.Name(name);
  }
  // What printf has no format for comes as a pointer.
  template <class T>
  void operator()(const char* format, const char*, const char*, const char* name, T value) const {
    visitor.Name(name);
    if constexpr (!std::is_pointer_v<T>) {
      VisitValue(value, visitor);
    } else if constexpr (requires { sizeof(*value); }) {
      if (__builtin_strchr(format, '*')) VisitValue(*value, visitor);
    }
  }
  template <class T>
  void operator()(const char* format, const char*, const char*, const char* name, size_t /*bits*/,
                  T value) const {
    (*this)(format, "", "", name, value);
  }
};

template <class T>
[[clang::optnone]] void VisitValue(const T& value, FieldVisitor& visitor) {
  if constexpr (std::is_array_v<T>) {
    visitor.Open();
    for (size_t i = 0; i < std::extent_v<T>; ++i) {
      visitor.Index(i);
      VisitValue(value[i], visitor);
    }
    visitor.Close();
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    visitor.Value(static_cast<long double>(value), !std::is_floating_point_v<T>);
  } else if constexpr (std::is_convertible_v<T, float>) {
    visitor.Value(static_cast<float>(value), false);
  } else if constexpr (std::is_class_v<T> || std::is_union_v<T>) {
    __builtin_dump_struct(&value, FieldPrinter{visitor});
  }
}

inline const TilingType* tiling_types = nullptr;

// Naming the size of this adds T to the list, as the library is loaded.
template <class T, TilingUse kUse>
struct Listed {
  struct Entry : TilingType {
    Entry() : TilingType{sizeof(T), kUse, Visit, tiling_types} { tiling_types = this; }
  };
  static void Visit(const void* data, FieldVisitor& visitor) {
    VisitValue(*static_cast<const T*>(data), visitor);
  }

  static inline Entry entry;
  std::integral_constant<Entry*, &entry> use;
};

}  // namespace aicsim::op

#define AICSIM_LIST_TILING(use, ...) \
  static_assert(sizeof(::aicsim::op::Listed<__VA_ARGS__, ::aicsim::op::TilingUse::use>) != 0)
