#include "kernels/asctile/handoffs.h"

#include "sim/core_api.h"

namespace aicsim::asctile {
namespace {

constexpr int kPairMode = 4;
constexpr int kFlagsPerVectorCore = 16;

// Calls visit(vector core, flag id) for each pair of cores that this one is in and the copy joins.
template <class Visit>
void ForEachPair(const Node& copy, int flag, Visit&& visit) {
  const models::BlockPosition& block = core::Block();
  const bool on_cube = core::Target().core == isa::CoreKind::kCube;
  // Both vector cores hold a tile that is not split, so one of them is enough to send it.
  const bool first_only =
      copy.distribution == Distribution::kFirst ||
      (copy.distribution == Distribution::kNone && copy.location == Memory::kL1);
  const int begin = copy.distribution == Distribution::kSecond ? 1 : 0;
  const int end = first_only ? 1 : CoresPerBlock(block.type, isa::CoreKind::kVector);
  for (int vector = begin; vector < end; ++vector) {
    if (on_cube) {
      visit(vector, flag + vector * kFlagsPerVectorCore);
    } else if (vector == static_cast<int>(block.sub_block)) {
      visit(vector, flag);
    }
  }
}

}  // namespace

void Handoffs::Send(const Node& copy, int source, int target,
                    const std::function<void(int)>& move) {
  const int flag = buffers_[target].flag;
  sync_.Before(*copy.pipe(), {{source}});
  if (!sent_.try_emplace(target, &copy).second) AwaitFree(copy, flag);
  ForEachPair(copy, flag, [&](int vector, int id) {
    move(vector);
    core::CrossCoreSetFlag(kPairMode, *copy.pipe(), id);
  });
  sync_.Unlock();
}

void Handoffs::Receive(const Node& copy, int target, isa::Pipe reader) {
  Free(target);
  sync_.Unlock();
  sync_.Before(reader, {{target, true}});
  ForEachPair(copy, buffers_[target].flag,
              [&](int, int id) { core::CrossCoreWaitFlag(kPairMode, reader, id); });
  received_[target] = &copy;
}

void Handoffs::Free(int target) {
  const auto entry = received_.extract(target);
  if (entry.empty()) return;
  const isa::Pipe pipe = sync_.LastUser(target);
  sync_.Before(pipe, {{target, true}});
  ForEachPair(*entry.mapped(), buffers_[target].flag,
              [&](int, int id) { core::CrossCoreSetFlag(kPairMode, pipe, id); });
}

void Handoffs::AwaitFree(const Node& copy, int flag) const {
  ForEachPair(copy, flag,
              [&](int, int id) { core::CrossCoreWaitFlag(kPairMode, *copy.pipe(), id); });
}

void Handoffs::Finish() {
  while (!received_.empty()) Free(received_.begin()->first);
  sync_.Unlock();
  for (const auto& [target, copy] : sent_) AwaitFree(*copy, buffers_[target].flag);
}

}  // namespace aicsim::asctile
