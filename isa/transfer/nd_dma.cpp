#include "isa/transfer/nd_dma.h"

#include <cstring>

#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/transfer/path.h"

namespace aicsim::isa {
namespace {

constexpr int64_t kMaxSize = (1 << 20) - 1;
constexpr int64_t kMaxSrcStride = (int64_t{1} << 40) - 1;

uint32_t PaddedSize(const NdDma::Dimension& dimension) {
  return dimension.left_padding + dimension.size + dimension.right_padding;
}

// One side of the copy. Dimensions that are dense in memory merge into the length of a burst.
class Walk {
 public:
  explicit Walk(uint64_t element_bytes) : length_(element_bytes) {}

  void Add(uint32_t count, uint64_t stride) {
    if (count == 1 || stride == 0) return;
    if (used_ == 0 && stride == length_) {
      length_ *= count;
    } else {
      steps_[used_++] = {count, stride};
    }
  }

  // An access has two levels of strides, so each index of the levels above is an access.
  void Touch(Description& description, AccessKind kind, const char* name, const Operand& at,
             int level = NdDma::kMaxDimensions - 1) const {
    if (level < 2) {
      description.Touch(
          kind, name, at,
          {length_, steps_[0].count, steps_[0].stride, steps_[1].count, steps_[1].stride});
      return;
    }
    for (uint32_t i = 0; i < steps_[level].count; ++i)
      Touch(description, kind, name, at + i * steps_[level].stride, level - 1);
  }

 private:
  struct Step {
    uint32_t count = 1;
    uint64_t stride = 0;
  };

  uint64_t length_;
  Step steps_[NdDma::kMaxDimensions];
  int used_ = 0;
};

// `from` is null inside constant padding.
void Move(const NdDma& copy, int level, std::byte* to, const std::byte* from) {
  const size_t size = Bytes(copy.type);
  if (level < 0) {
    std::memcpy(to, from ? from : static_cast<const void*>(&copy.pad_value), size);
    return;
  }
  const NdDma::Dimension& dimension = copy.dimensions[level];
  for (int64_t i = 0; i < PaddedSize(dimension); ++i) {
    const int64_t index = i - dimension.left_padding;
    const int64_t nearest = std::clamp<int64_t>(index, 0, dimension.size - 1);
    const bool has_source = from && (index == nearest || copy.pad_with_nearest);
    Move(copy, level - 1, to + i * dimension.dst_stride * size,
         has_source ? from + nearest * dimension.src_stride * size : nullptr);
  }
}

}  // namespace

void NdDma::Describe(Description& description) const {
  description.name = name;
  RequireCapability(description, description.has().copy.nd_dma, "NdDmaParams");
  DescribePath(description, dst, src, src.memory == Memory::kGm && dst.memory == Memory::kUb);
  Walk from(Bytes(type));
  Walk to(Bytes(type));
  uint64_t read = Bytes(type);
  uint64_t written = Bytes(type);
  for (const Dimension& dimension : dimensions) {
    description.RequireRange("loopSize", dimension.size, 1, kMaxSize);
    description.RequireRange("loopSrcStride", static_cast<int64_t>(dimension.src_stride), 0,
                             kMaxSrcStride);
    description.RequireRange("loopDstStride", dimension.dst_stride, 0, kMaxSize);
    description.RequireRange("loopLpSize", dimension.left_padding, 0, UINT8_MAX);
    description.RequireRange("loopRpSize", dimension.right_padding, 0, UINT8_MAX);
    from.Add(dimension.size, dimension.src_stride * Bytes(type));
    to.Add(PaddedSize(dimension), dimension.dst_stride * Bytes(type));
    read *= dimension.size;
    written *= PaddedSize(dimension);
    if (written > description.target().memory_bytes[Index(Memory::kUb)])
      description.Fail(FaultKind::kCapacity, "the loops write more bytes than UB holds");
  }
  from.Touch(description, AccessKind::kRead, "src", src);
  to.Touch(description, AccessKind::kWrite, "dst", dst);
  RequireDistinctTargets(description);
  description.work = TransferWork{src.memory, dst.memory, TransferForm::kPlain, read, written};
}

void NdDma::Execute(const Memories& memories) const {
  Move(*this, kMaxDimensions - 1, memories.At(dst), memories.At(src));
}

void NdDma::Follow(const Shadow& shadow) const {
  NdDma move = *this;
  move.pad_value = 0;
  move.Execute(shadow.bits);
}

}  // namespace aicsim::isa
