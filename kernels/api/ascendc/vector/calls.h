// How the vector API's templates hand their arguments to the library.
// Every function in this namespace does nothing on a cube core, and marks a kernel as using the
// vector core.
#pragma once

#include "isa/vector/functions.h"
#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/ascendc/vector/params.h"

namespace aicsim::ascendc::vector {

using isa::vector::Function;
using RepeatTime = Narrowed8;

struct Tensor {
  const AscendC::TBuffAddr* address = nullptr;
  isa::ElementType type = {};

  Tensor() = default;
  template <class T>
  Tensor(const AscendC::LocalTensor<T>& tensor)
      : address(&tensor.address_), type(kElementType<T>) {}
};

inline Tensor Unless(bool omitted, Tensor tensor) { return omitted ? Tensor{} : tensor; }

// Calls that only move narrow floats count their bytes.
inline Tensor AsMoved(Tensor tensor) {
  if (IsNarrowFloat(tensor.type)) tensor.type = isa::ElementType::kU8;
  return tensor;
}

// A tensor, its first element, a scalar, or nothing.
struct Source {
  enum class Kind : uint8_t { kNone, kTensor, kScalar, kFirstElement };

  Kind kind = Kind::kNone;
  Tensor tensor;  // Of a scalar, only the type is set.
  uint64_t bits = 0;

  Source() = default;
  explicit Source(Tensor whole) : kind(Kind::kTensor), tensor(whole) {}
  template <class T>
  Source(const AscendC::LocalTensor<T>& whole, Kind use = Kind::kTensor)
      : kind(use), tensor(whole) {}
};

template <class T>
Source Scalar(const T& value) {
  Source source;
  source.kind = Source::Kind::kScalar;
  source.tensor.type = kElementType<T>;
  __builtin_memcpy(&source.bits, &value, sizeof(T));
  return source;
}

template <class T>
class TensorOrScalar {
 public:
  TensorOrScalar(const AscendC::LocalTensor<T>& tensor) : source_(tensor) {}
  template <class Number>
    requires std::is_constructible_v<AscendC::PrimT<T>, Number>
  TensorOrScalar(const Number& value) : source_(Scalar(static_cast<AscendC::PrimT<T>>(value))) {}

  const Source& source() const { return source_; }
  // As the source at `position`, beside `other`.
  Source At(int position, const AscendC::BinaryConfig& config, const TensorOrScalar& other) const {
    Source source = source_;
    if (position == config.scalarTensorIndex && source.kind == Source::Kind::kTensor &&
        other.source_.kind == Source::Kind::kTensor) {
      source.kind = Source::Kind::kFirstElement;
    }
    return source;
  }

 private:
  Source source_;
};

template <class T>
using Either = std::type_identity_t<TensorOrScalar<T>>;

// Stands for both of the vendor's overloads: a number of leading lanes, or words of bits.
struct Mask {
  const uint64_t* bits = nullptr;
  int64_t leading = 0;

  Mask(const uint64_t* words) : bits(words) {}
  template <class Number>
    requires std::is_convertible_v<Number, int64_t>
  Mask(Number lanes) : leading(static_cast<int64_t>(lanes)) {}
};

// In blocks.
struct Strides {
  int32_t block = 1;
  int32_t repeat = 8;
};

// Which elements a call covers: the first so many, or repeats under a mask.
struct Walk {
  Mask mask;  // With `counted`, its number is the count.
  bool counted = false;
  bool set_mask = true;
  int32_t repeats = 1;
  Strides dst;
  Strides src0;
  Strides src1;

  Walk(int64_t count, bool sets = true) : mask(count), counted(true), set_mask(sets) {}
  Walk(Mask lanes, bool sets, RepeatTime times, Strides to, Strides from0 = {}, Strides from1 = {})
      : mask(lanes),
        set_mask(sets),
        repeats(times.Take("repeatTime")),
        dst(to),
        src0(from0),
        src1(from1) {}
  Walk(Mask lanes, bool sets, RepeatTime times, const AscendC::UnaryRepeatParams& p)
      : Walk(lanes, sets, times, {p.dstBlkStride, p.dstRepStride}, {p.srcBlkStride, p.srcRepStride},
             {p.srcBlkStride, p.srcRepStride}) {}
  Walk(Mask lanes, bool sets, RepeatTime times, const AscendC::BinaryRepeatParams& p)
      : Walk(lanes, sets, times, {p.dstBlkStride, p.dstRepStride},
             {p.src0BlkStride, p.src0RepStride}, {p.src1BlkStride, p.src1RepStride}) {}
  // A reduction's, whose target steps in results.
  Walk(Mask lanes, bool sets, int32_t times, int32_t dst_repeat, int32_t src_block,
       int32_t src_repeat)
      : mask(lanes),
        set_mask(sets),
        repeats(times),
        dst{1, dst_repeat},
        src0{src_block, src_repeat} {}
};

void Apply(Function, Tensor dst, const Source& src0, const Source& src1, const Walk&,
           bool keep_subnormals = false);

}  // namespace aicsim::ascendc::vector

namespace AscendC {
namespace aiv = aicsim::ascendc::vector;
}
