// An operator's tensor in host memory, with the bytes that the device gets. Bad input throws
// InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/types.h"
#include "kernels/builtin/array.h"

namespace aicsim::operators {

// As users write it, such as "f16" or "bool". NumPy's and torch's names are understood too.
std::string NameOf(ge::DataType type);
// Of a type that a HostTensor can have.
const char* NumpyName(ge::DataType type);
std::optional<ge::DataType> TypeNamed(std::string_view name);

class HostTensor {
 public:
  // Of zeros.
  HostTensor(ge::DataType type, builtin::Shape shape);
  // A row-major copy.
  static HostTensor Of(const builtin::Array& array);
  // With `type`, the values are converted to it. A file that names no type needs one.
  static HostTensor FromNpy(const std::filesystem::path& path,
                            std::optional<ge::DataType> type = {});

  ge::DataType type() const { return type_; }
  const builtin::Shape& shape() const { return shape_; }
  std::span<uint8_t> bytes() { return bytes_; }
  std::span<const uint8_t> bytes() const { return bytes_; }
  // It borrows the bytes.
  builtin::Array array() const;
  bool holds_integers() const;

  // A complex element is two values.
  std::vector<double> Values() const;
  // Floats are rounded. A value that an integer type cannot hold is refused.
  void SetValues(std::span<const double> values);
  HostTensor ConvertedTo(ge::DataType type) const;

  // From `least` up to but without `most`.
  void FillRandom(uint64_t seed, double least, double most);
  // Floats are in [-1, 1] and narrow integers take any value. Wider ones are mostly indices, so
  // they are 0 or 1.
  void FillRandom(uint64_t seed);

  // In a type that NumPy has: bf16 and narrow floats as f32, and i4 as i8.
  void Save(const std::filesystem::path& path) const;

 private:
  int64_t value_count() const;

  ge::DataType type_;
  builtin::Shape shape_;
  std::vector<uint8_t> bytes_;
};

}  // namespace aicsim::operators
