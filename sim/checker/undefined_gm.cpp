#include "sim/checker/undefined_gm.h"

#include <fmt/core.h>

namespace aicsim::sim {

void UndefinedGm::OnHostWrite(const models::Allocation& allocation, isa::ByteRange range) {
  Contents& gm = Of(allocation);
  gm.written = models::Hull(gm.written, range);
  gm.undefined.Define(range);
}

// Copies move whole blocks, so garbage in part of one is usually padding that the host ignores.
void UndefinedGm::OnHostRead(const models::Allocation& allocation, isa::ByteRange range,
                             models::Findings& findings) {
  using Piece = UndefinedBytes::Piece;
  const Contents& gm = Of(allocation);
  std::vector<Piece> runs;
  gm.undefined.ForEach(range, [&](const Piece& piece) {
    if (runs.empty() || runs.back().range.end != piece.range.begin) return runs.push_back(piece);
    runs.back().range.end = piece.range.end;
  });
  for (const auto& [bytes, from] : runs) {
    const bool only_padding =
        bytes.end - bytes.begin < isa::kBlockBytes && bytes.begin % isa::kBlockBytes != 0;
    models::Finding finding{
        .severity = only_padding ? isa::Severity::kWarning : isa::Severity::kError,
        .kind = isa::FaultKind::kUninitialized,
        .message =
            fmt::format("bytes [{}, {}) of GM allocation #{} reach the host, but come from {} "
                        "bytes that nothing has written",
                        bytes.begin - allocation.range.begin, bytes.end - allocation.range.begin,
                        allocation.number, ManualName(from.memory)),
        .hint = from.memory == isa::Memory::kGm
                    ? "fill that allocation first; aclrtMalloc does not clear it"
                    : "write the whole buffer first, or copy out only what was computed",
        .locations = {{from.reader, "never-written bytes are read here"}},
        .kernel = gm.kernel};
    if (from.writer != from.reader) finding.locations.push_back({from.writer, "and reach GM here"});
    findings.Add(std::move(finding));
  }
}

}  // namespace aicsim::sim
