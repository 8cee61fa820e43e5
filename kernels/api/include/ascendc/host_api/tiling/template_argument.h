// Template tiling keys. One header of an operator declares the kernel's template parameters for
// both sides. ASCENDC_TPL_KERNEL marks the kernel's: see kernels/operator/template_kernel.h.
#pragma once

#include "graph/c_types.h"
#include "kernels/operator/template_key.h"

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

// In place of a list of types or formats: those of one of the operator's tensors.
#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

inline constexpr uint64_t INVALID_TILING_KEY = aicsim::op::tpl::kInvalidKey;

#define AICSIM_TPL_PARAMETER(name, kind, bits, ...)            \
  {                                                            \
    name, ::aicsim::op::tpl::Kind::kind, bits, { __VA_ARGS__ } \
  }
#define ASCENDC_TPL_DTYPE_DECL(name, ...) AICSIM_TPL_PARAMETER(#name, kNumber, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) AICSIM_TPL_PARAMETER(#name, kNumber, 8, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_DECL(name, ...) AICSIM_TPL_PARAMETER(#name, kNumber, 1, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) \
  AICSIM_TPL_PARAMETER(#name, kInteger, bits, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) AICSIM_TPL_PARAMETER(#name, kType, 8, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) \
  AICSIM_TPL_PARAMETER(#name, kKernelType, 8, __VA_ARGS__)

#define GET_TPL_TILING_KEY(...) ::aicsim::op::tpl::Encode(g_tilingDeclareParams, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#ifdef ASCENDC_TPL_KERNEL

#include "kernels/operator/template_kernel.h"

#define ASCENDC_TPL_ARGS_DECL(operator_type, ...)                                       \
  static constexpr ::aicsim::op::tpl::Parameters g_tilingDeclareParams = {__VA_ARGS__}; \
  static_assert(                                                                        \
      sizeof(::aicsim::op::tpl::Fill<::aicsim::op::tpl::Declared, &g_tilingDeclareParams>));

#define ASCENDC_TPL_SEL(...)                                                  \
  static constexpr void AicsimSelect(::aicsim::op::tpl::Selector& selector) { \
    (void)std::initializer_list<int>{__VA_ARGS__};                            \
  }                                                                           \
  static_assert(sizeof(::aicsim::op::tpl::Fill<::aicsim::op::tpl::Selected, &AicsimSelect>));
#define AICSIM_TPL_TEXT(...) #__VA_ARGS__
#define ASCENDC_TPL_ARGS_SEL(...) +selector.Close({__VA_ARGS__})
#define ASCENDC_TPL_DTYPE_SEL(name, ...) +selector.OneOfText(AICSIM_TPL_TEXT(__VA_ARGS__))
#define ASCENDC_TPL_DATATYPE_SEL(name, ...) +selector.OneOf({__VA_ARGS__})
#define ASCENDC_TPL_FORMAT_SEL(name, ...) +selector.OneOf({__VA_ARGS__})
#define ASCENDC_TPL_BOOL_SEL(name, ...) +selector.OneOfText(AICSIM_TPL_TEXT(__VA_ARGS__))
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL(name, ...) \
  +selector.OneOfText(AICSIM_TPL_TEXT(__VA_ARGS__))
#define ASCENDC_TPL_UINT_SEL(name, ...) +selector.OneOfIntegers(AICSIM_TPL_TEXT(__VA_ARGS__))
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) +selector.KernelType({__VA_ARGS__})
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) +selector.TilingStruct(#__VA_ARGS__)
// Says only for which setting the vendor's build keeps the instance.
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) +0

#else

// Host code relies on the vendor's header to bring these.
#include <algorithm>
#include <array>
#include <cstring>
#include <iostream>
#include <vector>

namespace AscendC {}

#define ASCENDC_TPL_ARGS_DECL(operator_type, ...) \
  [[maybe_unused]] static const ::aicsim::op::tpl::Parameters g_tilingDeclareParams = {__VA_ARGS__};
#define ASCENDC_TPL_SEL(...)

#endif
