// Parts of Ascend C that aicsim does not model. Using one fails to compile, and says which it is.
#pragma once

#define AICSIM_UNSUPPORTED(what) __attribute__((unavailable("aicsim does not support " what)))

#define __simd_vf__ AICSIM_UNSUPPORTED("the register-based vector API (__simd_vf__)")
#define __simd_callee__ AICSIM_UNSUPPORTED("the register-based vector API (__simd_callee__)")
#define __simt_vf__ AICSIM_UNSUPPORTED("SIMT (__simt_vf__)")
#define __simt_callee__ AICSIM_UNSUPPORTED("SIMT (__simt_callee__)")
