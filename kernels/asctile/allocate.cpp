// Unrolling a loop copies its body, and so its buffers: that is all there is to multi-buffering.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/asctile/passes.h"

namespace aicsim::asctile {
namespace {

constexpr int kMutexes = 32;
constexpr int kCrossCoreFlags = 16;
// Far more than fit any memory. It keeps products of unroll factors in range.
constexpr int64_t kMostCopies = 1 << 16;

// The largest SideUnit among the operands of products.
int64_t OperandUnit(const Program& program) {
  uint32_t unit = isa::kFractalRows;
  ForEachNode(program.body(), [&](const Node& node) {
    if (node.op == Op::kMatmul) unit = std::max(unit, SideUnit(node.in[1]->type));
  });
  return unit;
}

// A narrow product may fill columns up to a multiple of `unit`, and reads their bias.
int64_t BytesOf(const Node& tile, int64_t unit) {
  const Memory memory = *tile.location;
  const int64_t size = Bytes(tile.type);
  if (tile.op == Op::kCompare || (tile.op == Op::kElementwise && tile.flag))
    return RoundUp(CeilDiv(tile.count(), 8), isa::kBlockBytes);
  if (memory == Memory::kUb) {
    return RoundUp(Bytes(tile.type, tile.count()), isa::kBlockBytes);
  }
  if (memory == Memory::kL1 && Bits(tile.type) == 8 && IsScaleShape(tile.shape))
    return tile.count();
  if (!IsFloat(tile.type))
    Refuse(tile, fmt::format("a tile in {} must hold floats", ManualName(memory)));
  const bool is_vector = tile.shape.size() == 1;
  if (memory == Memory::kBt ? !is_vector
                            : tile.shape.size() != 2 && (memory != Memory::kL1 || !is_vector))
    Refuse(tile, fmt::format("{} takes no tile of rank {}", ManualName(memory), tile.shape.size()));
  if (is_vector) {
    // A bias moves in units of 64 bytes, from any block on, and is widened on the way.
    const int64_t moved = RoundUp(tile.count() * size, 64);
    return memory == Memory::kBt ? RoundUp(moved * 4 / size, 4 * unit) : moved + isa::kBlockBytes;
  }
  const int64_t side = SideUnit(tile.type);
  const int64_t bytes =
      Bytes(tile.type, RoundUp(tile.shape[0], side) *
                           RoundUp(tile.shape[1], memory == Memory::kL0c ? unit : side));
  // MX operands start on pairs of fractals.
  return unit > isa::kFractalRows ? RoundUp(bytes, 2 * isa::kFractalBytes) : bytes;
}

// Transfers start each row of a tile in UB on a block.
void RequireWholeRows(const Node& node) {
  if (node.op != Op::kLoad && node.op != Op::kStore && !node.is_handoff()) return;
  const Node& tile = node.location == Memory::kUb ? node : *node.in[node.op == Op::kStore ? 1 : 0];
  if (tile.location != Memory::kUb || tile.count() == tile.shape.back()) return;
  if (const uint64_t bytes = Bytes(tile.type, tile.shape.back()); bytes % isa::kBlockBytes != 0) {
    Refuse(node,
           fmt::format("a row of a tile in UB must take a multiple of 32 bytes, not {}", bytes));
  }
}

// One operation that needs buffers.
struct Producer {
  const Node* node;
  std::vector<const Node*> loops;  // Outermost first.
  int64_t bytes;
  size_t first;  // Twice the places in program order between which its results are in use.
  size_t last = first;
  bool stays_in_vector_pipe;
  const Node* last_user = node;
  std::vector<isa::Pipe> readers = {};
  std::vector<const Node*> keepers = {};
  int64_t copies = 1;
  bool reuses = false;

  void LastsUntil(size_t place, const Node* user) {
    if (place < last) return;
    last = place;
    last_user = user;
  }
};

class Lifetimes {
 public:
  explicit Lifetimes(const Program& program)
      : spans_(program.size()),
        producers_of_(program.size()),
        carrier_(program.size()),
        operand_unit_(OperandUnit(program)) {
    Number(program.body());
    for (bool changed = true; changed;) {
      changed = false;
      ForEachNode(program.body(), [&](const Node& node) { changed |= Spread(node); });
    }
    NoteUses(program.body());
  }

  std::vector<Producer> producers;

 private:
  void Number(const Block& block) {
    for (const Node* node : block) {
      const size_t place = spans_[node->id].first = 2 * ++count_;
      if (node->owns_buffer()) {
        producers_of_[node->id] = {producers.size()};
        // An elementwise result may overwrite an input that ends here.
        const size_t first = place + (node->op == Op::kElementwise ? 1 : 0);
        producers.push_back({.node = node,
                             .loops = loops_,
                             .bytes = BytesOf(*node, operand_unit_),
                             .first = first,
                             .stays_in_vector_pipe = ComputesInUb(node->op)});
      }
      if (node->op == Op::kAssign && node->flag) carrier_[node->in[0]->id] = loops_.back();
      if (node->is_loop()) loops_.push_back(node);
      Number(node->body);
      Number(node->otherwise);
      if (node->is_loop()) loops_.pop_back();
      spans_[node->id].second = 2 * count_ + 1;
    }
  }

  // Views and variables stand for the buffers of what they were given. So does an accumulator for
  // its bias, which the first product reads.
  bool Spread(const Node& node) {
    const bool passes_on = node.op == Op::kAssign || node.op == Op::kRead ||
                           node.op == Op::kAccumulator || node.is_view();
    if (!passes_on || node.in.empty()) return false;
    std::set<size_t>& held = producers_of_[node.op == Op::kAssign ? node.in[0]->id : node.id];
    const std::set<size_t> given = producers_of_[node.in.back()->id];
    const size_t before = held.size();
    held.insert(given.begin(), given.end());
    return held.size() != before;
  }

  void NoteUses(const Block& block) {
    for (const Node* node : block) {
      for (const Node* input : node->in) {
        for (const size_t producer : producers_of_[input->id])
          NoteUse(producers[producer], *node, *input);
      }
      if (node->is_loop()) loops_.push_back(node);
      NoteUses(node->body);
      NoteUses(node->otherwise);
      if (node->is_loop()) loops_.pop_back();
    }
  }

  void NoteUse(Producer& producer, const Node& user, const Node& input) {
    producer.LastsUntil(spans_[user.id].first, &user);
    if (const auto pipe = user.pipe(); pipe && std::ranges::count(producer.readers, *pipe) == 0)
      producer.readers.push_back(*pipe);
    producer.stays_in_vector_pipe &= ComputesInUb(user.op) || user.op == Op::kRead ||
                                     user.op == Op::kAssign || user.op == Op::kExtract;
    // A loop that only uses the tile needs it again in its next iteration.
    const auto inner = std::ranges::mismatch(loops_, producer.loops).in1;
    if (inner != loops_.end()) producer.LastsUntil(spans_[(*inner)->id].second, *inner);
    const Node* loop = carrier_[input.id];
    if (std::ranges::count(producer.loops, loop) == 0 ||
        std::ranges::count(producer.keepers, &input) != 0)
      return;
    producer.keepers.push_back(&input);
    producer.first = std::min(producer.first, spans_[loop->id].first);
    producer.LastsUntil(spans_[loop->id].second, loop);
  }

  std::vector<std::pair<size_t, size_t>> spans_;
  std::vector<std::set<size_t>> producers_of_;
  std::vector<const Node*>
      carrier_;  // Of a variable, the loop that hands it to its next iteration.
  int64_t operand_unit_;
  std::vector<const Node*> loops_;
  size_t count_ = 0;
};

void CountCopies(Producer& producer, Reuse reuse) {
  producer.reuses = reuse == Reuse::kAll ||
                    (reuse == Reuse::kUb && producer.node->location == Memory::kUb) ||
                    (reuse == Reuse::kVectorTemporaries && producer.stays_in_vector_pipe);
  for (const Node* loop : producer.loops) {
    const Unrolling unrolling(*loop);
    if (!producer.reuses) {
      producer.copies = std::min(producer.copies * unrolling.copies, kMostCopies);
    } else if (unrolling.copies > 1 && !producer.stays_in_vector_pipe) {
      // The innermost unrolled loop is all that the pipes need to overlap.
      producer.copies = std::min({unrolling.factor, unrolling.copies, kMostCopies});
    }
  }
  producer.copies = std::max(producer.copies, std::ssize(producer.keepers) + 1);
}

class Pool {
 public:
  // Rings of different lengths that share a buffer stall each other, so `mixes_rings` is a last
  // resort.
  Pool(const std::vector<Producer>& producers, Memory memory, int64_t capacity, bool mixes_rings) {
    for (const Producer& producer : producers) {
      if (producer.node->location != memory) continue;
      for (int64_t copy = 0; copy < producer.copies && bytes_ <= capacity; ++copy)
        taken_.emplace_back(producer.node, Take(producer, mixes_rings));
    }
  }

  int64_t bytes() const { return bytes_; }

  void AddTo(Allocation& allocation, Memory memory, int& locks) const {
    const int first = static_cast<int>(allocation.buffers.size());
    uint32_t address = 0;
    for (const Entry& entry : entries_) {
      const auto bytes = static_cast<uint32_t>(entry.bytes);
      allocation.buffers.push_back({memory, bytes, address, locks++ % kMutexes});
      address += bytes;
    }
    for (const auto& [node, entry] : taken_)
      allocation.rings[node->id].buffers.push_back(first + entry);
  }

 private:
  struct Entry {
    int64_t bytes;
    const Producer* user;
  };

  // The free buffer that is nearest in size, which grows if it must, or else a new one.
  int Take(const Producer& producer, bool mixes_rings) {
    const auto misfit = [&](const Entry& entry) {
      return std::pair(entry.bytes < producer.bytes, std::abs(entry.bytes - producer.bytes));
    };
    Entry* best = nullptr;
    for (size_t i = 0; producer.reuses && i < entries_.size(); ++i) {
      Entry& entry = entries_[i];
      // The other core knows nothing of what else a buffer is used for.
      const bool is_private = !entry.user->node->is_handoff() && !producer.node->is_handoff();
      const bool is_free = entry.user->reuses && entry.user->last < producer.first && is_private;
      const bool suits = mixes_rings || entry.user->copies == producer.copies;
      // A small tile would keep a large buffer from the next large tile.
      const bool wastes = entry.bytes > 4 * producer.bytes;
      if (is_free && suits && !wastes && (!best || misfit(entry) < misfit(*best))) best = &entry;
    }
    if (best == nullptr) best = &entries_.emplace_back(Entry{0});
    bytes_ += std::max<int64_t>(producer.bytes - best->bytes, 0);
    *best = {std::max(best->bytes, producer.bytes), &producer};
    return static_cast<int>(best - entries_.data());
  }

  std::vector<Entry> entries_;
  std::vector<std::pair<const Node*, int>> taken_;
  int64_t bytes_ = 0;
};

[[noreturn]] void FailCapacity(std::vector<Producer> producers, Memory memory, int64_t capacity,
                               Reuse reuse) {
  constexpr size_t kShown = 5;
  std::erase_if(producers,
                [&](const Producer& producer) { return producer.node->location != memory; });
  std::ranges::sort(producers, {},
                    [](const Producer& p) { return std::pair(-p.bytes * p.copies, p.first); });
  std::string message = fmt::format(
      "{} overflow: the tiles need more than its {} bytes; use smaller tiles or unroll factors{}",
      ManualName(memory), capacity, reuse == Reuse::kAll ? "" : ", or reuse_alloc=2");
  for (size_t i = 0; i < std::min(kShown, producers.size()); ++i) {
    message += fmt::format("\n  {}: {} x {} bytes", PlaceOf(*producers[i].node),
                           producers[i].copies, producers[i].bytes);
  }
  throw CapacityError(message);
}

void AssignFlags(const std::vector<Producer>& producers, Allocation& allocation) {
  int flags = 0;
  for (const Producer& producer : producers) {
    if (!producer.node->is_handoff()) continue;
    for (const int buffer : allocation.rings[producer.node->id].buffers)
      allocation.buffers[buffer].flag = flags++;
    if (flags > kCrossCoreFlags) {
      throw CapacityError(fmt::format(
          "{}: the copies between the cube core and the vector cores need more than {} buffers, "
          "and each takes a cross-core flag; use smaller unroll factors, or reuse_alloc=2",
          PlaceOf(*producer.node), kCrossCoreFlags));
    }
  }
}

}  // namespace

int64_t Iterations(int64_t start, int64_t stop, int64_t step) {
  return stop > start && step > 0 ? CeilDiv(stop - start, step) : 0;
}

Unrolling::Unrolling(const Node& loop) {
  if (loop.op != Op::kFor || loop.number == 1) return;
  factor = loop.number;
  copies = factor + 1;
  if (std::ranges::any_of(loop.in, [](const Node* bound) { return bound->op != Op::kConstant; }))
    return;
  const int64_t iterations = Iterations(loop.in[0]->constant.integer, loop.in[1]->constant.integer,
                                        loop.in[2]->constant.integer);
  copies = iterations < factor ? 1 : factor + (iterations % factor != 0 ? 1 : 0);
}

Allocation Allocate(const Program& program, const models::Platform& platform, Reuse reuse) {
  ForEachNode(program.body(), RequireWholeRows);
  std::vector<Producer> producers = Lifetimes(program).producers;
  std::ranges::sort(producers, {},
                    [](const Producer& p) { return std::pair(p.first, p.node->id); });
  Allocation allocation;
  allocation.rings.resize(program.size());
  allocation.ends.resize(program.size());
  for (Producer& producer : producers) {
    CountCopies(producer, reuse);
    allocation.rings[producer.node->id] = {
        .keepers = producer.keepers, .in_turn = producer.reuses, .readers = producer.readers};
    allocation.ends[producer.last_user->id].push_back(producer.node);
  }
  int locks[2] = {};
  using enum Memory;
  for (const Memory memory : {kL1, kL0a, kL0b, kL0c, kBt, kUb}) {
    auto capacity = static_cast<int64_t>(platform.memory_bytes[Index(memory)]);
    if (memory == kUb) capacity -= CapabilitiesOf(platform.arch()).library.ub_scratch_bytes;
    Pool pool(producers, memory, capacity, false);
    if (pool.bytes() > capacity) pool = Pool(producers, memory, capacity, true);
    if (pool.bytes() > capacity) FailCapacity(producers, memory, capacity, reuse);
    pool.AddTo(allocation, memory, locks[Index(isa::Owner(memory))]);
    if (memory == kUb) allocation.ub_bytes = pool.bytes();
  }
  AssignFlags(producers, allocation);
  return allocation;
}

}  // namespace aicsim::asctile
