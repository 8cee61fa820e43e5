// One operand's way from GM into its slots of L1. Under Norm a slot holds one base block, and
// under MDL a chunk of stepM (or stepN) by stepK blocks that one copy brings in.
#pragma once

#include <optional>
#include <vector>

#include "kernels/api/matmul_object/fence.h"
#include "kernels/api/matmul_object/job.h"
#include "kernels/api/matmul_object/moves.h"

namespace aicsim::mm {

// What a buffer holds.
struct Content {
  uint64_t product = 0;  // Zero for nothing.
  uint64_t matrix = 0;
  Region region;
  uint32_t lease = 0;

  bool operator==(const Content&) const = default;
};

// An operand as one product sees it. K counts the terms that are stored.
struct Source {
  // The scales of an MX operand have slots of their own, and count in its lines and terms.
  enum Part : uint8_t { kElements, kScales };

  Source(const Job& job, Side side, Part part = kElements);

  // The base block that starts at `x_begin`, in this step of K.
  Region Block(uint32_t x_begin, uint32_t step) const;
  Region ChunkOf(const Region& block) const;
  Content ContentOf(const Region& region) const { return {product, at.address, region}; }
  // The slot that a chunk has to itself, if it has one.
  std::optional<uint32_t> PinnedSlot(const Region& chunk) const;
  uint64_t l1_bytes() const { return slots * slot_bytes; }

  const Job& job;
  Side side;
  Part part;
  isa::ElementType type;
  isa::Operand at;
  gemm::Layout layout;
  Fractals fractals;
  bool sparse;
  uint64_t product;
  uint32_t x;
  uint32_t k;
  uint32_t base_x;
  uint32_t base_k;
  uint32_t chunk_x;
  uint32_t chunk_k;
  uint64_t data_bytes;  // Of a slot, whose sparse indices follow them.
  uint64_t slot_bytes;
  uint32_t slots;  // Zero for an operand that is already in L1.
  // The first slots are one buffer, which keeps its chunks. The others take turns, and keep none.
  uint32_t pinned = 0;
  uint32_t pinned_lines = 1;  // The chunks along x that share them.
  uint32_t banks = 1;         // The matrices that each have such a buffer.
  bool is_leased = false;     // They are given up when a tile's lease changes.

 private:
  void PlanNorm(uint32_t step_x, uint32_t depth);
};

class L1Feed {
 public:
  explicit L1Feed(Fences& fences) : fences_(fences) {}

  bool IsLaidOut(const Source& source, uint32_t address) const;
  // Forgets what the slots hold. Nothing may still be using them.
  void LayOut(const Source& source, uint32_t address);

  struct Window {
    L1Matrix matrix;
    Region region;  // Within `matrix`, padded along x.
    Ticket filled;
  };

  // Where MTE1 finds a block, which is loaded unless it is there. It stays until Close, or until
  // a block of another chunk is opened.
  Window Open(const Source& source, const Region& block, uint32_t lease);
  void Close();
  // Starts to load a block's chunk, if a slot can be spared.
  void Prefetch(const Source& source, const Region& block);

 private:
  struct Slot {
    Content content;
    Ticket filled = 0;
    Ticket read = 0;
  };

  static constexpr uint32_t kNone = UINT32_MAX;

  uint32_t Find(const Content& content) const;
  uint32_t Victim(const Source& source, const Region& chunk);
  L1Matrix MatrixIn(uint32_t slot, const Source& source, const Region& chunk) const;
  void Evict(uint32_t begin, uint32_t end);
  uint32_t Load(const Source& source, const Content& content);

  Fences& fences_;
  std::vector<Slot> slots_;
  uint32_t address_ = 0;
  uint64_t slot_bytes_ = 0;
  uint32_t open_ = kNone;  // Among the slots that take turns.
  uint32_t bank_ = 0;
  uint32_t last_loaded_ = kNone;
};

}  // namespace aicsim::mm
