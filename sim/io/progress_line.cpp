#include "sim/io/progress_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace aicsim::sim {

using namespace std::chrono_literals;

ProgressLine::ProgressLine()
    : enabled_(isatty(STDERR_FILENO)), start_(Clock::now()), next_(start_ + 500ms) {}

void ProgressLine::Show(std::string_view text) {
  if (!due()) return;
  next_ = Clock::now() + 100ms;
  drawn_ = true;
  // A line that wrapped could not be rewritten.
  fmt::print(stderr, "\r{:.79}\033[K", text);
}

void ProgressLine::Show(std::string_view label, size_t done, size_t total) {
  if (!due() || done == 0 || done > total) return;
  constexpr size_t kWidth = 24;
  const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  Show(fmt::format("{} [{:<{}}] {}/{}, {:.0f} s left", label,
                   std::string(kWidth * done / total, '#'), kWidth, done, total,
                   seconds * static_cast<double>(total - done) / static_cast<double>(done)));
}

void ProgressLine::Clear() {
  if (drawn_) std::fputs("\r\033[K", stderr);
  drawn_ = false;
}

}  // namespace aicsim::sim
