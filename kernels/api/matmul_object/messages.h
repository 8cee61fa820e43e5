// MIX mode: each vector core sends its commands to the cube core of its block, which serves them in
// order and replies to each.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "kernels/api/ascendc/transfer/relay.h"
#include "kernels/api/matmul_object/engine.h"
#include "models/core/instrumentation.h"

namespace aicsim::mm {

struct Letter {
  enum Kind : uint8_t {
    kCommand,
    kStream,  // A command of kAll, with a reply for each tile.
    kPaired,  // Both vector cores send it, and the first one's command runs.
    kFake,    // Only keeps the count of IBShare calls even.
    kCopy,
    kTiling,
    kQuit,
  };

  Kind kind = kCommand;
  Command command;
  std::function<void()> copy;  // From GM to TSCM.
  // The sender's call stack, innermost first, which the cube core's instructions take as theirs.
  std::vector<AicsimFrame> stack;
  TCubeTiling* tiling = nullptr;  // Where the sender wants the cube core's.
};

// Returns when every vector core has quit. The traits are this core's, so that the callbacks are.
void Serve(std::span<const Traits* const> objects, std::span<const TCubeTiling> tilings);

bool GivesL1Size(const TCubeTiling& t);

// The number of a reply, from 1.
using Receipt = uint64_t;

class Client final : public ascendc::L1Relay {
 public:
  // Of the running block.
  static Client& Get() { return core::BlockState<Client>(); }

  void Open(uint8_t* workspace);
  void Close();

  // Both return the first of the replies.
  Receipt Post(Letter letter, uint64_t replies = 1);
  Receipt Expect(uint64_t replies);
  void Await(Receipt receipt);
  void AwaitAll() { Await(expected_); }

  // A kernel may register the tiling on the cube core alone. What the job has set by then stays.
  void CompleteTiling(Job& job);

  // The place in the system workspace through which this part of UB talks to the cube core.
  isa::Operand Mirror(const isa::Operand& ub) const;

  uint8_t* Stage(uint64_t bytes) override;
  void Send(const isa::DataCopy& copy) override;
  void Send(const isa::Nd2Nz& copy) override;

 private:
  isa::Operand Scratch(uint64_t offset, uint64_t bytes) const;

  uint8_t* workspace_ = nullptr;
  Receipt expected_ = 0;
  Receipt received_ = 0;
  Receipt last_copy_ = 0;
};

}  // namespace aicsim::mm
