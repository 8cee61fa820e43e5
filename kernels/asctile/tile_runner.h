// Runs the operations on tiles: gives each result its buffer, orders the pipes, and issues.
#pragma once

#include "kernels/asctile/handoffs.h"
#include "kernels/asctile/kernel.h"
#include "kernels/asctile/values.h"
#include "kernels/asctile/vector_ops.h"

namespace aicsim::asctile {

class TileRunner {
 public:
  TileRunner(const CompiledKernel& kernel, Values& values);

  // `slot` numbers the copy of the node in the unrolled program. Throws KernelFault.
  void Run(const Node& node, int64_t slot);
  // Hands back the buffers that nothing needs after this node.
  void EndLifetimes(const Node& node);
  Scalar ReadElement(const Tile& tile, uint32_t index);
  // No later operation fuses with an earlier one.
  void EndFusion() { ++loop_; }
  // Waits for every pipe.
  void Drain();
  void Finish();

 private:
  struct Accumulator {
    int64_t products = 0;
    std::optional<Tile> bias = {};
  };

  Tile& TakeBuffer(const Node& node, int64_t slot);
  void View(const Node& node);
  void Load(const Node& node, const Tile& dst);
  void Store(const Node& node);
  // A gather or a scatter.
  void MoveIndexed(const Node& node, const Tile& tile);
  void Copy(const Node& node, Tile& dst);
  void CopyScaled(const Node& node, Tile& dst, const Part& part);
  void HandOver(const Node& node, const Tile& dst);
  void Matmul(const Node& node);
  void Compute(const Node& node, const Tile& dst);
  void RequireSums(const Tile& tile) const;

  const Allocation& allocation_;
  Values& values_;
  isa::CoreKind core_;
  bool fuses_;
  uint32_t loop_ = 1;
  isa::Operand scratch_;
  Sync sync_;
  Handoffs handoffs_;
  std::vector<uint32_t> turns_;            // By node id.
  std::vector<Accumulator> accumulators_;  // By buffer.
  std::vector<bool> declared_;             // By buffer: whether the observers know of it.
  std::vector<Input> inputs_;
  std::vector<Sync::Use> uses_;
};

}  // namespace aicsim::asctile
