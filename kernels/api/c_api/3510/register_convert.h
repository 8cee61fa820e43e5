// The C API's roundings and conversions of registers. A name ends in its rounding, `_sat` if it
// saturates, and `_v2` to `_v4` for the part of the wider type's lanes that the narrower one takes.
#pragma once

#include "kernels/api/c_api/3510/register_types.h"

#define AICSIM_WHOLE(name, rounding)                 \
  template <aicsim::c_api::Register R>               \
  void asc_##name(R& dst, R src, vector_bool mask) { \
    vtrc(dst, src, rounding, mask);                  \
  }
AICSIM_WHOLE(rint, ROUND_R)
AICSIM_WHOLE(round, ROUND_A)
AICSIM_WHOLE(floor, ROUND_F)
AICSIM_WHOLE(ceil, ROUND_C)
AICSIM_WHOLE(trunc, ROUND_Z)
#undef AICSIM_WHOLE

// Each layer multiplies the names, and passes the later layers on.
#define AICSIM_PART(name, part, From, To, rounding, saturation)                                  \
  AICSIM_ON_USE void name(vector_##To& dst, vector_##From src, vector_bool mask) {               \
    aicsim::intrinsics::reg::Convert(#name, aicsim::isa::reg::Opcode::kCast, dst, src, mask,     \
                                     aicsim::isa::vector::Rounding::rounding, saturation, part); \
  }
#define AICSIM_1(name, ...) AICSIM_PART(name, PART_P0, __VA_ARGS__)
#define AICSIM_2(name, ...) AICSIM_1(name, __VA_ARGS__) AICSIM_PART(name##_v2, PART_P1, __VA_ARGS__)
#define AICSIM_4(name, ...)   \
  AICSIM_2(name, __VA_ARGS__) \
  AICSIM_PART(name##_v3, PART_P2, __VA_ARGS__) AICSIM_PART(name##_v4, PART_P3, __VA_ARGS__)

#define AICSIM_PLAIN(name, parts, ...) AICSIM_##parts(name, __VA_ARGS__, RS_DISABLE)
#define AICSIM_SAT(name, parts, ...) \
  AICSIM_PLAIN(name, parts, __VA_ARGS__) AICSIM_##parts(name##_sat, __VA_ARGS__, RS_ENABLE)

#define AICSIM_ROUNDED(name, rounding, overflow, ...) AICSIM_##overflow(name, __VA_ARGS__, rounding)
#define AICSIM_EXACT(name, ...) AICSIM_ROUNDED(asc_##name, kNone, __VA_ARGS__)
#define AICSIM_NOT_TO_EVEN(name, ...)                   \
  AICSIM_ROUNDED(asc_##name##_rna, kRound, __VA_ARGS__) \
  AICSIM_ROUNDED(asc_##name##_rd, kFloor, __VA_ARGS__)  \
  AICSIM_ROUNDED(asc_##name##_ru, kCeil, __VA_ARGS__)   \
  AICSIM_ROUNDED(asc_##name##_rz, kTrunc, __VA_ARGS__)
#define AICSIM_FIVE_WAYS(name, ...) \
  AICSIM_ROUNDED(asc_##name##_rn, kRint, __VA_ARGS__) AICSIM_NOT_TO_EVEN(name, __VA_ARGS__)

AICSIM_EXACT(half2float, PLAIN, 2, f16, f32)
AICSIM_EXACT(bfloat162float, PLAIN, 2, bf16, f32)
AICSIM_EXACT(e4m32float, PLAIN, 4, f8e4m3, f32)
AICSIM_EXACT(e5m22float, PLAIN, 4, f8e5m2, f32)
AICSIM_EXACT(hif82float, PLAIN, 4, hif8, f32)
AICSIM_EXACT(hif82half, PLAIN, 2, hif8, f16)
AICSIM_EXACT(e2m1x22bfloat16, PLAIN, 4, f4e2m1x2, bf16)
AICSIM_EXACT(e1m2x22bfloat16, PLAIN, 4, f4e1m2x2, bf16)
AICSIM_EXACT(int4x22half, PLAIN, 4, s4x2, f16)
AICSIM_EXACT(int4x22bfloat16, PLAIN, 4, s4x2, bf16)
AICSIM_EXACT(int4x22int16, PLAIN, 4, s4x2, s16)
AICSIM_EXACT(int82half, PLAIN, 2, s8, f16)
AICSIM_EXACT(int82int16, PLAIN, 2, s8, s16)
AICSIM_EXACT(int82int32, PLAIN, 4, s8, s32)
AICSIM_EXACT(uint82half, PLAIN, 2, u8, f16)
AICSIM_EXACT(uint82uint16, PLAIN, 2, u8, u16)
AICSIM_EXACT(uint82uint32, PLAIN, 4, u8, u32)
AICSIM_EXACT(int162float, PLAIN, 2, s16, f32)
AICSIM_EXACT(int162int32, PLAIN, 2, s16, s32)
AICSIM_EXACT(int162uint32, PLAIN, 2, s16, u32)
AICSIM_EXACT(int162uint8, SAT, 2, s16, u8)
AICSIM_EXACT(uint162uint32, PLAIN, 2, u16, u32)
AICSIM_EXACT(uint162uint8, SAT, 2, u16, u8)
AICSIM_EXACT(int322int64, PLAIN, 2, s32, s64)
AICSIM_EXACT(int322int16, SAT, 2, s32, s16)
AICSIM_EXACT(int322uint16, SAT, 2, s32, u16)
AICSIM_EXACT(int322uint8, SAT, 4, s32, u8)
AICSIM_EXACT(uint322int16, SAT, 2, u32, s16)
AICSIM_EXACT(uint322uint16, SAT, 2, u32, u16)
AICSIM_EXACT(uint322uint8, SAT, 4, u32, u8)
AICSIM_EXACT(int642int32, SAT, 2, s64, s32)

AICSIM_FIVE_WAYS(float2half, SAT, 2, f32, f16)
AICSIM_FIVE_WAYS(float2bfloat16, SAT, 2, f32, bf16)
AICSIM_FIVE_WAYS(float2int16, SAT, 2, f32, s16)
AICSIM_FIVE_WAYS(float2int32, SAT, 1, f32, s32)
AICSIM_FIVE_WAYS(float2int64, SAT, 2, f32, s64)
AICSIM_FIVE_WAYS(half2bfloat16, PLAIN, 1, f16, bf16)
AICSIM_FIVE_WAYS(half2int4x2, SAT, 4, f16, s4x2)
AICSIM_FIVE_WAYS(half2int8, SAT, 2, f16, s8)
AICSIM_FIVE_WAYS(half2uint8, SAT, 2, f16, u8)
AICSIM_FIVE_WAYS(half2int16, SAT, 1, f16, s16)
AICSIM_FIVE_WAYS(half2int32, PLAIN, 2, f16, s32)
AICSIM_FIVE_WAYS(bfloat162int32, SAT, 2, bf16, s32)
AICSIM_FIVE_WAYS(bfloat162e2m1x2, PLAIN, 4, bf16, f4e2m1x2)
AICSIM_FIVE_WAYS(bfloat162e1m2x2, PLAIN, 4, bf16, f4e1m2x2)
AICSIM_FIVE_WAYS(int162half, PLAIN, 1, s16, f16)
AICSIM_FIVE_WAYS(int322float, PLAIN, 1, s32, f32)
AICSIM_FIVE_WAYS(int642float, PLAIN, 2, s64, f32)

AICSIM_ROUNDED(asc_float2half_ro, kOdd, SAT, 2, f32, f16)
AICSIM_ROUNDED(asc_float2e4m3_rn, kRint, SAT, 4, f32, f8e4m3)
AICSIM_ROUNDED(asc_float2e5m2_rn, kRint, SAT, 4, f32, f8e5m2)
AICSIM_ROUNDED(asc_float2hif8_rna, kRound, SAT, 4, f32, hif8)
AICSIM_ROUNDED(asc_half2hif8_rna, kRound, SAT, 2, f16, hif8)
AICSIM_ROUNDED(asc_float2hif8_rh, kHybrid, SAT, 4, f32, hif8)
AICSIM_ROUNDED(asc_half2hif8_rh, kHybrid, SAT, 2, f16, hif8)

AICSIM_NOT_TO_EVEN(bfloat162half, SAT, 1, bf16, f16)
// The vendor's library rounds this one up.
AICSIM_ROUNDED(asc_bfloat162half_rn, kCeil, SAT, 1, bf16, f16)

#undef AICSIM_FIVE_WAYS
#undef AICSIM_NOT_TO_EVEN
#undef AICSIM_EXACT
#undef AICSIM_ROUNDED
#undef AICSIM_SAT
#undef AICSIM_PLAIN
#undef AICSIM_4
#undef AICSIM_2
#undef AICSIM_1
#undef AICSIM_PART
