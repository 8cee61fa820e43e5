// What the library with an operator's kernel offers, for one combination of types and one key.
#pragma once

#include <cstddef>
#include <cstdint>

namespace aicsim::op {

// Is shown a structure's fields in order. Each name or index is for the value or level after it.
class FieldVisitor {
 public:
  virtual ~FieldVisitor() = default;
  virtual void Name(const char* name) = 0;
  virtual void Index(size_t index) = 0;
  virtual void Open() = 0;
  virtual void Close() = 0;
  virtual void Value(long double value, bool is_integer) = 0;
};

// Why a structure may be the tiling's, from the weakest reason to the strongest.
enum class TilingUse : uint8_t { kRegistered, kRead, kDeclaredByHost };

struct TilingType {
  size_t bytes;
  TilingUse use;
  void (*visit)(const void* data, FieldVisitor& visitor);
  const TilingType* next;
};

struct CompiledKernel {
  // The arguments are the inputs, the outputs, a place for their shapes if the kernel reports any,
  // the workspace and the tiling.
  void (*launch)(uint32_t blocks, const void* stream, uint8_t* const* arguments);
  const TilingType* tiling_types;
};

// A function without parameters, which returns a CompiledKernel.
inline constexpr const char* kCompiledKernelSymbol = "aicsim_compiled_kernel";

}  // namespace aicsim::op
