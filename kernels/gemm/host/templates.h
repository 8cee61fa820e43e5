// The matmul templates. Each is a set of defaults for the options, not a kernel of its own.
#pragma once

#include <optional>
#include <string>

#include "kernels/gemm/options.h"
#include "models/platform/platform.h"

namespace aicsim::gemm {

enum class Template : uint8_t {
  kBasic,
  kPadding,
  kOptimized,
  kSplitK,
  kPreload,
  kPaddingSplitK,
  kFullLoadA,
  kSmall,
  kSingleCoreSplitK,
};

// The options that the user has set.
struct Choices {
  std::optional<uint32_t> blocks;
  std::optional<uint32_t> splitk;
  std::optional<Shape> l1;
  std::optional<Shape> l0;
  std::optional<uint32_t> stages;  // Of L1, L0A and L0B, where their own are not set.
  std::optional<uint32_t> l1a_stages;
  std::optional<uint32_t> l1b_stages;
  std::optional<uint32_t> l0a_stages;
  std::optional<uint32_t> l0b_stages;
  std::optional<uint32_t> l0c_stages;
  std::optional<Swizzle> swizzle;
  std::optional<bool> unit_flag;
  std::optional<uint32_t> preload;
  std::optional<bool> shuffle_k;
  std::optional<bool> row_copy;
  std::optional<bool> reduced_scalar;
  std::optional<Resident> resident;
  std::optional<Padding> pad_a;
  std::optional<Padding> pad_b;
  std::optional<Write> write;
};

// Fills in what `choices` leaves open, with tiles that fit the type and the platform. Where no
// tiles do, it gives the nearest miss, which MakePlan then refuses with the reason.
Options ApplyTemplate(Template name, const Problem& problem, const Choices& choices,
                      const models::Platform& platform);

struct Selection {
  Template name;
  std::string rule;  // The rule that fired, with its numbers.
};

// Follows the selection guide of CATLASS's template summary.
Selection SelectTemplate(const Problem& problem, const Choices& choices,
                         const models::Platform& platform);

}  // namespace aicsim::gemm
