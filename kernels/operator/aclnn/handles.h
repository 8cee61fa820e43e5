// The objects behind aclnn's opaque pointers, and how a call that uses them fails.
#pragma once

#include <fmt/core.h>

#include <mutex>
#include <string>

#include "aclnn/acl_meta.h"
#include "isa/errors.h"
#include "sim/runtime/handle_table.h"

namespace aicsim::aclnn {

class Failure : public InputError {
 public:
  Failure(aclnnStatus status, const std::string& message) : InputError(message), status(status) {}
  aclnnStatus status;
};

// Makes a finding and the recent error message of it, and returns its status.
aclnnStatus Report(const char* call, const InputError& error);

// Held during every call. Take it before the runtime's.
std::recursive_mutex& Lock();

// Runs the body of an API function.
template <class Body>
aclnnStatus StatusOf(const char* call, const Body& body) try {
  const std::scoped_lock lock(Lock());
  body();
  return ACLNN_SUCCESS;
} catch (const InputError& error) {
  return Report(call, error);
}

// The same, for one that returns a value, and `failed` where it has none.
template <class Result, class Body>
Result ResultOf(const char* call, Result failed, const Body& body) {
  StatusOf(call, [&] { failed = body(); });
  return failed;
}

template <class T>
T* NotNull(T* pointer, std::string_view what = "a pointer argument") {
  if (pointer == nullptr) throw Failure(ACLNN_ERR_PARAM_NULLPTR, fmt::format("{} is null", what));
  return pointer;
}

// Never destroyed, since the program's own statics may hold handles.
template <class Object>
auto& Table() {
  static auto* table = new sim::HandleTable<Object, 3>;
  return *table;
}

template <class Object>
Object* Add(Object object) {
  return static_cast<Object*>(Table<Object>().Add(std::move(object)));
}

template <class Object>
Object& Find(const Object* handle, std::string_view what = Object::kName) {
  if (Object* object = Table<Object>().Find(NotNull(handle, what))) return *object;
  throw Failure(ACLNN_ERR_PARAM_INVALID,
                fmt::format("{} was never created, or is destroyed", what));
}

// A null handle is let pass, as by `delete`.
template <class Object>
void Remove(const Object* handle) {
  if (handle == nullptr) return;
  Find(handle);
  Table<Object>().Remove(const_cast<Object*>(handle));
}

}  // namespace aicsim::aclnn
