// DataCopy of slices. As with the vendor's, each line of the innermost dimension is one copy.
#include "isa/transfer/data_copy.h"
#include "kernels/api/ascendc/transfer/data_copy.h"
#include "kernels/api/ascendc/transfer/issue.h"

namespace aicsim::ascendc::transfer {
namespace {

// The lines that a slice picks from one tensor.
class Lines {
 public:
  Lines(const Slices& slices, uint32_t rank) : slices_(slices), rank_(rank) {
    for (uint32_t i = 0; i < rank; ++i) {
      const AscendC::SliceInfo& slice = slices.dimensions[i];
      RequireRange("DataCopy", "a slice's endIndex", slice.endIndex, slice.startIndex, Size(i));
      RequireRange("DataCopy", "a slice's burstLen", slice.burstLen, 1, i == 0 ? UINT16_MAX : 1);
      if (i > 0) count_ *= Picked(i);
    }
  }

  uint64_t count() const { return count_; }

  // Of the line's first element.
  uint64_t Offset(uint64_t line) const {
    uint64_t offset = slices_.dimensions[0].startIndex;
    uint64_t pitch = Size(0);
    for (uint32_t i = 1; i < rank_; line /= Picked(i), pitch *= Size(i), ++i) {
      const AscendC::SliceInfo& slice = slices_.dimensions[i];
      offset += (slice.startIndex + line % Picked(i) * (uint64_t{slice.stride} + 1)) * pitch;
    }
    return offset;
  }

 private:
  uint64_t Size(uint32_t dimension) const {
    if (slices_.dimensions[0].shapeValue != 0) return slices_.dimensions[dimension].shapeValue;
    if (dimension < slices_.shape.shapeDim) return slices_.shape.shape[dimension];
    if (dimension + 1 == rank_) return UINT32_MAX;  // No offset depends on it.
    core::Fail({isa::FaultKind::kParameter, "DataCopy: the shape of a sliced tensor is unknown",
                "Give each SliceInfo its shapeValue, or call SetShapeInfo on the tensor."});
  }

  uint64_t Picked(uint32_t dimension) const {
    const AscendC::SliceInfo& slice = slices_.dimensions[dimension];
    return (slice.endIndex - slice.startIndex) / (uint64_t{slice.stride} + 1) + 1;
  }

  const Slices& slices_;
  uint32_t rank_;
  uint64_t count_ = 1;
};

}  // namespace

void CopySlices(const AnyTensor& dst, const AnyTensor& src, const Slices& dst_slices,
                const Slices& src_slices, uint32_t rank) {
  if (!IsIssuedHere(dst, src)) return;
  RequireRange("DataCopy", "dimValue", rank, 1, AscendC::K_MAX_DIM);
  const Lines from(src_slices, rank);
  const Lines to(dst_slices, rank);
  const AscendC::SliceInfo& line = src_slices.dimensions[0];
  if (from.count() > to.count() || line.burstLen != dst_slices.dimensions[0].burstLen) {
    core::Fail({isa::FaultKind::kParameter,
                "DataCopy: the slices of dst and src differ in burstLen or in their lines"});
  }
  const uint64_t size = Bytes(src.type());
  const auto gap = [&](const AnyTensor& tensor, const Slices& slices) {
    const auto bytes = static_cast<int64_t>(slices.dimensions[0].stride * size);
    return tensor.memory() == isa::Memory::kGm ? bytes : bytes / isa::kBlockBytes;
  };
  const uint32_t burst_bytes = line.burstLen * isa::kBlockBytes;
  const uint64_t length = uint64_t{line.endIndex} - line.startIndex + 1 + line.stride;
  const uint64_t pitch = burst_bytes / size + line.stride;
  const uint64_t bursts = length / pitch;
  if (length % pitch > line.stride) {
    core::Report(isa::Severity::kWarning,
                 {isa::FaultKind::kParameter,
                  "DataCopy: the slice ends inside a burst, which is not copied"});
  }
  for (uint64_t i = 0; i < from.count(); ++i) {
    IssueCopy(isa::DataCopyPad{.name = "DataCopy",
                               .dst = dst.operand() + to.Offset(i) * size,
                               .src = src.operand() + from.Offset(i) * size,
                               .type = src.type(),
                               .block_count = static_cast<uint32_t>(bursts),
                               .block_bytes = burst_bytes,
                               .src_gap = gap(src, src_slices),
                               .dst_gap = gap(dst, dst_slices)});
  }
}

}  // namespace aicsim::ascendc::transfer
