// Intrinsics of the cube core that the simulator lacks. Using one is a compile error that names it.
#pragma once

#define AICSIM_UNSUPPORTED(name) \
  template <class... Arguments>  \
  void name(const Arguments&...) __attribute__((unavailable("aicsim does not support it")));
AICSIM_UNSUPPORTED(copy_matrix_cbuf_to_cc)
AICSIM_UNSUPPORTED(copy_matrix_cc_to_cbuf_b4)
AICSIM_UNSUPPORTED(img2colv2_cbuf_to_ub)
AICSIM_UNSUPPORTED(load_image_to_cbuf)
AICSIM_UNSUPPORTED(set_l0_set_value_bf16)
AICSIM_UNSUPPORTED(set_l0_set_value_h)
AICSIM_UNSUPPORTED(set_l0_set_value_ui)
AICSIM_UNSUPPORTED(set_l1_2d)
#undef AICSIM_UNSUPPORTED
