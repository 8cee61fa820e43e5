// How a vector core fills L1 without a path to it: data goes to GM, and the cube core is asked to
// fetch it. The server of the Matmul object is what listens on the cube core.
#pragma once

#include "isa/transfer/data_copy.h"
#include "isa/transfer/nd2nz.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"

namespace aicsim::ascendc {

class L1Relay {
 public:
  // GM that MTE3 may write, and that keeps its bytes until the next Send has been served.
  virtual uint8_t* Stage(uint64_t bytes) = 0;
  // Has the cube core issue a copy from GM to L1, after this core's MTE3 work so far.
  virtual void Send(const isa::DataCopy& copy) = 0;
  virtual void Send(const isa::Nd2Nz& copy) = 0;

 protected:
  ~L1Relay() = default;
};

// For the running vector core. Null ends it.
void SetL1Relay(L1Relay* relay);

// Whether the running core must hand this copy to its relay.
bool IsRelayed(const AnyTensor& dst, const AnyTensor& src);

// Each takes a copy from UB or GM to L1, and stops the kernel if there is no relay.
void Relay(isa::DataCopy copy);
void Relay(isa::Nd2Nz copy);
// `out` lacks its target and `in` its source: that is the same place in GM.
void Relay(isa::DataCopyPad out, isa::Nd2Nz in);

}  // namespace aicsim::ascendc
