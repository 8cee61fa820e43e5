// The barriers and flags that the vendor's compiler adds on a vector core by default.
// It works from the source; here the addresses say which accesses depend on each other.
#pragma once

#include <array>

#include "isa/description.h"

namespace aicsim::models {

class AutoSync {
 public:
  struct Needs {
    bool vector_barrier = false;
    bool flag_from_scalar = false;
  };

  // What must be issued before `instruction`, which then counts as issued.
  Needs Before(const isa::Description& instruction, bool has_own_barriers = false);
  // Whether a tensor's scalar access must first wait for `pipe`, which then counts as done.
  bool MustWaitFor(isa::Pipe pipe, const isa::Access& access);
  void NoteScalarWrite(const isa::Access& access);

  void NoteVectorBarrier() { since_barrier_ = {}; }
  void NoteBarrierAll() { *this = {}; }

 private:
  // A few ranges that cover all that was added. When they run out, the nearest one grows.
  class Cover {
   public:
    void Add(isa::ByteRange range);
    bool Meets(isa::ByteRange range) const;
    bool empty() const { return count_ == 0; }
    void Clear() { count_ = 0; }

   private:
    std::array<isa::ByteRange, 8> ranges_;
    size_t count_ = 0;
  };

  struct Traffic {
    Cover read;
    Cover written;

    void Add(const isa::Access& access);
    bool Conflicts(const isa::Access& access) const;
  };

  Traffic since_barrier_;                                  // Of the vector pipe.
  std::array<Traffic, isa::kPipeCount> unseen_by_scalar_;  // By pipe.
  std::array<Cover, isa::kPipeCount> scalar_writes_;       // That each pipe has not waited for.
};

}  // namespace aicsim::models
