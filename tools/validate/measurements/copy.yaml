# Loads of a half matrix, with no synchronisation, all into one buffer.
format: 1
cases:
  copy_ub_a2_s1:
    family: copy
    platform: Ascend910B1
    condition: profiled  # Assumed.
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/04_memory_access/data_copy/README_en.md@82b89a15f263
    problem: 1-pass copy to UB
    params: {to: ub, shape: [12288, 12288], blocks: 48, tile: [1, 64], pattern: own_rows, passes: 1,
             col_slices: 1, l2_bypass: false}
    measured: {task_us: 564.84, aiv_mte2_us: 548.161}
    fitted: true
  copy_ub_a2_s2:
    like: copy_ub_a2_s1
    params: {tile: [64, 64]}
    measured: {task_us: 233.54, aiv_mte2_us: 220.772}
    fitted: true
  copy_ub_a2_s3:
    like: copy_ub_a2_s2
    params: {tile: [64, 1024]}
    measured: {task_us: 215.82, aiv_mte2_us: 202.657}
    fitted: true
  copy_l1_a2_s1:
    like: copy_ub_a2_s3
    problem: 1-pass copy to L1
    params: {to: l1, blocks: 24, tile: [64, 64]}
    measured: {task_us: 300.7, aic_mte2_us: 283.508}
    fitted: true
  copy_l1_a2_s2:
    like: copy_l1_a2_s1
    params: {tile: [64, 256]}
    measured: {task_us: 230.24, aic_mte2_us: 214.519}
    fitted: true
  copy_ub_a2_s4:
    like: copy_l1_a2_s2
    problem: 1-pass copy to UB
    params: {to: ub, shape: [12288, 12287], blocks: 48, tile: [64, 1024]}
    measured: {task_us: 275.3, aiv_mte2_us: 259.047}
    fitted: true
  copy_l1_a2_s3:
    like: copy_ub_a2_s4
    problem: 1-pass copy to L1
    params: {to: l1, blocks: 24, tile: [64, 256]}
    measured: {task_us: 438.76, aic_mte2_us: 422.515}
    fitted: true
  copy_ub_a2_s5:
    like: copy_l1_a2_s3
    problem: 4-pass copy to UB
    params: {to: ub, shape: [12288, 12288], blocks: 48, tile: [64, 1024], passes: 4}
    measured: {task_us: 828.06, aiv_time_us: 816.05}
    fitted: true
  copy_ub_a2_s6:
    like: copy_ub_a2_s5
    params: {col_slices: 4}
    measured: {task_us: 365.74, aiv_time_us: 354.56}
    fitted: true
  copy_l1_a2_s4:
    like: copy_ub_a2_s6
    problem: 4-pass copy to L1
    params: {to: l1, blocks: 24, col_slices: 1}
    measured: {task_us: 899.34, aic_time_us: 872.19}
    fitted: true
  copy_l1_a2_s5:
    like: copy_l1_a2_s4
    params: {col_slices: 4}
    measured: {task_us: 414.96, aic_time_us: 397.8}
    fitted: true
  copy_ub_a2_s7:
    like: copy_l1_a2_s5
    problem: shared matrix to UB
    params: {to: ub, shape: [6144, 512], blocks: 48, tile: [128, 64], pattern: all_same_order,
             passes: 1, col_slices: 1, l2_bypass: true}
    measured: {task_us: 539.42, aiv_mte2_us: 474.717}
    fitted: true
  copy_ub_a2_s8:
    like: copy_ub_a2_s7
    params: {pattern: all_rotated}
    measured: {task_us: 328.88, aiv_mte2_us: 307.38}
    fitted: true
  copy_l1_a2_s6:
    like: copy_ub_a2_s8
    problem: shared matrix to L1
    params: {to: l1, blocks: 24, tile: [256, 64], pattern: all_same_order}
    measured: {task_us: 278.56, aic_mte2_us: 240.198}
    fitted: true
  copy_l1_a2_s7:
    like: copy_l1_a2_s6
    params: {pattern: all_rotated}
    measured: {task_us: 221.34, aic_mte2_us: 209.8}
    fitted: true
  copy_ub_950_capi1:
    like: copy_l1_a2_s7
    platform: Ascend950PR_9589
    source: mirror-cann/asc-devkit:examples/02_simd_c_api/02_features/03_c_api/01_data_movement/00_set_l2_cache_mode/README_en.md@82b89a15f263
    problem: 4-pass copy to UB
    params: {to: ub, shape: [12288, 12288], blocks: 64, tile: [64, 1024], pattern: own_rows,
             passes: 4, l2_bypass: false}
    measured: {task_us: 690.38, aiv_time_us: 689.48}
    fitted: true
    note: C API version.
  copy_ub_950_capi2:
    like: copy_ub_950_capi1
    params: {col_slices: 4}
    measured: {task_us: 350.95, aiv_time_us: 350.03}
    fitted: true
    note: C API version.
  copy_ub_950_s1:
    like: copy_ub_950_capi2
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/04_memory_access/data_copy/README_en.md@82b89a15f263
    problem: 1-pass copy to UB
    params: {tile: [1, 64], passes: 1, col_slices: 1}
    measured: {task_us: 884.06, aiv_mte2_us: 881.13}
    fitted: true
  copy_ub_950_s2:
    like: copy_ub_950_s1
    params: {tile: [64, 64]}
    measured: {task_us: 208.64, aiv_mte2_us: 205.99}
    fitted: true
  copy_ub_950_s3:
    like: copy_ub_950_s2
    params: {tile: [64, 1024]}
    measured: {task_us: 188.52, aiv_mte2_us: 185.66}
    fitted: true
  copy_l1_950_s1:
    like: copy_ub_950_s3
    problem: 1-pass copy to L1
    params: {to: l1, blocks: 32, tile: [64, 64]}
    measured: {task_us: 245.1, aic_mte2_us: 241.56}
    fitted: true
  copy_l1_950_s2:
    like: copy_l1_950_s1
    params: {tile: [64, 256]}
    measured: {task_us: 190.52, aic_mte2_us: 187.19}
    fitted: true
  copy_ub_950_s4:
    like: copy_l1_950_s2
    problem: 1-pass copy to UB
    params: {to: ub, shape: [12288, 12287], blocks: 64, tile: [64, 1024]}
    measured: {task_us: 192.07, aiv_mte2_us: 189.16}
    fitted: true
  copy_l1_950_s3:
    like: copy_ub_950_s4
    problem: 1-pass copy to L1
    params: {to: l1, blocks: 32, tile: [64, 256]}
    measured: {task_us: 206.61, aic_mte2_us: 202.97}
    fitted: true
  copy_ub_950_s5:
    like: copy_l1_950_s3
    problem: 4-pass copy to UB
    params: {to: ub, shape: [12288, 12288], blocks: 64, tile: [64, 1024], passes: 4}
    measured: {task_us: 741.58, aiv_time_us: 740.75}
    fitted: true
  copy_ub_950_s6:
    like: copy_ub_950_s5
    params: {col_slices: 4}
    measured: {task_us: 354.95, aiv_time_us: 354.19}
    fitted: true
  copy_l1_950_s4:
    like: copy_ub_950_s6
    problem: 4-pass copy to L1
    params: {to: l1, blocks: 32, col_slices: 1}
    measured: {task_us: 732.809, aic_time_us: 732.11}
    fitted: true
  copy_l1_950_s5:
    like: copy_l1_950_s4
    params: {col_slices: 4}
    measured: {task_us: 390.347, aic_time_us: 389.64}
    fitted: true
  copy_ub_950_s7:
    like: copy_l1_950_s5
    problem: shared matrix to UB
    params: {to: ub, shape: [8192, 512], blocks: 64, tile: [128, 64], pattern: all_same_order,
             passes: 1, col_slices: 1, l2_bypass: true}
    measured: {task_us: 342.29, aiv_mte2_us: 339.38}
    fitted: true
  copy_ub_950_s8:
    like: copy_ub_950_s7
    params: {pattern: all_rotated}
    measured: {task_us: 335.64, aiv_mte2_us: 333.08}
    fitted: true
  copy_l1_950_s6:
    like: copy_ub_950_s8
    problem: shared matrix to L1
    params: {to: l1, blocks: 32, tile: [256, 64], pattern: all_same_order}
    measured: {task_us: 369.99, aic_mte2_us: 366.24}
    fitted: true
  copy_l1_950_s7:
    like: copy_l1_950_s6
    params: {pattern: all_rotated}
    measured: {task_us: 187.35, aic_mte2_us: 185.03}
    fitted: true
