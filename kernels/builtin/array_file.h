// Arrays in NumPy's .npy files and in raw .bin files. Failures throw InputError, naming the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "kernels/builtin/array.h"

namespace aicsim::builtin {

inline constexpr const char* kConversionHint =
    "convert it first, as in array.astype(numpy.float16)";

class ArrayFile {
 public:
  // A .npy file is known by its first bytes, and must hold exactly what its header says.
  explicit ArrayFile(const std::filesystem::path& path);

  // Type, shape and order, without data. A raw file has none.
  const std::optional<Array>& header() const { return header_; }
  size_t data_bytes() const { return data_bytes_; }

  // In the file's order, and the host's byte order.
  void ReadInto(uint8_t* data) const;

 private:
  std::filesystem::path path_;
  std::optional<Array> header_;
  bool big_endian_ = false;
  size_t data_offset_ = 0;
  size_t data_bytes_ = 0;
};

// NumPy has no bf16, so that is widened to f32, which is exact.
void WriteNpy(const std::filesystem::path& path, const Array& array);

}  // namespace aicsim::builtin
