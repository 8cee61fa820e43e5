// Builds a kernel's unit test as its library's own build would, from the test's place alone.
#pragma once

#include <optional>

#include "kernels/operator/package/source_text.h"

namespace aicsim::models {
struct Platform;
}

namespace aicsim::op {

// The operator's folder, if the source is a GoogleTest file under its tests/ut/op_kernel.
std::optional<std::filesystem::path> OperatorTestedBy(const std::filesystem::path& source);

// The driver's arguments, sources included. Throws InputError.
Strings UnitTestArguments(const std::filesystem::path& source, const models::Platform& platform);

}  // namespace aicsim::op
