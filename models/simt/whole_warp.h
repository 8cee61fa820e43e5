// The loads and stores of a warp whose lanes run together. Their operands are in aicsim_warp.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "models/simt/stretch_builder.h"

namespace aicsim::models {

class WholeWarp {
 public:
  // As aicsim_thread_reach.
  using Reach = std::function<uint64_t(AicsimThreadSite&, uint64_t)>;

  WholeWarp(StretchBuilder& builder, const Turn& turn, Reach reach)
      : builder_(builder), turn_(turn), reach_(std::move(reach)) {}

  // Fills aicsim_warp.indices.
  static void Place(uint32_t first_thread, const isa::simt::Dim3& block_size);

  void Pass(const AicsimThreadSite& site) {
    ++steps_;
    builder_.AddOperations(turn_, site);
  }
  // Returns where the lanes' values lie side by side.
  const void* Load(AicsimThreadSite& site);
  void Store(AicsimThreadSite& site);

  // Those of each lane in this turn.
  size_t steps() const { return steps_; }
  size_t TakeSteps() { return std::exchange(steps_, 0); }

 private:
  template <class Word>
  const void* LoadWords(AicsimThreadSite& site);
  template <class Word>
  void StoreWords(AicsimThreadSite& site);
  template <class Word>
  std::byte* SideBySide(const AicsimThreadSite& site);
  uint64_t HostAddress(AicsimThreadSite& site, uint32_t lane);

  StretchBuilder& builder_;
  const Turn& turn_;
  Reach reach_;
  size_t steps_ = 0;
  std::array<uint64_t, 16> previous_{};  // By the site's number: the address of lane 0.
};

}  // namespace aicsim::models
