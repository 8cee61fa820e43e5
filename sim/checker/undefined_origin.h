// Why some bytes are undefined, and the lines that they have come through.
#pragma once

#include <compare>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "isa/target.h"
#include "models/diagnosis/finding.h"

namespace aicsim::sim {

using RaceId = uint32_t;

struct Origin {
  enum class Cause : uint8_t { kRacesOnly, kNeverWritten, kClobbered, kUnsetRegister };
  using Step = std::optional<models::SiteId>;

  Cause cause = Cause::kRacesOnly;
  isa::Memory memory = isa::Memory::kGm;  // Where nothing had written.
  std::string_view what = {};             // The scratch space or the register.
  Step clobberer = {};
  Step reader = {};                // The first.
  Step mixer = {};                 // The first to spread them over results of other elements.
  Step writer = {};                // The last to put them in GM.
  std::vector<RaceId> races = {};  // In order. Those whose reads they depend on.

  auto operator<=>(const Origin&) const = default;

  // Completes "comes from".
  std::string Source() const;
  const char* Hint() const;
  // Adds each of its lines that `locations` lacks.
  void Locate(std::vector<models::Location>& locations) const;
};

using OriginId = uint32_t;

constexpr OriginId NeverWritten(isa::Memory memory) { return Index(memory); }
inline constexpr OriginId kNeverWrittenGm = NeverWritten(isa::Memory::kGm);

// Numbers each different origin once.
class Origins {
 public:
  Origins();

  const Origin& operator[](OriginId id) const { return all_[id]; }
  OriginId Add(const Origin& origin);
  // Of bytes that come from both: one cause, and the races of either.
  OriginId Merge(OriginId a, OriginId b);
  // After the call at `site` has spread the bytes over results of other elements.
  OriginId Mixed(OriginId id, models::SiteId site);

 private:
  std::deque<Origin> all_;
  std::map<Origin, OriginId> ids_;
};

}  // namespace aicsim::sim
