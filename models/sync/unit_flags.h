// The full/empty bits of L0C, by which Mmad and Fixpipe trail each other without event flags.
#pragma once

#include <optional>
#include <vector>

#include "models/core/operation.h"

namespace aicsim::models {

// The chip keeps a bit per half fractal. Both halves change together here, because working kernels
// pair a Mmad over whole fractals with a Fixpipe over only the rows that count.
class UnitFlags {
 public:
  struct Handover {
    EventId event = kLaunchStart;
    Cycles start = 0;
    Cycles released = 0;

    // No limit, where there is nothing to trail.
    Trailing Behind(Cycles lag) const { return {start, released, event == kLaunchStart ? 0 : lag}; }
  };

  explicit UnitFlags(uint32_t l0c_bytes);

  // Empty while some fractal of `operation` is in the wrong state. Else what it must trail. Its
  // event then names each instruction that it follows, in `after`.
  std::optional<Handover> TryAcquire(Operation& operation, std::vector<EventId>& after);
  // After TryAcquire, once `operation` is scheduled. False if it has no unit flag.
  bool Release(const Operation& operation);
  void Clear();

  // Where a Mmad last filled fractals that no Fixpipe has emptied, if there are any.
  std::optional<SiteId> FilledAt() const;
  void ForgetTimes();

 private:
  struct Fractal {
    bool full = false;
    bool trailed = true;  // An instruction has followed the last flip.
    Handover flip;
  };

  template <class Visit>
  void ForEachFractal(const Operation& operation, Visit&& visit);

  std::vector<Fractal> fractals_;
  size_t full_ = 0;
  size_t untrailed_ = 0;
  SiteId last_fill_ = kUnknownSite;
};

}  // namespace aicsim::models
