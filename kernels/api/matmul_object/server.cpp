#include <array>
#include <deque>

#include "kernels/api/ascendc/fault.h"
#include "kernels/api/matmul_object/chores.h"
#include "kernels/api/matmul_object/messages.h"
#include "sim/core_messages.h"

namespace aicsim::mm {
namespace {

using AscendC::HardEvent;
using ascendc::Stop;
using isa::FaultKind;

// While it lives, this core's work counts as that of the line which sent the letter.
class OnBehalfOf {
 public:
  explicit OnBehalfOf(const Letter& letter) : own_(aicsim_core->frame) {
    if (!letter.stack.empty()) aicsim_core->frame = letter.stack.data();
  }
  OnBehalfOf(const OnBehalfOf&) = delete;
  ~OnBehalfOf() { aicsim_core->frame = own_; }

 private:
  const AicsimFrame* own_;
};

class Server {
 public:
  Server(std::span<const Traits* const> objects, std::span<const TCubeTiling> tilings)
      : objects_(objects),
        tilings_(tilings),
        clients_(CoresPerBlock(core::Block().type, isa::CoreKind::kVector)),
        engine_(Engine::Get()) {}

  void Run() {
    Open();
    while (!peers_[0].has_quit || !peers_[clients_ - 1].has_quit) {
      if (!TryServe(0) && !TryServe(1)) Receive();
    }
    engine_.Drain();
    if (clients_ == 2 && peers_[0].shared_calls != peers_[1].shared_calls) {
      Stop(FaultKind::kState, "let the idle core call IterateAll with fakeMsg",
           "IBShare: one vector core called IterateAll {} times, and the other {}",
           peers_[0].shared_calls, peers_[1].shared_calls);
    }
  }

 private:
  struct Peer {
    std::deque<Letter> letters;
    bool has_quit = false;
    uint64_t shared_calls = 0;
  };

  // The vector cores wait to hear that their queues are clear. Each has its own copy of an object.
  void Open() {
    for (uint32_t client = 0; client < clients_; ++client) core::Reply(client);
    for (const Traits* traits : objects_) {
      const uint32_t copies = traits->shares_both() || !traits->config.enableInit ? 1 : clients_;
      for (uint32_t copy = 0; copy < copies; ++copy) DoInit(*traits);
    }
  }

  void Receive() {
    core::Message message = core::ReceiveFromVector();
    Do(Chore::kReceive);
    auto letter = std::any_cast<Letter&&>(std::move(message.letter));
    Job& job = letter.command.job;
    if (job.traits != nullptr) {
      if (job.object >= objects_.size()) {
        Stop(FaultKind::kState, "",
             "the cores of a block gave REGIST_MATMUL_OBJ different objects");
      }
      job.traits = objects_[job.object];
    }
    peers_[message.sub_block].letters.push_back(std::move(letter));
  }

  bool TryServe(uint32_t sub_block) {
    Peer& peer = peers_[sub_block];
    if (peer.letters.empty()) return false;
    const Letter& letter = peer.letters.front();
    if (letter.kind == Letter::kPaired && clients_ == 2) return TryServePair(sub_block);
    if (engine_.IsBlocked(letter.command)) return false;
    ServeOne(sub_block, letter);
    peer.letters.pop_front();
    return true;
  }

  void ServeOne(uint32_t sub_block, const Letter& letter) {
    const OnBehalfOf sender(letter);
    Peer& peer = peers_[sub_block];
    const Command& command = letter.command;
    const auto reply = [sub_block] { core::Reply(sub_block); };
    switch (letter.kind) {
      case Letter::kQuit:
        for (uint32_t object = 0; object < objects_.size(); ++object) {
          engine_.Execute(
              {.job = {.sub_block = static_cast<uint8_t>(sub_block), .object = object}});
        }
        peer.has_quit = true;
        break;
      case Letter::kCopy:
        engine_.AwaitL1Readers();
        letter.copy();
        engine_.AwaitL1Writers();
        ascendc::OrderPipes(HardEvent::MTE2_FIX);
        reply();
        break;
      case Letter::kTiling:
        if (command.job.object < tilings_.size()) *letter.tiling = tilings_[command.job.object];
        reply();
        break;
      case Letter::kStream:
        engine_.Execute(command, reply);
        engine_.Finish(*command.job.traits);
        break;
      case Letter::kFake:
        ++peer.shared_calls;
        reply();
        break;
      default:
        engine_.Execute(command);
        // The reply follows Fixpipe, and says that the inputs have been read.
        if (command.verb == Command::kMultiply) ascendc::OrderPipes(HardEvent::MTE1_FIX);
        peer.shared_calls +=
            command.verb == Command::kAll && command.job.traits->config.doIBShareNorm;
        reply();
        if (command.verb == Command::kAll || command.verb == Command::kBatch) {
          engine_.Finish(*command.job.traits);
        }
    }
  }

  bool TryServePair(uint32_t sub_block) {
    const Peer& other = peers_[1 - sub_block];
    if (other.has_quit) {
      Stop(FaultKind::kState, "",
           "with IBSHARE on A and B, both vector cores must call IterateAll or Iterate, and as "
           "often");
    }
    if (other.letters.empty() || other.letters.front().kind != Letter::kPaired) return false;
    ServeOne(0, peers_[0].letters.front());
    core::Reply(1);
    for (Peer& peer : peers_) peer.letters.pop_front();
    return true;
  }

  std::span<const Traits* const> objects_;
  std::span<const TCubeTiling> tilings_;
  uint32_t clients_;
  Engine& engine_;
  std::array<Peer, 2> peers_;
};

}  // namespace

void Serve(std::span<const Traits* const> objects, std::span<const TCubeTiling> tilings) {
  Server(objects, tilings).Run();
}

}  // namespace aicsim::mm
