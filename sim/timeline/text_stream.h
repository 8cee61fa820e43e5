// Writes a large text file piece by piece, at a few nanoseconds a piece.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "sim/io/atomic_file.h"

namespace aicsim::timeline {

// A count of thousandths, written with three decimals.
struct Thousandths {
  uint64_t count;
};

class TextStream {
 public:
  explicit TextStream(const std::filesystem::path& path) : file_(path) {}

  TextStream& operator<<(std::string_view text) {
    if (text.size() > kBytes - used_) {
      Flush();
      file_.Write(text);
    } else {
      std::memcpy(&buffer_[used_], text.data(), text.size());
      used_ += text.size();
    }
    return *this;
  }

  TextStream& operator<<(uint64_t number) {
    constexpr size_t kMaxDigits = 20;
    if (kBytes - used_ < kMaxDigits) Flush();
    used_ = std::to_chars(&buffer_[used_], &buffer_[used_] + kMaxDigits, number).ptr - &buffer_[0];
    return *this;
  }

  TextStream& operator<<(Thousandths number) {
    const auto digit = [&](int unit) { return static_cast<char>('0' + number.count / unit % 10); };
    const char decimals[] = {'.', digit(100), digit(10), digit(1)};
    return *this << number.count / 1000 << std::string_view(decimals, sizeof(decimals));
  }

  void Commit() {
    Flush();
    file_.Commit();
  }

 private:
  static constexpr size_t kBytes = 1 << 17;

  void Flush() {
    file_.Write({buffer_.get(), used_});
    used_ = 0;
  }

  sim::AtomicFile file_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(kBytes);
  size_t used_ = 0;
};

// As a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
std::string Quoted(std::string_view text);

}  // namespace aicsim::timeline
