# Published cases that are not run, by their name in this project.
format: 1
cases:
  mm_doc_pad_on:
    left_out: The way in which the vector cores rewrite B is not published.
  mm_doc_l2split_off:
    left_out: &no_order The tiling and the order of the tiles are not published.
  mm_doc_l2split_on: {left_out: *no_order}
  cat_basic_2048x4096x80000:
    left_out: &contradictory The source's figures contradict each other.
  cat_scsplitk_2048x4096x80000: {left_out: *contradictory}
  bank_950_c1:
    left_out: &implausible The published times are implausible.
  bank_950_c2: {left_out: *implausible}
  bank_950_c3: {left_out: *implausible}
  bank_950_c4: {left_out: *implausible}
  bank_950_c5: {left_out: *implausible}
  bank_950_c6: {left_out: *implausible}
  bank_950_c7: {left_out: *implausible}
  bank_950_c8: {left_out: *implausible}
  bank_950_c9: {left_out: *implausible}
  bank_950_c10: {left_out: *implausible}
  bank_950_c11: {left_out: *implausible}
  bank_950_c12: {left_out: *implausible}
  bank_950_c13: {left_out: *implausible}
  bank_950_c14: {left_out: *implausible}
  mm_mxfp4_950_api_c1:
    left_out: &mx No family has MX types in the Matmul object. It was run by hand.
  mm_mxfp4_950_api_c2: {left_out: *mx}
  cs_rmsnormquant_3:
    left_out: &registers No family has its vector functions.
  cs_rmsnormquant_5: {left_out: *registers}
  cs_softmax_2: {left_out: *registers}
  cs_softmax_4: {left_out: *registers}
  cs_softmax_6: {left_out: *registers}
  cs_gelu_with_vf: {left_out: *registers}
  cs_fa_v0_s32768: {left_out: *registers}
  cs_fa_v0_s131072: {left_out: *registers}
  cs_fa_v1_s32768: {left_out: *registers}
  cs_fa_v1_s131072: {left_out: *registers}
  cs_fa_v3_s131072: {left_out: *registers}
  cs_fa_v5_s131072: {left_out: *registers}
  cs_fa_v8_s131072: {left_out: *registers}
  pto_fa_128x1024:
    left_out: &pto The kernel is written in PTO, which is not part of this project. It was run by hand.
  pto_fa_128x2048: {left_out: *pto}
  pto_fa_128x4096: {left_out: *pto}
  pto_fa_128x8192: {left_out: *pto}
  pto_fa_512x1024: {left_out: *pto}
  pto_fa_512x2048: {left_out: *pto}
  pto_fa_512x4096: {left_out: *pto}
  pto_fa_512x8192: {left_out: *pto}
  pto_fa_2048x1024: {left_out: *pto}
  pto_fa_2048x2048: {left_out: *pto}
  pto_fa_2048x4096: {left_out: *pto}
  pto_fa_2048x8192: {left_out: *pto}
  pto_topk_float_4800: {left_out: *pto}
  pto_topk_float_2304: {left_out: *pto}
  pto_topk_half_4800: {left_out: *pto}
  pto_conv_3: {left_out: *pto}
  pto_dhrystone_a2_1000:
    left_out: &dhrystone Its time follows the exact text of the benchmark, which is not part of this project. It was run by hand.
  pto_dhrystone_a2_2000: {left_out: *dhrystone}
  pto_dhrystone_a2_3000: {left_out: *dhrystone}
  pto_dhrystone_a2_4000: {left_out: *dhrystone}
  pto_dhrystone_950_1000: {left_out: *dhrystone}
  pto_dhrystone_950_2000: {left_out: *dhrystone}
  pto_dhrystone_950_3000: {left_out: *dhrystone}
  pto_dhrystone_950_4000: {left_out: *dhrystone}
  bw_lib_relu_b1:
    left_out: &unknown The kernel's tiling or version is not known.
  bw_lib_relu_b2: {left_out: *unknown}
  bw_lib_relu_b4: {left_out: *unknown}
  bw_lib_relu_b8: {left_out: *unknown}
  bw_lib_relu_b16: {left_out: *unknown}
  bw_lib_relu_b32: {left_out: *unknown}
  bw_lib_relu_b64: {left_out: *unknown}
  bw_lib_matmul_b1: {left_out: *unknown}
  bw_lib_matmul_b2: {left_out: *unknown}
  bw_lib_matmul_b4: {left_out: *unknown}
  bw_lib_matmul_b8: {left_out: *unknown}
  bw_lib_matmul_b16: {left_out: *unknown}
  bw_lib_matmul_b32: {left_out: *unknown}
  bw_lib_matmul_b64: {left_out: *unknown}
  cs_mm_mte2_preload: {left_out: *unknown}
  cs_mm_n_buffer: {left_out: *unknown}
  cs_mm_unit_flag: {left_out: *unknown}
  cs_mm_weightnz: {left_out: *unknown}
  cs_mm_full_load: {left_out: *unknown}
  cs_mm_l1_bank_conflict: {left_out: *unknown}
  cs_mm_slide_window_adaptive_template: {left_out: *unknown}
  cs_mm_streamk: {left_out: *unknown}
  pto_fa_seq1024: {left_out: *unknown}
  pto_fa_seq2048: {left_out: *unknown}
  pto_fa_seq4096: {left_out: *unknown}
  pto_fa_seq8192: {left_out: *unknown}
  pto_fa_seq16384: {left_out: *unknown}
  pto_fa_seq32768: {left_out: *unknown}
  pto_conv_0: {left_out: *unknown}
  pto_conv_1: {left_out: *unknown}
  pto_conv_2: {left_out: *unknown}
  pto_conv_4: {left_out: *unknown}
  ir_lib_add: {left_out: *unknown}
  dl_hash_4096: {left_out: *unknown}
  dl_hash_65536_c1: {left_out: *unknown}
  dl_hash_65536_c48: {left_out: *unknown}
  dl_fused_weight: {left_out: *unknown}
  dl_mix_bwd: {left_out: *unknown}
