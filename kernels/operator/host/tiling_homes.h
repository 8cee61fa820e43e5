// The buffers that SetDataPtr has tied this thread's tiling objects to.
#pragma once

#include <cstddef>
#include <vector>

namespace aicsim::op {

struct TilingHome {
  const std::byte* object;
  std::byte* home;
  std::vector<std::byte> sent;  // The object's bytes, as far as the home knows of them.
};

// Keeps the ties that are made during its life apart, and ends them, since their buffer then ends.
class TilingHomeScope {
 public:
  TilingHomeScope();
  ~TilingHomeScope();
  TilingHomeScope(const TilingHomeScope&) = delete;
  TilingHomeScope& operator=(const TilingHomeScope&) = delete;

  // For objects that outlive the tiling function.
  void WriteAll() const;

 private:
  std::vector<TilingHome> outer_;
};

}  // namespace aicsim::op
