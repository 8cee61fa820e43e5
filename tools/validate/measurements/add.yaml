# z = x + y in half.
format: 1
cases:
  add_a2_c0:
    family: add
    platform: Ascend910B1
    condition: profiled  # Assumed.
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/00_vector_compute/add_high_performance/README_en.md@82b89a15f263
    problem: add 8192x8192
    params: {shape: [16, 8192], blocks: 1, tile: 4096, buffers: 1, scalar: true, l2_bypass: false,
             ub_x: [0], ub_y: [32768], ub_z: [65536]}
    measured: {task_us: 1239689.1, aiv_mte2_us: 5916.341, aiv_mte3_us: 2485.465,
               aiv_scalar_us: 1233742.494, aiv_time_us: 1239688.63}
    scale: 512
    fitted: true
    note: 16 of the 8192 rows are simulated.
  add_a2_c1:
    like: add_a2_c0
    params: {shape: [8192, 8192], scalar: false}
    measured: {task_us: 6909.6, aiv_vec_us: 761.65, aiv_mte2_us: 6208.762, aiv_mte3_us: 2613.205,
               aiv_scalar_us: 231.166, aiv_time_us: 6909.14}
    fitted: true
  add_a2_c4:
    like: add_a2_c1
    params: {blocks: 48, tile: 16384, buffers: 2, ub_x: [0, 98304], ub_y: [32768, 131072],
             ub_z: [65536, 163840]}
    measured: {task_us: 264.02, aiv_vec_us: 12.846, aiv_mte2_us: 250.528, aiv_mte3_us: 84.988,
               aiv_scalar_us: 2.796, aiv_time_us: 257.56}
    fitted: true
  add_a2_c5:
    like: add_a2_c4
    params: {l2_bypass: true}
    measured: {task_us: 187.68, aiv_vec_us: 12.846, aiv_mte2_us: 175.997, aiv_mte3_us: 160.291,
               aiv_scalar_us: 4.479, aiv_time_us: 185.15}
    fitted: true
  add_a2_c6:
    like: add_a2_c5
    params: {tile: 16256, ub_x: [0, 65536], ub_y: [32512, 98048], ub_z: [131072, 163584]}
    measured: {task_us: 184.52, aiv_vec_us: 6.954, aiv_mte2_us: 171.611, aiv_mte3_us: 121.442,
               aiv_scalar_us: 3.424, aiv_time_us: 178.49}
    fitted: true
  add_950_c0:
    like: add_a2_c6
    platform: Ascend950PR_9589
    params: {shape: [16, 8192], blocks: 1, tile: 4096, buffers: 1, scalar: true, l2_bypass: false,
             ub_x: [0], ub_y: [43680], ub_z: [87360]}
    measured: {task_us: 1228475.435}
    scale: 512
    fitted: true
    note: 16 of the 8192 rows are simulated.
  add_950_c1:
    like: add_950_c0
    params: {shape: [8192, 8192], scalar: false}
    measured: {task_us: 8924.021, aiv_vec_us: 943.362}
    fitted: true
  add_950_c4:
    like: add_950_c1
    params: {blocks: 64, tile: 21760, buffers: 2, ub_x: [0, 131040], ub_y: [43680, 174720],
             ub_z: [87360, 218400]}
    measured: {task_us: 247.665, aiv_vec_us: 10.976}
    fitted: true
  add_950_c5:
    like: add_950_c4
    params: {l2_bypass: true}
    measured: {task_us: 182.04, aiv_vec_us: 10.997}
    fitted: true
  add_950_capi3:
    like: add_950_c5
    source: mirror-cann/asc-devkit:examples/02_simd_c_api/02_features/03_c_api/01_data_movement/00_set_l2_cache_mode/README_en.md@82b89a15f263
    params: {tile: 20992, l2_bypass: false, ub_x: [0, 125952], ub_y: [41984, 167936],
             ub_z: [83968, 209920]}
    measured: {task_us: 240.01, aiv_mte2_us: 233.869, aiv_mte3_us: 121.44, aiv_scalar_us: 1.815,
               aiv_time_us: 239.13}
    scored: false
    note: C API version. UB addresses are assumed; its vector loop differs, so that time is omitted.
  add_950_capi4:
    like: add_950_capi3
    params: {l2_bypass: true}
    measured: {task_us: 172.996, aiv_mte2_us: 166.752, aiv_mte3_us: 18.723, aiv_scalar_us: 1.801,
               aiv_time_us: 171.81}
    fitted: true
    scored: false
    note: C API version. UB addresses are assumed; its vector loop differs, so that time is omitted.
  ir_or_1core:
    family: add
    platform: Ascend950PR_9589
    condition: profiled
    source: FrankMT1990/ascendc-ir:pack/vector_add_baseline/README.md@9be68d6c4059
    params: {shape: [1, 32768], blocks: 1, tile: 4096, buffers: 2, ub_x: [0, 8192],
             ub_y: [16384, 24576], ub_z: [32768]}
    measured: {task_us: 4.37}
    fitted: true
    note: An Add from UB stands in for an Or in registers. The source gives the same time for an
      add.
