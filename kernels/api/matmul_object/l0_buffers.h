// L0A, L0B and L0C, each as two halves that all of a core's Matmul objects share.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "kernels/api/matmul_object/l1_feed.h"

namespace aicsim::mm {

// L0A or L0B.
class L0Input {
 public:
  L0Input(isa::Memory memory, Fence& read);

  // Each makes its block the current one. Take waits until the space is free.
  bool Find(const Content& content);
  void Take(const Content& content, uint64_t bytes, bool double_buffered);

  isa::Operand current() const;
  void ReadUntil(Ticket ticket);

 private:
  struct Half {
    Content content;
    Ticket read = 0;
  };

  isa::Memory memory_;
  Fence& read_;
  uint32_t half_bytes_;
  std::array<Half, 2> halves_;
  uint32_t current_ = 1;
  bool is_whole_ = false;  // One block lies across both halves.
};

// A result is held from its Iterate until it is stored or dropped.
class L0Results {
 public:
  struct Result {
    Sums sums;
    Tile tile;
    uint8_t halves = 0;  // A bit for each.
    bool held = false;
  };

  explicit L0Results(Fences& fences);

  // The job of another owner whose result leaves no room for this one's, if there is one.
  std::optional<uint32_t> InTheWay(const Job& job) const;

  // For a new product, or with `accumulate` for more terms of the owner's last.
  Result& Take(const Job& job, bool accumulate, bool unit_flag);
  // Null if the owner holds none.
  Result* Held(uint32_t owner);
  void Stored(Result& result);
  void Drop(uint32_t owner);

 private:
  struct Half {
    Ticket read = 0;
    bool by_unit_flag = false;  // Its last reader signalled nothing else.
  };

  uint8_t FreeHalves(uint32_t owner) const;
  bool NeedsBoth(const Job& job) const;

  Fences& fences_;
  uint32_t half_bytes_;
  std::array<Half, 2> halves_;
  std::map<uint32_t, Result> results_;  // By owner.
  uint8_t last_taken_ = 0;
};

}  // namespace aicsim::mm
