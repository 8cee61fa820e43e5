// Where a kernel's code would lie. There is no device binary, so each piece of code gets its place
// when some core first runs it, behind the pieces that ran before.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "models/observer.h"

namespace aicsim::models {

// The code of one kernel for one kind of core, in the units that an instruction cache fetches.
class CodeImage {
 public:
  static constexpr uint64_t kInstructionBytes = 4;

  struct Units {
    uint32_t first = 0;
    uint32_t last = 0;
  };

  CodeImage(uint64_t unit_bytes, int cores) : unit_bytes_(unit_bytes), cores_(cores) {}

  // Of the piece that ends in `event`. Only the first time do its `instructions` count.
  Units Place(const Event& event, uint64_t instructions);

  // Each is true once: the first time that it is asked of a unit, or of a unit and a core.
  bool TakeFirstFetch(uint32_t unit) { return TakeFirst(unit, cores_); }
  bool TakeFirstVisit(uint32_t unit, CoreId core) { return TakeFirst(unit, core); }

 private:
  // The instructions of a library call share their site, and differ in the rest.
  struct Piece {
    SiteId site = kUnknownSite;
    EventKind kind = EventKind::kInstruction;
    isa::Pipe pipe = isa::Pipe::kScalar;
    const char* name = nullptr;

    bool operator==(const Piece&) const = default;
  };
  struct Hash {
    size_t operator()(const Piece& piece) const {
      return size_t{piece.site} * 128 + static_cast<size_t>(piece.kind) * 8 + Index(piece.pipe);
    }
  };

  bool TakeFirst(uint32_t unit, int column);

  uint64_t unit_bytes_;
  int cores_;
  uint64_t bytes_ = 0;
  std::unordered_map<Piece, Units, Hash> pieces_;
  std::vector<bool> taken_;  // A row for each unit: a column for each core, and one for L2.
};

class CodeMap {
 public:
  CodeMap(uint64_t unit_bytes, int cores) : unit_bytes_(unit_bytes), cores_(cores) {}

  CodeImage& Of(const Kernel& kernel, isa::CoreKind kind) {
    return images_
        .try_emplace({kernel.name, kernel.code, kernel.tiling_key, kind}, unit_bytes_, cores_)
        .first->second;
  }

 private:
  uint64_t unit_bytes_;
  int cores_;
  std::map<std::tuple<std::string, const void*, uint64_t, isa::CoreKind>, CodeImage> images_;
};

}  // namespace aicsim::models
