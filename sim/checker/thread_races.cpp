#include "sim/checker/thread_races.h"

#include <fmt/core.h>

#include <algorithm>

namespace aicsim::sim {
namespace {

using isa::ByteRange;
using isa::simt::kWarpSize;
using isa::simt::Use;
using models::SiteFootprint;
using models::WarpAccess;

constexpr uint64_t kWidestCell = 16;

void AppendShared(const std::vector<ByteRange>& a, const std::vector<ByteRange>& b,
                  std::vector<ByteRange>& shared) {
  if (a.back().end <= b.front().begin || b.back().end <= a.front().begin) return;
  for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end();) {
    if (const ByteRange both = Intersect(*x, *y); !both.empty()) shared.push_back(both);
    x->end < y->end ? ++x : ++y;
  }
}

// A plain read before a compare-and-swap is a guess, which that then checks.
bool MayMeet(Use a, Use b) {
  if (Synchronises(a) && Synchronises(b)) return true;
  return (a == Use::kCompareAndSwap && !Writes(b)) || (b == Use::kCompareAndSwap && !Writes(a));
}

const char* Verb(Use use) {
  if (IsAtomic(use)) return "updates atomically";
  return Writes(use) ? "writes" : "reads";
}

}  // namespace

void ThreadRaces::Judge(models::CoreId core, const models::Stretch& stretch,
                        std::span<const ThreadOrder::Step> steps) {
  core_ = core;
  steps_ = steps;
  stretch_ = &stretch;
  changed_.reset();
  FindContested();
  if (!contested_.empty()) Replay();
}

void ThreadRaces::FindContested() {
  footprints_.clear();
  for (const SiteFootprint& footprint : stretch_->footprints) {
    if (!footprint.ranges.empty()) footprints_.push_back(&footprint);
  }
  contested_.clear();
  for (const SiteFootprint* write : footprints_) {
    const Use use = write->site->use;
    if (!Writes(use)) continue;
    if (write->repeats && !Synchronises(use))
      contested_.insert(contested_.end(), write->ranges.begin(), write->ranges.end());
    for (const SiteFootprint* other : footprints_) {
      const Use other_use = other->site->use;
      if ((Writes(other_use) && other <= write) || (IsAtomic(use) && IsAtomic(other_use))) continue;
      const size_t known = contested_.size();
      AppendShared(write->ranges, other->ranges, contested_);
      if (contested_.size() > known && UpdatesInPlace(*other, *write)) contested_.resize(known);
    }
  }
  models::Normalise(contested_);
}

// Whether each thread writes just what it has read before, and no other does.
bool ThreadRaces::UpdatesInPlace(const SiteFootprint& read, const SiteFootprint& write) const {
  if (Writes(read.site->use) || write.repeats || read.site->bytes != write.site->bytes)
    return false;
  const auto end = stretch_->accesses.end();
  auto store = stretch_->accesses.begin();
  for (auto load = store; load != end; ++load) {
    if (load->site != read.site) continue;
    store = std::ranges::find(std::max(store, load) + 1, end, write.site, &WarpAccess::site);
    if (store == end || store->warp != load->warp || store->lanes != load->lanes) return false;
    if (load->listed == WarpAccess::kEven && store->listed == WarpAccess::kEven &&
        load->address == store->address && load->stride == store->stride)
      continue;
    bool is_same = true;
    models::ForEachLane(load->lanes, [&](uint32_t lane) {
      is_same &= stretch_->AddressOf(*load, lane) == stretch_->AddressOf(*store, lane);
    });
    if (!is_same) return false;
  }
  return true;
}

size_t ThreadRaces::ContestedAfter(uint64_t address) const {
  return std::ranges::upper_bound(contested_, address, {}, &ByteRange::end) - contested_.begin();
}

void ThreadRaces::Replay() {
  const std::vector<WarpAccess>& accesses = stretch_->accesses;
  // Cells are as wide as every access to them allows.
  uint64_t edges = kWidestCell;
  for (const ByteRange& range : contested_) edges |= range.begin | range.end;
  std::vector<bool> takes_part(stretch_->footprints.size());
  std::vector<ByteRange> shared;
  for (const SiteFootprint* footprint : footprints_) {
    shared.clear();
    AppendShared(footprint->ranges, contested_, shared);
    if (shared.empty()) continue;
    takes_part[footprint->site->number - 1] = true;
    edges |= footprint->site->bytes | footprint->site->piece_bytes;
  }
  cell_bits_ = std::countr_zero(edges);
  first_cells_.clear();
  size_t cells = 0;
  for (const ByteRange& range : contested_) {
    first_cells_.push_back(cells);
    cells += (range.end - range.begin) >> cell_bits_;
  }
  cells_.assign(cells, {});
  reported_.clear();

  size_t at = 0;
  const auto visit = [&](size_t index, uint32_t lane) {
    const WarpAccess& access = accesses[index];
    const uint64_t begin = stretch_->AddressOf(access, lane);
    const ByteRange bytes{begin, begin + access.site->bytes};
    if (at >= contested_.size() || begin < contested_[at].begin || begin >= contested_[at].end)
      at = ContestedAfter(begin);
    for (size_t i = at; i < contested_.size() && contested_[i].begin < bytes.end; ++i) {
      const ByteRange part = Intersect(bytes, contested_[i]);
      Cell* cell = &cells_[first_cells_[i] + ((part.begin - contested_[i].begin) >> cell_bits_)];
      for (uint64_t address = part.begin; address < part.end; address += uint64_t{1} << cell_bits_)
        Visit(*cell++, static_cast<Who>(index * kWarpSize + lane + 1), address);
    }
  };
  if (steps_.empty()) {
    for (size_t index = 0; index < accesses.size(); ++index) {
      if (takes_part[accesses[index].site->number - 1])
        models::ForEachLane(accesses[index].lanes, [&](uint32_t lane) { visit(index, lane); });
    }
    return;
  }
  step_numbers_.resize(accesses.size() * kWarpSize + 1);
  for (uint32_t number = 0; const ThreadOrder::Step& step : steps_) {
    step_numbers_[step.access * kWarpSize + step.lane + 1] = number++;
    if (takes_part[accesses[step.access].site->number - 1]) visit(step.access, step.lane);
  }
}

const WarpAccess& ThreadRaces::AccessOf(Who who) const {
  return stretch_->accesses[(who - 1) / kWarpSize];
}

uint32_t ThreadRaces::ThreadOf(Who who) const {
  return AccessOf(who).warp * kWarpSize + (who - 1) % kWarpSize;
}

inline void ThreadRaces::Visit(Cell& cell, Who who, uint64_t address) {
  const Use use = AccessOf(who).site->use;
  const uint32_t thread = ThreadOf(who);
  const auto meet = [&](Who earlier) {
    if (earlier != 0 && ThreadOf(earlier) != thread) Compare(earlier, who, address);
  };
  meet(cell.writer);
  cell.is_read_first |= cell.writer == 0 && Reads(use);
  if (Writes(use)) {
    meet(cell.reader);
    meet(cell.other_reader);
    // An atomic does not stand for the plain write before it, which the next may race with.
    if (cell.writer == 0 || !IsAtomic(use) || Synchronises(AccessOf(cell.writer).site->use))
      cell.writer = who;
    return;
  }
  if (cell.reader != 0 && ThreadOf(cell.reader) != thread &&
      (cell.other_reader == 0 || AccessOf(cell.reader).warp != AccessOf(who).warp))
    cell.other_reader = cell.reader;
  cell.reader = who;
}

void ThreadRaces::Compare(Who earlier, Who later, uint64_t address) {
  if (std::pair(AccessOf(later).sweep, ThreadOf(later)) <
      std::pair(AccessOf(earlier).sweep, ThreadOf(earlier)))
    std::swap(earlier, later);
  const WarpAccess& first = AccessOf(earlier);
  const WarpAccess& second = AccessOf(later);
  if (MayMeet(first.site->use, second.site->use)) return;
  if (first.warp == second.warp && first.epoch != second.epoch) return;
  if (!steps_.empty() &&
      segments_.Precedes(steps_[step_numbers_[earlier]].mark, steps_[step_numbers_[later]].segment))
    return;
  const bool both_store = !Reads(first.site->use) && !Reads(second.site->use);
  Report(earlier, later, address,
         both_store && (second.changed >> (later - 1) % kWarpSize & 1) == 0);
}

void ThreadRaces::Report(Who earlier, Who later, uint64_t address, bool is_harmless) {
  const AicsimThreadSite& first = *AccessOf(earlier).site;
  const AicsimThreadSite& second = *AccessOf(later).site;
  const models::SiteId first_line = stretch_->footprints[first.number - 1].where;
  const models::SiteId second_line = stretch_->footprints[second.number - 1].where;
  const std::tuple key(std::min(first_line, second_line), std::max(first_line, second_line),
                       is_harmless);
  if (std::ranges::find(reported_, key) != reported_.end()) return;
  reported_.push_back(key);

  const uint64_t bytes = std::min(first.bytes, second.bytes);
  const isa::Operand at = isa::OperandAt(address);
  std::string place = fmt::format("UB [{:#x}, {:#x})", at.address, at.address + bytes);
  if (at.memory == isa::Memory::kGm) {
    const models::Allocation& allocation = *gm_.Find(address);
    const uint64_t offset = address - allocation.range.begin;
    place = fmt::format("bytes [{}, {}) of GM allocation #{}", offset, offset + bytes,
                        allocation.number);
  }
  const bool both_write = Writes(first.use) && Writes(second.use);
  const char* hint = "put asc_syncthreads() between them";
  if (both_write) hint = "give each thread its own bytes, use an atomic, or add asc_syncthreads()";
  if (is_harmless)
    hint = "harmless while the values agree; if they may differ, let one thread write";
  std::vector<models::Location> locations = {
      {second_line, fmt::format("a thread {} here", Verb(second.use))},
      {first_line, fmt::format("a thread {} here", Verb(first.use))}};
  std::ranges::sort(locations, {}, &models::Location::site);
  findings_.Add(
      {.severity = is_harmless ? isa::Severity::kWarning : isa::Severity::kError,
       .kind = isa::FaultKind::kRace,
       .message = fmt::format(
           "threads race in {}: thread {} {}, thread {} of the same block {}, and nothing orders "
           "them{}",
           place, ThreadOf(earlier), Verb(first.use), ThreadOf(later), Verb(second.use),
           is_harmless ? ", but the bytes are equal" : ""),
       .hint = hint,
       .locations = std::move(locations),
       .core = models::CoreName(core_)});
}

bool ThreadRaces::IsWrittenFirst(ByteRange range) const {
  const size_t at = ContestedAfter(range.begin);
  if (at == contested_.size() || contested_[at].begin > range.begin ||
      contested_[at].end < range.end)
    return false;
  const Cell* cells = &cells_[first_cells_[at]];
  return std::none_of(cells + ((range.begin - contested_[at].begin) >> cell_bits_),
                      cells + ((range.end - 1 - contested_[at].begin) >> cell_bits_) + 1,
                      [](const Cell& cell) { return cell.is_read_first; });
}

bool ThreadRaces::Changes(ByteRange range) {
  if (!changed_) {
    changed_.emplace();
    for (const WarpAccess& access : stretch_->accesses) {
      models::ForEachLane(access.changed & access.lanes, [&](uint32_t lane) {
        const uint64_t address = stretch_->AddressOf(access, lane);
        changed_->push_back({address, address + access.site->bytes});
      });
    }
    models::Normalise(*changed_);
  }
  const auto next = std::ranges::upper_bound(*changed_, range.begin, {}, &ByteRange::end);
  return next != changed_->end() && next->begin < range.end;
}

}  // namespace aicsim::sim
