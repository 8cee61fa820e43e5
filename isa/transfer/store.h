// How a transfer's bytes land: as they are, or combined with GM by the atomic mode.
#pragma once

#include <cstddef>
#include <cstring>

#include "isa/operand.h"
#include "isa/transfer/modes.h"

namespace aicsim::isa {

class Description;
struct Bursts;

struct StoreMode {
  AtomicMode atomic;  // kNone unless the target is GM.
  bool saturate_floats = false;
  bool of_shadow = false;  // The bytes are undefined bits, which an atomic mode gathers.

  // Declares the access.
  void Describe(Description& description, const Operand& dst, const Bursts& bursts) const;

  void Store(std::byte* to, const std::byte* from, size_t bytes) const {
    if (atomic.op == AtomicOp::kNone) {
      std::memmove(to, from, bytes);
    } else {
      Combine(to, from, bytes);
    }
  }

  // The same mode, for an Execute on a Shadow.
  StoreMode OfShadow() const { return {atomic, saturate_floats, true}; }

 private:
  void Combine(std::byte* to, const std::byte* from, size_t bytes) const;
};

// Sets `bytes` bytes to copies of the low `element_bytes` bytes of `value`.
void FillElements(std::byte* to, size_t bytes, uint64_t value, size_t element_bytes);

}  // namespace aicsim::isa
