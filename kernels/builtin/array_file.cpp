#include "kernels/builtin/array_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "isa/arithmetic.h"
#include "isa/errors.h"
#include "sim/io/atomic_file.h"
#include "sim/io/user_text.h"

namespace aicsim::builtin {
namespace {

using isa::ElementType;

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kMaxHeaderBytes = 1 << 20;
constexpr size_t kMaxRank = 64;

struct NumpyType {
  std::string_view code;
  ElementType type;
  Meaning meaning = Meaning::kPlain;
};

// ml_dtypes saves bfloat16 as V2, float8_e5m2 as f1, and its other narrow types as V1.
constexpr NumpyType kNumpyTypes[] = {{"f2", ElementType::kF16},
                                     {"f4", ElementType::kF32},
                                     {"V2", ElementType::kBf16},
                                     {"i1", ElementType::kI8},
                                     {"u1", ElementType::kU8},
                                     {"i2", ElementType::kI16},
                                     {"u2", ElementType::kU16},
                                     {"i4", ElementType::kI32},
                                     {"u4", ElementType::kU32},
                                     {"i8", ElementType::kI64},
                                     {"u8", ElementType::kU64},
                                     {"b1", ElementType::kU8, Meaning::kBool},
                                     {"f8", ElementType::kU64, Meaning::kF64},
                                     {"c8", ElementType::kU64, Meaning::kC64},
                                     {"f1", ElementType::kF8E5M2},
                                     {"V1", ElementType::kU8, Meaning::kCodes}};

// The header is a Python dict literal. Returns the text from the value of `key` on.
std::string_view ValueOf(std::string_view header, std::string_view key) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw InputError(fmt::format("its header has no '{}'", key));
  return sim::Trim(header.substr(colon + 1));
}

std::string_view TypeCode(std::string_view header) {
  const std::string_view value = ValueOf(header, "descr");
  if (!value.starts_with('\'') && !value.starts_with('"')) {
    throw InputError("it holds records, not plain numbers");
  }
  return value.substr(1, value.find(value.front(), 1) - 1);
}

const NumpyType& ParseType(std::string_view code) {
  const std::string_view bare = code.substr(std::min(code.find_first_not_of("<>|="), code.size()));
  const auto* known = std::ranges::find(kNumpyTypes, bare, &NumpyType::code);
  if (known != std::end(kNumpyTypes)) return *known;
  throw InputError(fmt::format("AI Cores have no type '{:.20}'; {}", code, kConversionHint));
}

Shape ParseShape(std::string_view value) {
  const size_t close = value.find(')');
  if (!value.starts_with('(') || close == std::string_view::npos) {
    throw InputError("its shape is not a tuple");
  }
  Shape shape;
  for (const std::string& size : sim::Split(value.substr(1, close - 1), ",")) {
    if (!sim::Trim(size).empty()) shape.push_back(sim::ParseInteger("a size", size, 0, INT64_MAX));
    if (shape.size() > kMaxRank) throw InputError(fmt::format("it has over {} axes", kMaxRank));
  }
  return shape;
}

Order ParseOrder(std::string_view value) {
  if (value.starts_with("True")) return Order::kColumnMajor;
  if (value.starts_with("False")) return Order::kRowMajor;
  throw InputError("its fortran_order is neither True nor False");
}

std::string Take(std::istream& stream, size_t bytes) {
  std::string text(bytes, '\0');
  if (!stream.read(text.data(), static_cast<std::streamsize>(bytes))) {
    throw InputError("it is cut short inside its header");
  }
  return text;
}

// What follows the magic string: the version, the header's length and the header.
std::string ReadHeader(std::istream& stream) {
  const int major = Take(stream, 2)[0];
  if (major < 1 || major > 3) throw InputError(fmt::format("unknown .npy version {}", major));
  const std::string length_bytes = Take(stream, major == 1 ? 2 : 4);
  uint32_t length = 0;
  std::memcpy(&length, length_bytes.data(), length_bytes.size());
  if (length > kMaxHeaderBytes) throw InputError("its header is past the limit of 1 MiB");
  return Take(stream, length);
}

std::string HeaderFor(ElementType type, const Array& array) {
  constexpr size_t kPrefixBytes = kMagic.size() + 4;
  constexpr size_t kAlignment = 64;
  const NumpyType* known = std::ranges::find_if(kNumpyTypes, [&](const NumpyType& other) {
    return other.type == type && other.meaning == array.meaning;
  });
  std::string sizes;
  for (const int64_t size : array.shape) sizes += fmt::format("{},", size);
  std::string text =
      fmt::format("{{'descr': '<{}', 'fortran_order': {}, 'shape': ({})}}", known->code,
                  array.order == Order::kColumnMajor ? "True" : "False", sizes);
  text.resize(RoundUp(kPrefixBytes + text.size() + 1, kAlignment) - kPrefixBytes, ' ');
  text.back() = '\n';
  const std::string version_and_length = {1, 0, static_cast<char>(text.size()),
                                          static_cast<char>(text.size() >> 8)};
  return std::string(kMagic) + version_and_length + text;
}

}  // namespace

ArrayFile::ArrayFile(const std::filesystem::path& path) try : path_(path) {
  std::error_code error;
  data_bytes_ = std::filesystem::file_size(path, error);
  if (error) throw InputError(error.message());
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError(std::strerror(errno));
  std::string magic(kMagic.size(), '\0');
  stream.read(magic.data(), kMagic.size());
  if (magic != kMagic) {
    const std::string extension = sim::Lower(path.extension().string());
    if (extension == ".npy" || extension == ".npz") {
      throw InputError("it is not in the .npy format that numpy.save writes");
    }
    return;
  }
  const std::string text = ReadHeader(stream);
  const std::string_view code = TypeCode(text);
  big_endian_ = code.starts_with('>');
  const NumpyType& type = ParseType(code);
  header_ = {type.type, ParseShape(ValueOf(text, "shape")),
             ParseOrder(ValueOf(text, "fortran_order")), nullptr, type.meaning};
  data_offset_ = stream.tellg();
  data_bytes_ -= data_offset_;
  if (data_bytes_ != header_->bytes()) {
    throw InputError(fmt::format("it is {}: {} takes {} bytes, and it holds {}",
                                 data_bytes_ < header_->bytes() ? "truncated" : "too long",
                                 Describe(*header_), header_->bytes(), data_bytes_));
  }
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot read {}: {}", path.string(), error.what()));
}

void ArrayFile::ReadInto(uint8_t* data) const {
  std::ifstream stream(path_, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(data_offset_));
  if (!stream.read(reinterpret_cast<char*>(data), static_cast<std::streamsize>(data_bytes_))) {
    throw InputError(fmt::format("cannot read {}: it changed while being read", path_.string()));
  }
  if (!big_endian_) return;
  const size_t width = isa::Bytes(header_->type) / (header_->meaning == Meaning::kC64 ? 2 : 1);
  for (uint8_t* at = data; at < data + data_bytes_; at += width) std::reverse(at, at + width);
}

void WriteNpy(const std::filesystem::path& path, const Array& array) {
  sim::AtomicFile file(path);
  const bool widen = array.type == ElementType::kBf16;
  file.Write(HeaderFor(widen ? ElementType::kF32 : array.type, array));
  if (widen) {
    constexpr int64_t kPiece = 1 << 16;
    std::vector<float> piece;
    for (int64_t first = 0; first < array.count(); first += kPiece) {
      piece.resize(std::min(kPiece, array.count() - first));
      ReadElements(array, first, piece);
      file.Write({reinterpret_cast<const char*>(piece.data()), piece.size() * sizeof(float)});
    }
  } else {
    file.Write({reinterpret_cast<const char*>(array.data), array.bytes()});
  }
  file.Commit();
}

}  // namespace aicsim::builtin
