#include "tools/operators/host_tensor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "isa/errors.h"
#include "isa/simd/convert.h"
#include "kernels/builtin/array_file.h"
#include "kernels/operator/package/combinations.h"
#include "sim/io/user_text.h"

namespace aicsim::operators {
namespace {

using builtin::Meaning;
using isa::ElementType;

constexpr uint64_t kMostBytes = uint64_t{1} << 36;

struct TensorType {
  ge::DataType type;
  const char* numpy_name;
  ElementType element;
  Meaning meaning = Meaning::kPlain;
};

constexpr TensorType kTypes[] = {{ge::DT_FLOAT16, "float16", ElementType::kF16},
                                 {ge::DT_BF16, "bfloat16", ElementType::kBf16},
                                 {ge::DT_FLOAT, "float32", ElementType::kF32},
                                 {ge::DT_FLOAT8_E4M3FN, "float8_e4m3fn", ElementType::kF8E4M3},
                                 {ge::DT_FLOAT8_E5M2, "float8_e5m2", ElementType::kF8E5M2},
                                 {ge::DT_HIFLOAT8, "hifloat8", ElementType::kHiF8},
                                 {ge::DT_FLOAT8_E8M0, "float8_e8m0fnu", ElementType::kF8E8M0},
                                 {ge::DT_FLOAT4_E2M1, "float4_e2m1fn", ElementType::kF4E2M1},
                                 {ge::DT_FLOAT4_E1M2, "float4_e1m2", ElementType::kF4E1M2},
                                 {ge::DT_INT4, "int4", ElementType::kI4},
                                 {ge::DT_INT8, "int8", ElementType::kI8},
                                 {ge::DT_UINT8, "uint8", ElementType::kU8},
                                 {ge::DT_INT16, "int16", ElementType::kI16},
                                 {ge::DT_UINT16, "uint16", ElementType::kU16},
                                 {ge::DT_INT32, "int32", ElementType::kI32},
                                 {ge::DT_UINT32, "uint32", ElementType::kU32},
                                 {ge::DT_INT64, "int64", ElementType::kI64},
                                 {ge::DT_UINT64, "uint64", ElementType::kU64},
                                 {ge::DT_BOOL, "bool", ElementType::kU8, Meaning::kBool},
                                 {ge::DT_DOUBLE, "float64", ElementType::kU64, Meaning::kF64},
                                 {ge::DT_COMPLEX64, "complex64", ElementType::kU64, Meaning::kC64}};

const TensorType* Find(ge::DataType type) {
  const TensorType* known = std::ranges::find(kTypes, type, &TensorType::type);
  return known == std::end(kTypes) ? nullptr : known;
}

// The first integer that the type holds, and the first beyond it.
std::pair<double, double> RangeOf(const builtin::Array& array) {
  if (array.meaning == Meaning::kBool) return {0, 2};
  const double values = std::ldexp(1.0, static_cast<int>(Bits(array.type)));
  if (TraitsOf(array.type).kind == isa::NumberKind::kUnsigned) return {0, values};
  return {-values / 2, values / 2};
}

}  // namespace

std::string NameOf(ge::DataType type) { return op::Spelling(type); }

const char* NumpyName(ge::DataType type) { return Find(type)->numpy_name; }

std::optional<ge::DataType> TypeNamed(std::string_view name) {
  const std::string lower = sim::Lower(sim::Trim(name));
  for (const TensorType& type : kTypes) {
    if (lower == NameOf(type.type) || lower == type.numpy_name) return type.type;
  }
  return std::nullopt;
}

HostTensor::HostTensor(ge::DataType type, builtin::Shape shape)
    : type_(type), shape_(std::move(shape)) {
  if (!Find(type)) throw InputError("no tensor can be made of " + NameOf(type));
  if (array().bytes() > kMostBytes)
    throw InputError(Describe(array()) + " is past the limit of 64 GiB");
  bytes_.resize(array().bytes());
}

HostTensor HostTensor::Of(const builtin::Array& array) {
  const TensorType* type = std::ranges::find_if(kTypes, [&](const TensorType& known) {
    return known.element == array.type && known.meaning == array.meaning;
  });
  HostTensor tensor(type->type, array.shape);
  if (!tensor.bytes_.empty()) CopyElements(array, tensor.array());
  return tensor;
}

HostTensor HostTensor::FromNpy(const std::filesystem::path& path,
                               std::optional<ge::DataType> type) {
  const builtin::ArrayFile file(path);
  const std::optional<builtin::Array>& header = file.header();
  if (!header) {
    throw InputError(fmt::format(
        "{0} is a raw file, so give its type and shape, as in f16:8x64:{0}", path.string()));
  }
  std::vector<uint8_t> bytes(file.data_bytes());
  builtin::Array array = *header;
  array.data = bytes.data();
  file.ReadInto(array.data);
  if (array.meaning != Meaning::kCodes) return type ? Of(array).ConvertedTo(*type) : Of(array);
  if (!type || Bits(Find(*type)->element) > 8) {
    throw InputError(fmt::format(
        "{0} holds a narrow type and does not name it, so give that, as in f8_e4m3fn:{0}",
        path.string()));
  }
  array.meaning = Meaning::kPlain;
  HostTensor tensor(*type, array.shape);
  SetCodes(Of(array).bytes_.data(), tensor.array());
  return tensor;
}

builtin::Array HostTensor::array() const {
  const TensorType& type = *Find(type_);
  return {.type = type.element,
          .shape = shape_,
          .data = const_cast<uint8_t*>(bytes_.data()),
          .meaning = type.meaning};
}

bool HostTensor::holds_integers() const {
  return !IsFloat(Find(type_)->element) && type_ != ge::DT_DOUBLE && type_ != ge::DT_COMPLEX64;
}

int64_t HostTensor::value_count() const {
  return array().count() * (type_ == ge::DT_COMPLEX64 ? 2 : 1);
}

std::vector<double> HostTensor::Values() const {
  builtin::Array view = array();
  if (type_ == ge::DT_COMPLEX64) view = {.type = ElementType::kF32, .data = view.data};
  std::vector<double> values(value_count());
  ReadElements(view, 0, values);
  return values;
}

void HostTensor::SetValues(std::span<const double> values) {
  if (std::ssize(values) != value_count()) {
    throw InputError(fmt::format("{} values do not make a {}", values.size(), Describe(array())));
  }
  const builtin::Array view = array();
  if (type_ == ge::DT_DOUBLE) {
    std::ranges::copy(values, reinterpret_cast<double*>(view.data));
    return;
  }
  if (!holds_integers()) {
    const std::vector<float> floats(values.begin(), values.end());
    return isa::simd::Narrow(IsFloat(view.type) ? view.type : ElementType::kF32, floats.data(),
                             view.data, floats.size());
  }
  const auto [least, beyond] = RangeOf(view);
  const size_t width = isa::Bytes(view.type);
  std::ranges::fill(bytes_, 0);
  for (size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    if (!(value >= least && value < beyond) || value != std::floor(value))
      throw InputError(fmt::format("{} is no value of {}", value, NameOf(type_)));
    const uint64_t bits = value < 0 ? static_cast<int64_t>(value) : static_cast<uint64_t>(value);
    if (type_ == ge::DT_INT4) {
      bytes_[i / 2] |= (bits & 15) << (i % 2 * 4);
    } else {
      std::memcpy(&bytes_[i * width], &bits, width);
    }
  }
}

HostTensor HostTensor::ConvertedTo(ge::DataType type) const {
  if (type == type_) return *this;
  HostTensor converted(type, shape_);
  converted.SetValues(Values());
  return converted;
}

void HostTensor::FillRandom(uint64_t seed, double least, double most) {
  // The engine's numbers are the same on every host; those of a distribution are not.
  std::mt19937_64 engine(seed);
  const bool whole = holds_integers();
  std::vector<double> values(value_count());
  for (double& value : values) {
    value = least + (most - least) * static_cast<double>(engine() >> 11) * 0x1p-53;
    if (whole) value = std::floor(value);
  }
  SetValues(values);
}

void HostTensor::FillRandom(uint64_t seed) {
  const builtin::Array view = array();
  if (type_ == ge::DT_FLOAT8_E8M0) return FillRandom(seed, 0.5, 4);
  if (IsNarrowFloat(view.type)) return FillRandom(seed, -1, 1);
  if (IsFloat(view.type) || type_ == ge::DT_INT8) return builtin::FillRandom(view, seed);
  if (!holds_integers()) return FillRandom(seed, -1, 1);
  const auto [least, beyond] = Bits(view.type) <= 8 ? RangeOf(view) : std::pair(0.0, 2.0);
  FillRandom(seed, least, beyond);
}

void HostTensor::Save(const std::filesystem::path& path) const {
  if (type_ == ge::DT_INT4) return WriteNpy(path, ConvertedTo(ge::DT_INT8).array());
  if (IsNarrowFloat(array().type)) return WriteNpy(path, ConvertedTo(ge::DT_FLOAT).array());
  WriteNpy(path, array());
}

}  // namespace aicsim::operators
