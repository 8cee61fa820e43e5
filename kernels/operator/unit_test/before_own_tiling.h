// A test's own tiling header expects these macros to be free. after_own_tiling.h follows it.
#pragma once

#pragma push_macro("GET_TILING_DATA")
#pragma push_macro("GET_TILING_DATA_WITH_STRUCT")
#pragma push_macro("GET_TILING_DATA_MEMBER")
#undef GET_TILING_DATA
#undef GET_TILING_DATA_WITH_STRUCT
#undef GET_TILING_DATA_MEMBER
