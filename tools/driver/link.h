// Runs the linker. Objects are passed and returned as their bytes. Failures throw InputError.
#pragma once

#include "tools/driver/files.h"

namespace aicsim::driver {

std::string MergeObjects(const Strings& objects);
void LinkProgram(const Strings& objects, const Strings& flags, const std::string& output);

}  // namespace aicsim::driver
