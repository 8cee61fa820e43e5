// Brings back the macros that a test's own tiling header has left undefined.
#pragma once

#ifdef GET_TILING_DATA
// The kernel's own structure need not be declared then.
#undef REGISTER_TILING_DEFAULT
#define REGISTER_TILING_DEFAULT(type) static_assert(true)
#else
#pragma pop_macro("GET_TILING_DATA")
#endif
#ifndef GET_TILING_DATA_WITH_STRUCT
#pragma pop_macro("GET_TILING_DATA_WITH_STRUCT")
#endif
#ifndef GET_TILING_DATA_MEMBER
#pragma pop_macro("GET_TILING_DATA_MEMBER")
#endif
