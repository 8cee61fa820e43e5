// Objects that a host program names by opaque handles.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

namespace aicsim::sim {

// Handles are numbers that are never used again, so that a destroyed one stays invalid. `kKind`
// keeps those of different tables apart.
template <class T, int kKind>
class HandleTable {
 public:
  void* Add(T object) {
    void* handle = reinterpret_cast<void*>(last_ += kMostKinds);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  // Null for a handle that is not live.
  T* Find(const void* handle) {
    const auto found = objects_.find(const_cast<void*>(handle));
    return found == objects_.end() ? nullptr : &found->second;
  }

  void Remove(void* handle) { objects_.erase(handle); }

  // Pairs of a handle and its object, oldest first.
  auto begin() { return objects_.begin(); }
  auto end() { return objects_.end(); }

 private:
  static constexpr uintptr_t kMostKinds = 4;
  static_assert(kKind < kMostKinds);

  std::map<void*, T> objects_;
  uintptr_t last_ = kKind;
};

}  // namespace aicsim::sim
