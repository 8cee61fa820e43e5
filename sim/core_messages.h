// Messages between a vector core and the cube core of its block. They travel and order memory as
// cross-core flags do, so a core that waits for one costs the host nothing.
#pragma once

#include <any>
#include <cstdint>

namespace aicsim::core {

// Which of the chip's groups of a cube core and its vector cores runs this block.
uint32_t Group();

// On a vector core. The message leaves once the earlier work of MTE3 has landed.
void SendToCube(std::any letter);
void AwaitReply();

struct Message {
  uint32_t sub_block;
  std::any letter;
};

// On a cube core. A reply leaves once the earlier work of Fixpipe has landed.
Message ReceiveFromVector();
void Reply(uint32_t sub_block);

}  // namespace aicsim::core
