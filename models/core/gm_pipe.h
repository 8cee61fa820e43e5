// A pipe with a path to GM. Its transfers hold it, one at a time, until L2 has served them.
#pragma once

#include <optional>

#include "models/core/pipe.h"
#include "models/memory/l2.h"

namespace aicsim::models {

class GmPipe : public Pipe, private L2::Client {
 public:
  sc_core::sc_port<L2> l2{"l2"};

  void BeginBlock(Launch& launch, Milestone start) override;
  void Reset() override;

 protected:
  using Pipe::Pipe;

  // To or from GM, or on chip.
  bool TryInstruction(Operation& operation) override;
  // Its source has not all the bytes before `earliest_release`.
  bool TryGmTransfer(Operation& operation, Cycles earliest_release = 0);
  bool is_transferring() const { return transferring_; }

 private:
  void OnServed(const GmAnswer& answer) override;

  bool transferring_ = false;
  std::optional<Cost> served_;
  Cycles window_free_ = 0;  // Consecutive transfers share the window of requests in flight.
};

}  // namespace aicsim::models
