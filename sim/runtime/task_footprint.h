// The bytes that a launch, a copy or a host call touches.
#pragma once

#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "models/observer.h"
#include "sim/checker/paged_table.h"

namespace aicsim::sim {

struct Touch {
  enum class Use : uint8_t {
    kRead,
    kWrite,
    kAtomic,
    kWriteBack,  // Of a whole cache line: it undoes others' writes, but changes nothing for
                 // readers.
    kFree,
  };

  uint64_t address;
  isa::Bursts bursts;
  Use use;
  models::SiteId site = models::kUnknownSite;  // In a kernel.

  static Touch Of(const void* pointer, size_t bytes, Use use) {
    return {reinterpret_cast<uintptr_t>(pointer), {bytes}, use};
  }

  isa::ByteRange hull() const { return {address, address + bursts.span()}; }
  auto shape() const {
    return std::tie(bursts.length, bursts.count, bursts.stride, bursts.outer_count,
                    bursts.outer_stride);
  }
};

using Footprint = std::vector<Touch>;

// Gathers one launch's. It grows with the different tiles touched, not with the launch's length.
class FootprintRecorder : public models::Observer {
 public:
  void OnEvent(const models::Event& event) override;
  void OnThreads(const models::Event& event, const models::Stretch& stretch) override;
  Footprint Take();

 private:
  void Add(const Touch& touch, models::CoreId core);
  void Compact();

  Footprint touches_;
  // What threads touch in no pattern, as a bit for each byte.
  std::map<std::pair<models::SiteId, Touch::Use>, PagedTable<uint64_t>> scattered_;
  std::vector<isa::Access> scratch_;
  std::array<uint32_t, 256> latest_{};  // By a hash of core and site: what the next may extend.
  size_t next_compaction_ = size_t{1} << 16;
};

}  // namespace aicsim::sim
