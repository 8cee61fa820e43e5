// The C API's arithmetic on registers and masks. Inactive lanes become zero.
#pragma once

#include "kernels/api/c_api/3510/register_types.h"

#define AICSIM_AS(name, intrinsic, ...) \
  AICSIM_OVER(asc_##name, intrinsic(arguments... __VA_OPT__(, ) __VA_ARGS__))
#define AICSIM_ZEROING(name, intrinsic) AICSIM_AS(name, intrinsic, MODE_ZEROING)

AICSIM_ZEROING(abs, vabs)
AICSIM_ZEROING(neg, vneg)
AICSIM_ZEROING(relu, vrelu)
AICSIM_ZEROING(exp, vexp)
AICSIM_ZEROING(ln, vln)
AICSIM_ZEROING(sqrt, vsqrt)
AICSIM_ZEROING(not, vnot)
AICSIM_ZEROING(add, vadd)
AICSIM_ZEROING(sub, vsub)
AICSIM_ZEROING(mul, vmul)
AICSIM_ZEROING(div, vdiv)
AICSIM_ZEROING(max, vmax)
AICSIM_ZEROING(min, vmin)
AICSIM_ZEROING(and, vand)
AICSIM_ZEROING(or, vor)
AICSIM_ZEROING(xor, vxor)
AICSIM_ZEROING(shiftleft, vshl)
AICSIM_ZEROING(shiftright, vshr)
AICSIM_ZEROING(abs_sub, vabsdif)
AICSIM_ZEROING(madd, vmadd)
AICSIM_ZEROING(prelu, vprelu)
AICSIM_ZEROING(add_scalar, vadds)
AICSIM_ZEROING(mul_scalar, vmuls)
AICSIM_ZEROING(max_scalar, vmaxs)
AICSIM_ZEROING(min_scalar, vmins)
AICSIM_ZEROING(shiftleft_scalar, vshls)
AICSIM_ZEROING(shiftright_scalar, vshrs)
AICSIM_ZEROING(leakyrelu, vlrelu)
AICSIM_ZEROING(axpy, vaxpy)
AICSIM_ZEROING(reduce_sum, vcadd)
AICSIM_ZEROING(reduce_max, vcmax)
AICSIM_ZEROING(reduce_min, vcmin)
AICSIM_ZEROING(reduce_sum_datablock, vcgadd)
AICSIM_ZEROING(reduce_max_datablock, vcgmax)
AICSIM_ZEROING(reduce_min_datablock, vcgmin)
AICSIM_ZEROING(pair_reduce_sum, vcpadd)
AICSIM_ZEROING(duplicate_scalar, vdup)

AICSIM_AS(add, vaddc)
AICSIM_AS(addc, vaddcs)
AICSIM_AS(sub, vsubc)
AICSIM_AS(subc, vsubcs)
AICSIM_AS(mull, vmull)
AICSIM_AS(muls, vmulscvt, PART_EVEN)
AICSIM_AS(muls_v2, vmulscvt, PART_ODD)
AICSIM_AS(exp_sub, vexpdif, PART_EVEN)
AICSIM_AS(exp_sub_v2, vexpdif, PART_ODD)

#define AICSIM_COMPARE(relation)       \
  AICSIM_AS(relation, vcmp_##relation) \
  AICSIM_AS(relation##_scalar, vcmps_##relation)
AICSIM_COMPARE(eq)
AICSIM_COMPARE(ne)
AICSIM_COMPARE(lt)
AICSIM_COMPARE(le)
AICSIM_COMPARE(gt)
AICSIM_COMPARE(ge)
#undef AICSIM_COMPARE

AICSIM_AS(select, vsel)
AICSIM_AS(copy, vmov, MODE_MERGING)
AICSIM_AS(duplicate, vdup, POS_LOWEST, MODE_ZEROING)
AICSIM_AS(duplicate_scalar, vbr)
AICSIM_AS(arange, vci, INC_ORDER)
AICSIM_AS(arange_descend, vci, DEC_ORDER)
AICSIM_AS(intlv, vintlv)
AICSIM_AS(deintlv, vdintlv)
AICSIM_AS(gather, vselr)
AICSIM_AS(squeeze, vsqz, MODE_NO_STORED)
AICSIM_AS(squeeze_v2, vsqz, MODE_STORED)
AICSIM_AS(squeeze_with_status, vsqz, MODE_STORED)
AICSIM_AS(unsqueeze, vusqz)
AICSIM_AS(cumulative_histogram_bin0, chistv2, Bin_N0)
AICSIM_AS(cumulative_histogram_bin1, chistv2, Bin_N1)
AICSIM_AS(frequency_histogram_bin0, dhistv2, Bin_N0)
AICSIM_AS(frequency_histogram_bin1, dhistv2, Bin_N1)

#define AICSIM_HALF(name, intrinsic, half) \
  AICSIM_AS(name, v##intrinsic, half)      \
  AICSIM_AS(name, p##intrinsic, half)
AICSIM_HALF(pack, pack, LOWER)
AICSIM_HALF(pack_to_low, pack, LOWER)
AICSIM_HALF(pack_v2, pack, HIGHER)
AICSIM_HALF(pack_to_high, pack, HIGHER)
AICSIM_HALF(unpack_lower, unpack, LOWER)
AICSIM_HALF(unpack_upper, unpack, HIGHER)
#undef AICSIM_HALF

AICSIM_AS(not, pnot)
AICSIM_AS(and, pand)
AICSIM_AS(or, por)
AICSIM_AS(xor, pxor)
AICSIM_AS(select, psel)
AICSIM_AS(copy, pmov)
AICSIM_AS(copy, movvp)

#undef AICSIM_ZEROING
#undef AICSIM_AS
