#include "sim/checker/copied_polls.h"

#include <algorithm>
#include <optional>

namespace aicsim::sim {
namespace {

// A poll may look at what a few vector instructions made of the copy, such as its sum.
constexpr int kMostVectorSteps = 4;

// Calls visit(block, bits) for each 32-byte block that `bytes` meets.
template <class Visit>
void ForEachBlock(isa::ByteRange bytes, Visit&& visit) {
  for (uint64_t at = bytes.begin; at < bytes.end;) {
    const uint64_t offset = at % isa::kBlockBytes;
    const uint64_t length = std::min(isa::kBlockBytes - offset, bytes.end - at);
    visit(at / isa::kBlockBytes, static_cast<uint32_t>(((uint64_t{1} << length) - 1) << offset));
    at += length;
  }
}

isa::ByteRange HullOf(const isa::Access& access) { return {access.begin(), access.end()}; }

// What `bytes` of a vector result are made from. Operands of one size go element by element.
isa::ByteRange SourceIn(isa::ByteRange source, isa::ByteRange result, isa::ByteRange bytes) {
  if (source.end - source.begin != result.end - result.begin) return source;
  bytes = Intersect(bytes, result);
  return {bytes.begin - result.begin + source.begin, bytes.end - result.begin + source.begin};
}

}  // namespace

void CopiedPolls::BeginLaunch(size_t cores) {
  cores_.assign(cores, {});
  blocks_by_line_.clear();
}

isa::ByteRange CopiedPolls::Copy::SourceOf(isa::ByteRange bytes) const {
  const auto source = [&](uint64_t address) {
    const uint64_t offset = address - ub.begin();
    // One side may be a single burst where the other has many.
    const uint64_t pitch =
        ub.bursts.count > 1 && ub.bursts.stride != 0 ? ub.bursts.stride : gm.bursts.length;
    const uint64_t gm_pitch = gm.bursts.count > 1 ? gm.bursts.stride : ub.bursts.length;
    if (ub.bursts.count == 1 && gm.bursts.count == 1) return gm.begin() + offset;
    return gm.begin() + offset / pitch * gm_pitch + offset % pitch;
  };
  bytes = Intersect(bytes, HullOf(ub));
  if (bytes.empty()) return {};
  return Intersect({source(bytes.begin), source(bytes.end - 1) + 1}, HullOf(gm));
}

void CopiedPolls::NoteCopy(const Visitor& reader, const isa::Access& gm, const isa::Access& ub,
                           const std::vector<Conflict>& unordered) {
  cores_[reader.core].latest[ub.begin()] = {reader, gm, ub, unordered};
  cores_[reader.core].newest = ub.begin();
}

void CopiedPolls::Poll(const Visitor& poll, isa::ByteRange bytes, const LocalHistory& ub,
                       std::vector<Conflict>& seen) {
  Trace(poll, bytes, poll.stamp, kMostVectorSteps, ub, seen);
}

void CopiedPolls::Trace(const Visitor& poll, isa::ByteRange bytes, Stamp before, int steps_left,
                        const LocalHistory& ub, std::vector<Conflict>& seen) {
  const std::optional<LocalHistory::Recent> writer = ub.LastWrite(poll.core, bytes, before);
  if (!writer) return;
  if (writer->lane == Index(isa::Pipe::kVector) && steps_left > 0) {
    for (const LocalHistory::Recent& read : ub.ReadsSince(poll.core, writer->stamp)) {
      if (read.stamp == writer->stamp)
        Trace(poll, SourceIn(read.hull, writer->hull, bytes), writer->stamp, steps_left - 1, ub,
              seen);
    }
    return;
  }
  const auto& latest = cores_[poll.core].latest;
  // The trail ends at a scalar store or in a long sum. Those take all of the copy before them.
  const bool lost = writer->lane != Index(isa::Pipe::kMte2);
  const auto found = latest.find(lost ? cores_[poll.core].newest : writer->hull.begin);
  if (found == latest.end()) return;
  const Copy& copy = found->second;
  if (lost ? copy.reader.stamp > writer->stamp : copy.reader.stamp != writer->stamp) return;
  if (lost) bytes = HullOf(copy.ub);
  Mark(copy, bytes, &Block::polled);
  Watch(copy, ub);
  const isa::ByteRange word = copy.SourceOf(bytes);
  for (const Conflict& write : copy.unordered) {
    if (!word.empty() &&
        !SharedBytes(word.begin, {word.end - word.begin}, write.address, write.bursts).empty())
      seen.push_back(write);
  }
}

void CopiedPolls::Watch(const Copy& copy, const LocalHistory& ub) {
  std::vector<Copy>& polled = cores_[copy.reader.core].polled;
  const auto is_same = [&](const Copy& known) { return known.reader.stamp == copy.reader.stamp; };
  if (std::ranges::any_of(polled, is_same)) return;
  polled.push_back({copy.reader, copy.gm, copy.ub, {}});
  for (const LocalHistory::Recent& read : ub.ReadsSince(copy.reader.core, copy.reader.stamp))
    Mark(copy, read.hull, &Block::used);
}

void CopiedPolls::Mark(const Copy& copy, isa::ByteRange in_ub, uint32_t Block::* as) {
  auto& blocks = blocks_by_line_[copy.reader.site];
  ForEachBlock(copy.SourceOf(in_ub),
               [&](uint64_t block, uint32_t bits) { blocks[block].*as |= bits; });
}

void CopiedPolls::NoteAccesses(const models::Event& event) {
  std::erase_if(cores_[event.core].polled, [&](const Copy& copy) {
    bool replaced = false;
    for (const isa::Access& access : event.description->accesses) {
      if (access.at.memory != isa::Memory::kUb || SharedBytes(access, copy.ub).empty()) continue;
      if (access.reads()) Mark(copy, HullOf(access), &Block::used);
      replaced = replaced || (access.writes() && access.begin() <= copy.ub.begin() &&
                              access.end() >= copy.ub.end());
    }
    return replaced;
  });
}

// A block arrives whole, so what one write puts beside the polled word comes with it.
bool CopiedPolls::Excuses(models::SiteId copy, isa::ByteRange bytes) const {
  const auto blocks = blocks_by_line_.find(copy);
  if (blocks == blocks_by_line_.end()) return false;
  bool excused = true;
  ForEachBlock(bytes, [&](uint64_t block, uint32_t bits) {
    const auto found = blocks->second.find(block);
    if (found != blocks->second.end() && (found->second.used & bits) != 0 &&
        (found->second.polled & bits) == 0)
      excused = false;
  });
  return excused;
}

}  // namespace aicsim::sim
