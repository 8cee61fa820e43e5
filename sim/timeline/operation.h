// What the events of one kind, size and source line share, so that it is stored and worded once.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/timeline/record.h"

namespace aicsim::timeline {

struct Operation {
  const char* name = "";
  models::SiteId site = models::kUnknownSite;
  EventKind kind = EventKind::kInstruction;
  isa::Pipe pipe = isa::Pipe::kScalar;
  isa::CoreKind core_kind = isa::CoreKind::kVector;
  bool automatic = false;
  bool bypasses_l2 = false;
  models::Flag flag;
  isa::Work work;  // What it points to is gone.
  std::shared_ptr<const models::vf::FunctionTime> function;
  isa::Bursts gm;  // Its access to GM, if it has one.
  std::array<uint64_t, isa::kMemoryCount> bytes_read{};
  std::array<uint64_t, isa::kMemoryCount> bytes_written{};

  // Such as "GM to UB, 256 B" or "f16 128x256x64".
  std::string Detail() const;
};

class OperationTable {
 public:
  OperationId Intern(const models::Event& event);
  void SetSite(OperationId id, models::SiteId site) { operations_[id].site = site; }

  const Operation& operator[](OperationId id) const { return operations_[id]; }
  size_t size() const { return operations_.size(); }

 private:
  using Key = std::array<uint64_t, 6>;
  struct Hash {
    size_t operator()(const Key& key) const;
  };
  struct Entry {
    Key key{};
    OperationId id = 0;
  };

  std::vector<Operation> operations_;
  std::unordered_map<Key, OperationId, Hash> ids_;
  std::vector<Entry> cache_ = std::vector<Entry>(1024);  // Spares most events the map's division.
};

}  // namespace aicsim::timeline
