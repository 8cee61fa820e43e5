# An int8 Matmul object whose sums the vector cores scale and activate.
format: 1
cases:
  qgmm_a2_s0:
    family: grouped_quant_matmul
    platform: Ascend910B1
    condition: profiled  # Assumed.
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/03_fusion_compute/quant_group_matmul_high_performance/README_en.md@82b89a15f263
    problem: grouped int8 matmul 8192x8192x1024
    params: {groups: 8, mnk: [1024, 8192, 1024], single_core: [128, 1024], base: [128, 256, 128],
             step_k: [8, 4], l1_buffers: [2, 2], vector_cores: 1, slots: 1, strip_rows: 24}
    measured: {task_us: 583.512, aic_mac_us: 192.02, aic_mte1_us: 168.645, aic_mte2_us: 141.648,
               aic_fixpipe_us: 79.47, aic_scalar_us: 115.317, aiv_vec_us: 471.71,
               aiv_mte2_us: 139.25, aiv_mte3_us: 94.682, aiv_scalar_us: 228.275,
               aic_time_us: 564.06, aiv_time_us: 565.12}
    scored: false
    note: The vector work is that of aicsim's high-level functions.
  qgmm_a2_s2:
    like: qgmm_a2_s0
    params: {vector_cores: 2, slots: 4}
    measured: {task_us: 299.286, aic_mac_us: 193.576, aic_mte1_us: 173.003, aic_mte2_us: 170.193,
               aic_fixpipe_us: 167.936, aic_scalar_us: 196.668, aiv_vec_us: 235.872,
               aiv_mte2_us: 99.321, aiv_mte3_us: 56.645, aiv_scalar_us: 126.227,
               aic_time_us: 288.65, aiv_time_us: 285.21}
    scored: false
    note: The vector work is that of aicsim's high-level functions.
  qgmm_950_s0:
    like: qgmm_a2_s2
    platform: Ascend950PR_9589
    params: {single_core: [256, 1024], base: [256, 256, 128], step_k: [4, 4], vector_cores: 1,
             slots: 1}
    measured: {task_us: 282.717, aic_mac_us: 167.952, aic_mte1_us: 50.792, aic_mte2_us: 148.151,
               aic_fixpipe_us: 59.619, aic_scalar_us: 34.137, aiv_vec_us: 229.166,
               aiv_mte2_us: 129.698, aiv_mte3_us: 87.937, aiv_scalar_us: 77.027,
               aic_time_us: 281.84, aiv_time_us: 281.84}
    scored: false
    note: The vector work is that of aicsim's high-level functions.
  qgmm_950_s1:
    like: qgmm_950_s0
    params: {vector_cores: 2}
    measured: {task_us: 224.125, aic_mac_us: 168.201, aic_mte1_us: 50.367, aic_mte2_us: 153.263,
               aic_fixpipe_us: 104.334, aic_scalar_us: 33.531, aiv_vec_us: 112.441,
               aiv_mte2_us: 77.206, aiv_mte3_us: 43.409, aiv_scalar_us: 39.701, aic_time_us: 223.27,
               aiv_time_us: 223.29}
    scored: false
    note: The vector work is that of aicsim's high-level functions.
  qgmm_950_s2:
    like: qgmm_950_s1
    params: {slots: 4}
    measured: {task_us: 204.129, aic_mac_us: 180.347, aic_mte1_us: 51.726, aic_mte2_us: 172.252,
               aic_fixpipe_us: 185.875, aic_scalar_us: 36.598, aiv_vec_us: 112.218,
               aiv_mte2_us: 79.51, aiv_mte3_us: 50.123, aiv_scalar_us: 39.816, aic_time_us: 203.26,
               aiv_time_us: 203.29}
    scored: false
    note: The vector work is that of aicsim's high-level functions.
