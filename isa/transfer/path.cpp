#include "isa/transfer/path.h"

#include <fmt/core.h>

#include "isa/description.h"

namespace aicsim::isa {
namespace {

[[noreturn, gnu::cold]] void FailPath(const Description& description, Memory from, Memory to) {
  const Arch arch = description.target().arch;
  const std::string path = fmt::format("from {} to {}", ManualName(from), ManualName(to));
  description.Fail(FaultKind::kUnsupported,
                   PipeOf(arch, from, to)
                       ? fmt::format("this form does not move data {}", path)
                       : fmt::format("architecture {} has no path {}", Index(arch), path));
}

bool OverlapsItself(const Bursts& bursts) {
  if (bursts.count > 1 && bursts.stride < bursts.length) return true;
  if (bursts.outer_count == 1) return false;
  // The groups may interleave.
  if (bursts.outer_stride >= bursts.length &&
      bursts.outer_count * bursts.outer_stride <= bursts.stride)
    return false;
  const Bursts group = {bursts.length, bursts.count, bursts.stride};
  for (uint32_t i = 1; i < bursts.outer_count && i * bursts.outer_stride < group.span(); ++i) {
    if (!SharedBytes(0, group, i * bursts.outer_stride, group).empty()) return true;
  }
  return false;
}

}  // namespace

void RequireDistinctTargets(const Description& description) {
  for (const Access& access : description.accesses) {
    if (access.kind != AccessKind::kWrite || !OverlapsItself(access.bursts)) continue;
    description.Fail(
        FaultKind::kParameter,
        "the strides of dst make its parts overlap, and the chip writes them in any order");
  }
}

void DescribePath(Description& description, const Operand& dst, const Operand& src, bool served) {
  const auto pipe = PipeOf(description.target().arch, src.memory, dst.memory);
  if (!pipe || !served) FailPath(description, src.memory, dst.memory);
  description.pipe = *pipe;
  description.RequireAligned("dst", dst, StartAlignment(dst.memory));
  description.RequireAligned("src", src, StartAlignment(src.memory));
}

void RequireCapability(const Description& description, bool present, const char* feature) {
  if (present) return;
  description.Fail(FaultKind::kUnsupported, fmt::format("architecture {} does not support {}",
                                                        Index(description.target().arch), feature));
}

void RequireMultiple(const Description& description, const char* parameter, uint64_t value,
                     uint32_t multiple) {
  if (value % multiple == 0) return;
  description.Fail(FaultKind::kParameter, fmt::format("{} is {}, which is not a multiple of {}",
                                                      parameter, value, multiple));
}

}  // namespace aicsim::isa
