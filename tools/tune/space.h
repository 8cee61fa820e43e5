// The ways to run one matmul that the tuner considers.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kernels/builtin/matmul/keys.h"
#include "models/platform/platform.h"

namespace aicsim::tune {

using Keys = std::vector<std::string>;  // Each "key=value".

struct Candidate {
  Keys keys;  // The user's, then the tuner's.
  gemm::Template name;
  gemm::Options options;
  models::Cycles bound = 0;
  // The candidate that this one differs from by its swizzle alone; its own place if there is none.
  size_t base = 0;
  bool is_default = false;  // What its template gives unasked.
};

struct Space {
  gemm::Problem problem;
  Keys given;
  Keys baseline;  // The basic template, untuned.
  std::vector<Candidate> candidates;
  size_t refused = 0;  // By a capacity or another constraint.
};

// Templates, tiles and swizzles, except where `given` fixes them. No two candidates are the same.
// Throws InputError for bad keys, and where nothing fits. Opens a Device for a moment.
Space MakeSpace(const Keys& given, const models::Platform& platform);

}  // namespace aicsim::tune
