// One high-level call, and what the vendor's version of it asks of the kernel and leaves behind.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "kernels/api/highlevel/scratch_sizes.h"
#include "kernels/api/highlevel/steps.h"
#include "kernels/api/highlevel/temporary.h"

namespace aicsim::ascendc::vector {

// What comes of a result that starts where a source does.
enum class InPlace : uint8_t { kAllowed, kForbiddenButWorks, kBreaks };

bool Overlap(const View&, const View&);

class Call {
 public:
  Call(const char* name, const Temporary&);
  Call(const Call&) = delete;
  ~Call();

  const char* name() const { return name_; }
  // Whether the vendor's rules hold, and whether they are those of its memory-based algorithms.
  bool follows_vendor() const { return temporary_.follows_vendor; }
  bool follows_memory_based() const { return follows_vendor() && Unit().memory_based(); }
  bool reuses_source() const { return temporary_.reuses_source; }

  // The first stops the kernel. After the error of the second and the warning of the third, it goes
  // on.
  void Require(bool holds, std::string_view what) const;
  void Expect(bool holds, std::string_view what) const;
  void Advise(bool holds, std::string_view what) const;
  void RequireType(ElementType, isa::vector::TypeSet = isa::vector::types::kFloats) const;
  // Rows must start at multiples of 32 bytes.
  void RequireAlignedRows(const View&) const;
  void CheckOverlap(const View& dst, const View& src, InPlace) const;

  // Holds the kernel's temporary space to the vendor's sizes, and leaves it undefined.
  void UseScratch(const ScratchSize&, std::initializer_list<View> operands);
  // Leaves a view undefined after the call, unless it holds one of the results.
  void Spoil(const View&, const char* what, std::initializer_list<View> results = {});
  void SpoilReusedSource(const View& source, std::initializer_list<View> results);
  // The mask that the call leaves, on a unit with shared masks. Without this, all lanes are on.
  void LeaveMask(uint64_t high, uint64_t low);

  // The temporary space that the vendor's memory-based algorithm divides its work by, or 0.
  uint64_t scratch_bytes() const { return scratch_bytes_; }
  // All that is left of the room, whatever the temporary space.
  uint64_t room_bytes() const;
  // The room for aicsim's own steps that is left, of which there must be `least` bytes.
  isa::Operand Space(uint64_t least);
  isa::Operand Take(uint64_t bytes);
  // A matrix whose rows start at blocks.
  View TakeFloats(uint32_t rows, uint32_t columns);
  // One row of source, or a copy of it where writing `dst` would change it.
  View Apart(const View& src, const View& dst);

 private:
  struct Spoiled {
    View view;
    const char* what;
  };

  isa::Operand Room() const;

  const char* name_;
  Temporary temporary_;
  uint64_t allowance_ = UINT64_MAX;  // Of the workroom. Less temporary space means more steps.
  uint64_t scratch_bytes_ = 0;
  uint64_t skew_ = 0;  // Puts the room in the banks of the temporary space.
  uint64_t taken_ = 0;
  std::vector<Spoiled> spoiled_;
  uint64_t mask_high_ = UINT64_MAX;
  uint64_t mask_low_ = UINT64_MAX;
};

}  // namespace aicsim::ascendc::vector
