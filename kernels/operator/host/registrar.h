// A variable whose only job is to run a registration when its library is loaded.
#pragma once

#define AICSIM_REGISTRAR_PASTED(number) aicsim_registrar_##number
#define AICSIM_REGISTRAR_NUMBERED(number) AICSIM_REGISTRAR_PASTED(number)
#define AICSIM_REGISTRAR [[maybe_unused]] static const auto AICSIM_REGISTRAR_NUMBERED(__COUNTER__)
