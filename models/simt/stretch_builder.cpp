#include "models/simt/stretch_builder.h"

#include <algorithm>
#include <utility>

namespace aicsim::models {
namespace {

using isa::simt::kWarpSize;
using isa::simt::Use;

uint32_t Changed(uint64_t logged) { return logged >= kAicsimThreadChanged ? 1 : 0; }

}  // namespace

void StretchBuilder::Begin(isa::ByteRange ub, SiteId caller) {
  ub_ = ub;
  caller_ = caller;
}

void StretchBuilder::End() {
  Clear();
  for (const Site& met : std::span(sites_).first(site_count_))
    met.site->span = met.site->number = 0;
  site_count_ = 0;
}

void StretchBuilder::Number(AicsimThreadSite& site) {
  if (site_count_ == sites_.size()) {
    sites_.emplace_back();
    stretch_.footprints.emplace_back();
  }
  const AicsimFrame frame{.at = site.line, .caller_site = caller_};
  sites_[site_count_].site = &site;
  stretch_.footprints[site_count_].site = &site;
  stretch_.footprints[site_count_].where = InternSite(&frame);
  site.number = ++site_count_;
}

uint64_t StretchBuilder::DevicePointer(uint64_t logged) const {
  const uint64_t address = logged & ~kAicsimThreadChanged;
  if (isa::IsDevicePointer(address)) return address;
  return address >= ub_.begin && address < ub_.end
             ? isa::WindowPointer(isa::Memory::kUb, address - ub_.begin)
             : 0;
}

uint64_t StretchBuilder::AddressOf(const AicsimThreadSite& site, uint64_t logged) const {
  return site.use == Use::kNone ? logged : DevicePointer(logged);
}

void StretchBuilder::Add(const Turn& turn) {
  ++turns_;
  ++sweeps_;
  stretch_.has_signals |= turn.has_signals;
  if (turn.has_signals || !AddEven(turn)) AddUneven(turn);
}

void StretchBuilder::AddInstruction(const Turn& turn, const Group& group) {
  ++sweeps_;
  AddGroup(turn, group);
}

[[gnu::flatten]] void StretchBuilder::AddSideBySide(const Turn& turn, const AicsimThreadSite& site,
                                                    uint64_t host, uint32_t changed) {
  ++sweeps_;
  clock_.AddOperations(turn.warp, site);
  const uint64_t address = DevicePointer(host);
  if (address == 0) return;
  List(turn, {.site = &site,
              .address = address,
              .stride = site.bytes,
              .lanes = UINT32_MAX,
              .changed = changed});
  const isa::ByteRange range{address, address + uint64_t{site.bytes} * kWarpSize};
  if (Writes(site.use)) sites_[site.number - 1].written += range.end - range.begin;
  Cover(site.number, range);
  clock_.AddSolidAccess(turn.warp, site, range, kWarpSize);
}

// Where neighbouring lanes took one path, and each address steps evenly from lane to lane.
bool StretchBuilder::AddEven(const Turn& turn) {
  const uint32_t first = std::countr_zero(turn.lanes);
  const uint64_t run = turn.lanes >> first;
  if ((run & (run + 1)) != 0) return false;
  const size_t lanes = std::bit_width(run);
  const AicsimThreadStep* log = turn.begin;
  const size_t steps = turn.ends[first] - log;
  const AicsimThreadStep* const last = log + (lanes - 1) * steps;
  if (turn.ends[first + lanes - 1] != last + steps) return false;
  uint64_t uneven = 0;
  for (size_t i = 1; i < lanes; ++i)
    uneven |= static_cast<uint64_t>(turn.ends[first + i] - turn.ends[first + i - 1]) ^ steps;
  if (uneven != 0) return false;
  // As plain words, the host checks several at once.
  const auto* words = reinterpret_cast<const uint64_t*>(log);
  const size_t row = 2 * steps;
  for (size_t i = 2 * row; i < lanes * row; ++i)
    uneven |= words[i] + words[i - 2 * row] - 2 * words[i - row];
  if ((uneven & ~kAicsimThreadChanged) != 0) return false;
  for (size_t i = 0; i < steps; ++i) {
    const uint64_t memories = DevicePointer(log[i].address) - DevicePointer(last[i].address);
    const uint64_t host = (log[i].address << 1) - (last[i].address << 1);
    const bool is_own = DevicePointer(log[i].address) == 0 && memories == 0;
    if (log[i].site != last[i].site || (!is_own && memories << 1 != host)) return false;
  }

  for (size_t i = 0; i < steps; ++i) {
    AicsimThreadSite& site = *log[i].site;
    clock_.AddOperations(turn.warp, site);
    const uint64_t address = DevicePointer(log[i].address);
    if (address == 0) continue;
    const uint64_t stride = lanes > 1 ? DevicePointer(log[i + steps].address) - address : 0;
    uint32_t changed = 0;
    if (Writes(site.use)) {
      for (size_t lane = lanes; lane-- > 0;)
        changed = changed << 1 | Changed(log[lane * steps + i].address);
    }
    Record(turn, {.site = &site,
                  .address = address - first * stride,
                  .stride = stride,
                  .lanes = turn.lanes,
                  .changed = changed << first});
  }
  return true;
}

void StretchBuilder::AddUneven(const Turn& turn) {
  uint32_t groups = 0;
  bool diverges = false;
  bool synchronises = turn.has_signals;
  const AicsimThreadStep* step = turn.begin;
  ForEachLane(turn.lanes, [&](uint32_t lane) {
    for (uint32_t least = 0; step != turn.ends[lane]; ++step) {
      Meet(*step->site);
      Site& site = sites_[step->site->number - 1];
      if (site.turn != turns_) site.groups.clear();
      if (site.turn != turns_ || site.lane != lane) site.visits = 0;
      site.turn = turns_;
      site.lane = lane;
      if (site.visits == site.groups.size()) {
        if (groups == groups_.size()) groups_.emplace_back();
        groups_[groups].site = step->site;
        groups_[groups].lanes = 0;
        synchronises |= Synchronises(step->site->use);
        site.groups.push_back(groups++);
      }
      const uint32_t group = site.groups[site.visits++];
      diverges |= group < least;
      least = group;
      groups_[group].lanes |= 1U << lane;
      groups_[group].addresses[lane] = step->address;
    }
  });
  const size_t listed = stretch_.accesses.size();
  // No order then suits all lanes. With the stores first, none seems to come after a load of it.
  const auto goes_first = [&](const Group& group) { return diverges && !Reads(group.site->use); };
  for (const bool first : {true, false}) {
    for (const Group& group : std::span(groups_).first(groups)) {
      if (goes_first(group) == first) AddGroup(turn, group);
    }
  }
  if (diverges && synchronises) {
    stretch_.accesses.resize(listed);
    ListLaneByLane(turn);
  }
}

void StretchBuilder::ListLaneByLane(const Turn& turn) {
  const AicsimThreadStep* step = turn.begin;
  ForEachLane(turn.lanes, [&](uint32_t lane) {
    for (; step != turn.ends[lane]; ++step) {
      const uint64_t address = AddressOf(*step->site, step->address);
      if (address == 0) continue;
      List(turn, {.site = step->site,
                  .address = address,
                  .lanes = 1U << lane,
                  .changed = Changed(step->address) << lane});
    }
  });
}

void StretchBuilder::AddGroup(const Turn& turn, const Group& group) {
  clock_.AddOperations(turn.warp, *group.site);
  if (group.site->use == Use::kNone && !turn.has_signals) return;
  WarpAccess access{.site = group.site};
  std::array<uint64_t, kWarpSize> addresses{};
  ForEachLane(group.lanes, [&](uint32_t lane) {
    addresses[lane] = AddressOf(*group.site, group.addresses[lane]);
    if (addresses[lane] != 0) access.lanes |= 1U << lane;
    access.changed |= Changed(group.addresses[lane]) << lane;
  });
  if (access.lanes == 0) return;
  const uint32_t first = std::countr_zero(access.lanes);
  if (first + 1 < kWarpSize && (access.lanes >> (first + 1) & 1) != 0)
    access.stride = addresses[first + 1] - addresses[first];
  access.address = addresses[first] - first * access.stride;
  uint64_t uneven = 0;
  ForEachLane(access.lanes, [&](uint32_t lane) {
    uneven |= addresses[lane] ^ (access.address + lane * access.stride);
  });
  if (uneven != 0) {
    access.listed = static_cast<uint32_t>(stretch_.addresses.size());
    stretch_.addresses.insert(stretch_.addresses.end(), addresses.begin(), addresses.end());
  }
  access.is_signal() ? List(turn, access) : Record(turn, access);
}

void StretchBuilder::List(const Turn& turn, const WarpAccess& access) {
  WarpAccess& listed = stretch_.accesses.emplace_back(access);
  listed.sweep = sweeps_;
  listed.epoch = turn.epoch;
  listed.warp = turn.warp;
}

void StretchBuilder::Record(const Turn& turn, const WarpAccess& access) {
  List(turn, access);
  const AicsimThreadSite& site = *access.site;
  if (Writes(site.use))
    sites_[site.number - 1].written += uint64_t{site.bytes} * std::popcount(access.lanes);
  if (const isa::ByteRange solid = Stretch::SolidRange(access); !solid.empty()) {
    Cover(site.number, solid);
    return clock_.AddSolidAccess(turn.warp, site, solid, std::popcount(access.lanes));
  }
  std::array<uint64_t, kWarpSize> addresses;
  size_t count = 0;
  ForEachLane(access.lanes, [&](uint32_t lane) {
    const uint64_t address = addresses[count++] = stretch_.AddressOf(access, lane);
    Cover(site.number, {address, address + site.bytes});
  });
  clock_.AddAccess(turn.warp, site, std::span(addresses).first(count));
}

void StretchBuilder::Cover(uint32_t number, isa::ByteRange range) {
  Site& site = sites_[number - 1];
  std::vector<isa::ByteRange>& ranges = stretch_.footprints[number - 1].ranges;
  for (const size_t guess : {site.latest, site.latest + 1, site.first_of_run}) {
    if (guess >= ranges.size()) continue;
    isa::ByteRange& known = ranges[guess];
    if (range.begin < known.begin || range.begin > known.end) continue;
    known.end = std::max(known.end, range.end);
    site.latest = guess;
    return;
  }
  if (std::exchange(site.appended_in, turns_) != turns_) site.first_of_run = ranges.size();
  site.latest = ranges.size();
  ranges.push_back(range);
}

Stretch& StretchBuilder::Close() {
  for (uint32_t i = 0; i < site_count_; ++i) {
    SiteFootprint& footprint = stretch_.footprints[i];
    Normalise(footprint.ranges);
    uint64_t bytes = 0;
    for (const isa::ByteRange& range : footprint.ranges) bytes += range.end - range.begin;
    footprint.repeats = sites_[i].written > bytes;
  }
  return stretch_;
}

void StretchBuilder::Clear() {
  stretch_.accesses.clear();
  stretch_.addresses.clear();
  stretch_.has_signals = false;
  for (uint32_t i = 0; i < site_count_; ++i) {
    stretch_.footprints[i].ranges.clear();
    sites_[i].written = 0;
  }
}

}  // namespace aicsim::models
