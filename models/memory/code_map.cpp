#include "models/memory/code_map.h"

#include <algorithm>

namespace aicsim::models {

CodeImage::Units CodeImage::Place(const Event& event, uint64_t instructions) {
  const auto [piece, is_new] = pieces_.try_emplace(
      {event.site, event.kind, event.pipe, event.description ? event.description->name : nullptr});
  if (is_new) {
    piece->second.first = static_cast<uint32_t>(bytes_ / unit_bytes_);
    bytes_ += std::max<uint64_t>(instructions, 1) * kInstructionBytes;
    piece->second.last = static_cast<uint32_t>((bytes_ - 1) / unit_bytes_);
  }
  return piece->second;
}

bool CodeImage::TakeFirst(uint32_t unit, int column) {
  const size_t place = size_t{unit} * (cores_ + 1) + column;
  if (place >= taken_.size()) taken_.resize(2 * place + 1);
  const bool is_first = !taken_[place];
  taken_[place] = true;
  return is_first;
}

}  // namespace aicsim::models
