// `aicsim validate`: runs the measured cases and reports the model's error.
#pragma once

#include <string>
#include <vector>

#include "tools/validate/accuracy.h"

namespace aicsim::validate {

struct ValidateOptions {
  std::vector<std::string> files = {};      // The shipped measurements, if empty.
  std::vector<std::string> only = {};       // Shell patterns over case, family and platform.
  std::string platform = {};                // Replaces each case's own.
  std::vector<std::string> overrides = {};  // "key=value".
};

// Throws InputError.
Accuracy Validate(const ValidateOptions& options);

std::string AsText(const Accuracy& accuracy, bool every_figure);
std::string AsJson(const Accuracy& accuracy);

}  // namespace aicsim::validate
