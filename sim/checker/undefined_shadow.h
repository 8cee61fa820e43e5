// Works out which results of one instruction are undefined, given which of its sources are. It
// spreads the pieces out as bits, lets the instruction follow them, and gathers the outcome.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

#include "isa/reg/program.h"
#include "isa/shadow.h"
#include "models/memory/mapping.h"
#include "models/observer.h"
#include "sim/checker/undefined_bytes.h"

namespace aicsim::sim {

class ShadowRunner {
 public:
  struct Source {
    uint64_t access;  // Its place in the description.
    Piece piece;
  };
  struct Sources {
    std::vector<Source> pieces;
    std::optional<OriginId> unset_register;
    // In place of the others: the loads of a race inside a vector function, and their mark.
    const isa::reg::Problem* race = nullptr;
    OriginId raced = 0;
  };
  // All that the instruction writes in one memory, defined pieces included.
  struct Written {
    isa::Operand memory;
    std::vector<Piece> pieces;
  };
  struct Outcome {
    std::vector<Written> written;
    std::optional<OriginId> in_address;          // Of undefined bits that choose an address.
    std::optional<isa::reg::Call> address_call;  // Which call of a vector function takes it.
  };

  // `settle` runs what the cube cores have held back.
  ShadowRunner(Origins& origins, std::function<void()> settle)
      : origins_(origins), settle_(std::move(settle)) {}

  // Valid until the next call.
  const Outcome& Run(const models::Event& event, const Sources& sources);

 private:
  // One bit of a byte of `blame_` for each.
  static constexpr size_t kMostGroups = 8;

  void Compute(const models::Event& event, const Sources& sources);
  void MapShadow(const isa::Description& instruction);
  void GroupOrigins(const Sources& sources);
  size_t GroupOf(OriginId origin) const;
  OriginId OriginOf(uint32_t groups);
  // With the sources of one group, or with all.
  isa::Shadow Follow(const models::Event& event, const Sources& sources,
                     std::optional<size_t> group, bool skips_mixing = false);
  template <class Visit>
  void ForEachWritten(Visit visit);
  void FindMixed(const models::Event& event, const Sources& sources);
  void GatherPieces(const isa::reg::Call* mixer);

  Origins& origins_;
  std::function<void()> settle_;
  std::unique_ptr<models::Mapping> on_chip_;
  std::unique_ptr<models::Mapping> gm_;
  uint64_t gm_bytes_ = 0;
  isa::Memories bits_;
  const isa::Memories* values_ = nullptr;
  bool needs_values_ = false;
  std::vector<OriginId> groups_;  // The last stands for all that found no room.
  // For each written byte, its undefined bits and the groups that they come from.
  std::vector<uint8_t> undefined_;
  std::vector<uint8_t> blame_;
  std::vector<uint8_t> mixed_;  // Whether only a reduction of a vector function spoils the byte.
  Outcome outcome_;
  // A loop over ragged tiles asks the same few questions again and again.
  std::unordered_map<std::string, Outcome> answers_;
  std::string question_;
  size_t answer_bytes_ = 0;
};

}  // namespace aicsim::sim
