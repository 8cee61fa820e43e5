// A program's constant `__gm__` arrays. The first launch on a device copies them to its GM.
#pragma once

#include <functional>
#include <span>

#include "sim/program/kernel_table.h"

namespace aicsim::program {

// Makes `entry` find them through aicsim_table_in_gm. Throws InputError if GM has no room.
std::function<void()> WithTables(std::span<const AicsimTable> tables, std::function<void()> entry);

}  // namespace aicsim::program
