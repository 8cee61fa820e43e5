#include "models/timing/gm_requests.h"

#include <algorithm>
#include <bit>

#include "isa/arithmetic.h"

namespace aicsim::models {

Requests& Requests::operator+=(const Requests& other) {
  actual += other.actual;
  aligned += other.aligned;
  ideal += other.ideal;
  bytes += other.bytes;
  port_bytes += other.port_bytes;
  return *this;
}

const Splitting& SplittingOf(const GmPaths& paths, isa::TransferForm form) {
  if (form == isa::TransferForm::kNd2Nz) return paths.nd2nz;
  return form == isa::TransferForm::kNz2Nd ? paths.nz2nd : paths.plain;
}

Requests CountRequests(const Platform& platform, const isa::Access& access,
                       isa::TransferForm form) {
  isa::Bursts rows = access.bursts;
  // A conversion handles each row by itself, even where the rows abut.
  if (form == isa::TransferForm::kPlain && rows.stride == rows.length) {
    rows.length *= rows.count;
    rows.count = 1;
  }
  const auto line = static_cast<uint64_t>(platform.l2_policy.line_bytes);
  const uint64_t starts = access.at.address | (rows.count > 1 ? rows.stride : 0) |
                          (rows.outer_count > 1 ? rows.outer_stride : 0);
  const uint64_t alignment = uint64_t{1} << std::countr_zero(starts | line);

  const auto aligned_per_row = static_cast<double>(CeilDiv(rows.length, line));
  double per_row = aligned_per_row;
  if (alignment < static_cast<uint64_t>(platform.gm.alignment_bytes)) {
    const uint64_t request = std::min(
        line,
        std::max<uint64_t>(alignment, SplittingOf(platform.gm, form).misaligned_request_bytes));
    // The mean over the offsets at which a row of this alignment can start within a request.
    const uint64_t beyond_first = RoundUp(rows.length, alignment) - alignment;
    per_row =
        std::max(per_row, 1 + static_cast<double>(beyond_first) / static_cast<double>(request));
  }
  const double row_count = static_cast<double>(rows.count) * rows.outer_count;
  const auto least_rows = static_cast<double>(SplittingOf(platform.gm, form).least_rows);
  return {.actual = row_count * per_row,
          .aligned = row_count * aligned_per_row,
          .ideal = static_cast<double>(CeilDiv(rows.bytes(), line)),
          .bytes = static_cast<double>(rows.bytes()),
          .port_bytes = static_cast<double>(rows.length) * std::max(row_count, least_rows)};
}

}  // namespace aicsim::models
