// A family is one kernel with run-time parameters. To add one, put a file in families/ with
//   const Family kMine("mine", [](Bench& bench) { ... launch once ... });
// and its cases in measurements/. Both folders are globbed.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "isa/element_type.h"
#include "models/platform/platform.h"
#include "tools/validate/measurement_file.h"

namespace aicsim::sim {
class Session;
}

namespace aicsim::validate {

// What a family sees of one case: its parameters, and a fresh device. Throws InputError.
class Bench {
 public:
  static constexpr uint32_t kLargest = 1 << 24;

  Bench(const Case& entry, Condition condition, models::Platform platform);
  ~Bench();

  const models::Platform& platform() const { return platform_; }

  bool Has(const std::string& key) const { return case_.params.contains(key); }
  uint32_t Integer(const std::string& key, uint32_t least = 1, uint32_t most = kLargest);
  // A list of `least_count` to `most_count` integers.
  std::vector<uint32_t> Integers(const std::string& key, size_t least_count, size_t most_count,
                                 uint32_t least = 1, uint32_t most = kLargest);
  template <size_t kCount>
  std::array<uint32_t, kCount> Tuple(const std::string& key, uint32_t least = 1) {
    const std::vector<uint32_t> list = Integers(key, kCount, kCount, least);
    std::array<uint32_t, kCount> tuple;
    for (size_t i = 0; i < kCount; ++i) tuple[i] = list[i];
    return tuple;
  }
  // These three have a default: false, or the first of the list.
  bool Flag(const std::string& key);
  size_t Choice(const std::string& key, const std::vector<std::string>& names);
  isa::ElementType Type(const std::string& key, const std::vector<isa::ElementType>& types);
  // `blocks`, or every core of the kind.
  uint32_t Blocks(isa::CoreKind kind);

  // For a kernel whose scalar code reads data. Call it before the first allocation.
  void NeedValues() { timing_only_ = false; }
  // Opens the device, as the first allocation does too.
  void Open() { session(); }
  // Where a family is run again, these give it the same memory, untouched by the host.
  uint8_t* Input(uint64_t bytes, const void* contents = nullptr);
  uint8_t* Output(uint64_t bytes);
  template <class T>
  const T* InputOf(const T& value) {
    return reinterpret_cast<const T*>(Input(sizeof(T), &value));
  }

  // Runs the case's family as often as the condition needs, and returns its last launch.
  sim::LaunchProfile Run();

 private:
  const sim::Setting& Param(const std::string& key);
  sim::Session& session();

  const Case& case_;
  Condition condition_;
  models::Platform platform_;
  std::set<std::string> read_;
  bool timing_only_ = true;
  std::vector<uint8_t*> allocations_;
  size_t handed_out_ = 0;  // Of `allocations_`, in this run of the family.
  std::unique_ptr<sim::Session> session_;
};

struct Family {
  Family(const char* name, std::function<void(Bench&)> launch);
};

}  // namespace aicsim::validate
