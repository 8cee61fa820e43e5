// Objects and programs kept between runs. Files appear atomically, so runs may share the cache.
#pragma once

#include "tools/driver/compile.h"

namespace aicsim::driver {

class Cache {
 public:
  Cache();

  // Compiles unless an earlier compilation's inputs are all unchanged. Processes that need the same
  // object wait for the first. A cache that cannot be written only makes this slower.
  Compiled Object(const std::string& source, const CompileOptions& options) const;
  // The path of the linked program.
  std::string Program(const Strings& objects, const Options& options) const;

 private:
  std::string File(const std::string& name) const;
  Strings Versions(const std::string& key) const;
  Compiled CompileAndStore(const std::string& source, const CompileOptions& options,
                           const std::string& key) const;
  void Store(const std::string& file, Compiled& compiled, const PrefixMap& map) const;
  void Prune() const;

  std::filesystem::path folder_;
  uint64_t limit_bytes_;
};

}  // namespace aicsim::driver
