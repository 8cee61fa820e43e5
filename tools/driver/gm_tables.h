// Constant `__gm__` arrays, which a board loads into GM with the kernel.
#pragma once

#include "tools/driver/part.h"

namespace aicsim::driver {

// Holds an AicsimTable for each array that this core's code uses.
inline std::string TableListSection(Core core) { return "aicsim_tables_" + core.Name(); }

// Makes device code use the copy in GM that aicsim_table_in_gm gives it.
void MoveTablesToGm(Part& part);

}  // namespace aicsim::driver
