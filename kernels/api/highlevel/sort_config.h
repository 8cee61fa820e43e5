// How 3510 sorts. The host's queries and the kernel's calls both go by these.
#pragma once

#include <cstdint>

namespace AscendC {

enum class SortType : uint8_t { RADIX_SORT, MERGE_SORT };

struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  bool hasSrcIndex = false;  // Only the host reads these two.
  bool hasDstIndex = false;
};
inline constexpr SortConfig DEFAULT_SORT_CONFIG;

enum class TopKAlgo : uint8_t { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder : uint8_t { UNSET, LARGEST, SMALLEST };

struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;
  bool sorted = true;
};
inline constexpr TopKConfig defaultTopKConfig;

}  // namespace AscendC
