// The scalar unit's loads and stores, and the write-back cache through which they reach GM.
// The cache is coherent with nothing: it serves stale bytes, and writes whole lines back.
#pragma once

#include <vector>

#include "isa/description.h"
#include "models/core/operation.h"

namespace aicsim::models {

class Scalar;

class DataCache {
 public:
  explicit DataCache(Scalar& scalar);

  // `value` is the source of a write, the target of a read.
  void Access(const isa::Access& access, void* value);
  // Straight to GM. The caller reads or writes the bytes returned, before it does anything else.
  void* AccessUncached(const isa::Access& access);

  // Asks for a line ahead of its use.
  void Preload(uint64_t address);

  // Time starts anew.
  void BeginBlock() { port_free_ = 0; }
  void FlushLine(uint64_t address);
  void FlushAll();
  // Forgets every line, dirty or not.
  void Discard();

 private:
  struct Line {
    uint64_t address = 0;  // 0 while it holds nothing.
    uint64_t last_use = 0;
    bool dirty = false;
    SiteId last_store = kUnknownSite;
  };

  // How long ago the line was preloaded, or 0.
  Cycles TakeHeadStart(uint64_t address);
  void Check(const isa::Access& access);
  void Publish(EventKind kind, const char* name, const isa::Access& access, Cycles cycles,
               SiteId site = kUnknownSite);
  void PublishHit(const isa::Access& access, Cycles load_cycles, Cycles access_cycles);
  Cycles ReachGm(const isa::Access& access);
  Line* SetOf(uint64_t address);
  Line& Fetch(uint64_t address);
  void Evict(Line& line);
  std::byte* BytesOf(const Line& line);
  isa::Access WholeLine(uint64_t address, isa::AccessKind kind) const;

  Scalar& scalar_;
  uint64_t line_bytes_;
  std::vector<Line> lines_;  // Allocated on first use.
  std::vector<std::byte> bytes_;
  std::vector<std::pair<uint64_t, Cycles>> preloads_;  // Lines, and when they were asked for.
  size_t lines_held_ = 0;
  uint64_t uses_ = 0;
  Cycles port_free_ = 0;
  uint64_t turn_of_last_load_ = UINT64_MAX;
  isa::Description checked_;
};

}  // namespace aicsim::models
