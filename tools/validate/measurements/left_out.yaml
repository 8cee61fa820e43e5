# Published cases that are not run, by their name in this project.
format: 1
cases:
  mm_doc_pad_on:
    left_out: The way in which the vector cores rewrite B is not published.
  mm_doc_l2split_off:
    left_out: &reason1 The tiling and the order of the tiles are not published.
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
  gelu_950_c1:
    left_out: &reason4 Needs register vector functions.
  gelu_950_c2: {left_out: *reason4}
  mm_mxfp4_950_basic:
    left_out: &reason5 Needs MX types.
  mm_mxfp4_950_tensor: {left_out: *reason5}
  mm_mxfp4_950_api_c1: {left_out: *reason5}
  mm_mxfp4_950_api_c2: {left_out: *reason5}
