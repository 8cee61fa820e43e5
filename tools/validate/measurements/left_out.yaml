# Published cases that are not run, by their name in this project.
format: 1
cases:
  mm_api_a2_c0:
    left_out: &reason1 Needs the Matmul object, whose instruction order and scalar cost the vendor decides.
  mm_api_a2_c1: {left_out: *reason1}
  mm_api_a2_c2: {left_out: *reason1}
  mm_api_a2_c4: {left_out: *reason1}
  mm_api_a2_c6: {left_out: *reason1}
  mm_api_a2_c7: {left_out: *reason1}
  mm_api_a2_c8: {left_out: *reason1}
  qgmm_a2_s0: {left_out: *reason1}
  qgmm_a2_s2: {left_out: *reason1}
  mm_doc_tiling_4core: {left_out: *reason1}
  mm_doc_tiling_20core: {left_out: *reason1}
  mm_doc_tiling_base: {left_out: *reason1}
  mm_doc_tiling_mdl: {left_out: *reason1}
  mm_doc_mdl_off: {left_out: *reason1}
  mm_doc_mdl_on: {left_out: *reason1}
  mm_doc_kshuffle_off: {left_out: *reason1}
  mm_doc_kshuffle_on: {left_out: *reason1}
  mm_doc_unitflag_off: {left_out: *reason1}
  mm_doc_unitflag_on: {left_out: *reason1}
  mm_doc_const_off: {left_out: *reason1}
  mm_doc_const_on: {left_out: *reason1}
  mm_doc_cubeonly_off: {left_out: *reason1}
  mm_doc_cubeonly_on: {left_out: *reason1}
  mm_doc_preload_off: {left_out: *reason1}
  mm_doc_preload_on: {left_out: *reason1}
  mm_doc_pad_off: {left_out: *reason1}
  mm_doc_pad_on: {left_out: *reason1}
  mm_doc_splitk_off: {left_out: *reason1}
  mm_doc_splitk_on: {left_out: *reason1}
  mm_doc_l2split_off: {left_out: *reason1}
  mm_doc_l2split_on: {left_out: *reason1}
  cat_basic_2048x4096x80000:
    left_out: &reason2 The source's figures contradict each other.
  cat_scsplitk_2048x4096x80000: {left_out: *reason2}
  bank_950_c1:
    left_out: &reason3 Needs register vector functions, and the published times are implausible.
  bank_950_c2: {left_out: *reason3}
  bank_950_c3: {left_out: *reason3}
  bank_950_c4: {left_out: *reason3}
  bank_950_c5: {left_out: *reason3}
  bank_950_c6: {left_out: *reason3}
  bank_950_c7: {left_out: *reason3}
  bank_950_c8: {left_out: *reason3}
  bank_950_c9: {left_out: *reason3}
  bank_950_c10: {left_out: *reason3}
  bank_950_c11: {left_out: *reason3}
  bank_950_c12: {left_out: *reason3}
  bank_950_c13: {left_out: *reason3}
  bank_950_c14: {left_out: *reason3}
  mm_api_950_c0: {left_out: *reason1}
  mm_api_950_c1: {left_out: *reason1}
  mm_api_950_c2: {left_out: *reason1}
  mm_api_950_c4: {left_out: *reason1}
  mm_api_950_c6: {left_out: *reason1}
  mm_api_950_c7: {left_out: *reason1}
  mm_api_950_c8: {left_out: *reason1}
  gelu_950_c1:
    left_out: &reason4 Needs register vector functions.
  gelu_950_c2: {left_out: *reason4}
  qgmm_950_s0: {left_out: *reason1}
  qgmm_950_s1: {left_out: *reason1}
  qgmm_950_s2: {left_out: *reason1}
  mm_mxfp4_950_basic:
    left_out: &reason5 Needs MX types.
  mm_mxfp4_950_tensor: {left_out: *reason5}
  mm_mxfp4_950_api_c1: {left_out: *reason5}
  mm_mxfp4_950_api_c2: {left_out: *reason5}
