// The driver includes this where it was told a chip, having defined AICSIM_BUILT_FOR.
#pragma once

namespace aicsim::program {

// Makes `platform` the one that runs the program, unless AICSIM_PLATFORM names another.
void PreferPlatform(const char* platform);

#ifdef AICSIM_BUILT_FOR
// Early, since the program's own statics may open the device.
[[gnu::constructor(101)]] static void NoteChip() { PreferPlatform(AICSIM_BUILT_FOR); }
#endif

}  // namespace aicsim::program
