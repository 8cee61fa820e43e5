# The vendor's tuning sequence for the Matmul object, and one small product in a loop of launches.
format: 1
cases:
  mm_api_a2_c0:
    family: matmul_object
    platform: Ascend910B1
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/01_matrix_compute/matmul_high_performance/README_en.md@82b89a15f263
    problem: Matmul object 8192x8192x8192
    params: {mnk: [1024, 2048, 8192], single_core: [1024, 2048], base: [64, 64, 64], step_k: [1, 1],
             l1_buffers: [1, 1], b_layout: col, out: f16, template: norm, unit_flag: true,
             const_tiling: false, m_rounds: 1, mix: false, shuffle_k: false, preload: none,
             split_k: 1}
    measured: {task_us: 759363.98, aic_mac_us: 141699.459, aic_mte1_us: 162104.184,
               aic_mte2_us: 582515.828, aic_fixpipe_us: 34303.063, aic_scalar_us: 508787.509,
               aic_time_us: 759363.46}
    scale: 32
    note: 1024 x 2048 of the result is simulated.
  mm_api_a2_c1:
    like: mm_api_a2_c0
    params: {mnk: [8192, 8192, 8192], single_core: [8192, 8192], base: [128, 256, 64]}
    measured: {task_us: 249467.08, aic_mac_us: 81477.188, aic_mte1_us: 52003.703,
               aic_mte2_us: 195613.432, aic_fixpipe_us: 11313.746, aic_scalar_us: 63608.818,
               aic_time_us: 249466.54}
    fitted: true
  mm_api_a2_c2:
    like: mm_api_a2_c1
    params: {single_core: [4096, 683]}
    measured: {task_us: 12541.22, aic_mac_us: 3462.802, aic_mte1_us: 2260.551,
               aic_mte2_us: 10177.798, aic_fixpipe_us: 875.439, aic_scalar_us: 2987.47,
               aic_time_us: 12537.56}
  mm_api_a2_c4:
    like: mm_api_a2_c2
    params: {single_core: [2048, 1536], step_k: [2, 4], l1_buffers: [2, 2], template: mdl,
             unit_flag: false}
    measured: {task_us: 5039.86, aic_mac_us: 3116.472, aic_mte1_us: 2332.914, aic_mte2_us: 4051.458,
               aic_fixpipe_us: 44.749, aic_scalar_us: 2073.97, aic_time_us: 4487.89}
  mm_api_a2_c6:
    like: mm_api_a2_c4
    params: {single_core: [1024, 1536], step_k: [8, 4], m_rounds: 2}
    measured: {task_us: 4088.36, aic_mac_us: 3254.31, aic_mte1_us: 2680.849, aic_mte2_us: 3625.42,
               aic_fixpipe_us: 47.398, aic_scalar_us: 1753.463, aic_time_us: 3786.26}
    fitted: true
  mm_api_a2_c7:
    like: mm_api_a2_c6
    params: {const_tiling: true}
    measured: {task_us: 4053.44, aic_mac_us: 3163.682, aic_mte1_us: 2609.617, aic_mte2_us: 3513.806,
               aic_fixpipe_us: 45.76, aic_scalar_us: 968.616, aic_time_us: 3665.12}
    fitted: true
  mm_api_a2_c8:
    like: mm_api_a2_c7
    params: {unit_flag: true}
    measured: {task_us: 4012.44, aic_mac_us: 3076.396, aic_mte1_us: 2533.512, aic_mte2_us: 3435.584,
               aic_fixpipe_us: 272.576, aic_scalar_us: 1026.069, aic_time_us: 3559.06}
  mm_api_950_c0:
    like: mm_api_a2_c8
    platform: Ascend950PR_9589
    params: {mnk: [64, 8192, 8192], single_core: [64, 8192], base: [64, 64, 64], step_k: [1, 1],
             l1_buffers: [1, 1], template: norm, const_tiling: false, m_rounds: 1}
    measured: {task_us: 1096626.431, aic_mac_us: 198351.65, aic_mte1_us: 115705.132,
               aic_mte2_us: 960571.993, aic_fixpipe_us: 28615.988, aic_scalar_us: 583195.222,
               aic_time_us: 1096625.66}
    fitted: true
    scale: 128
    note: 64 rows of the result are simulated. As in the whole, one operand comes from HBM.
  mm_api_950_c1:
    like: mm_api_950_c0
    params: {mnk: [8192, 8192, 8192], single_core: [8192, 8192], base: [256, 256, 64]}
    measured: {task_us: 130560.475, aic_mac_us: 88685.142, aic_mte1_us: 22489.156,
               aic_mte2_us: 106793.342, aic_fixpipe_us: 4200.385, aic_scalar_us: 36462.067,
               aic_time_us: 130559.56}
    fitted: true
  mm_api_950_c2:
    like: mm_api_950_c1
    params: {single_core: [4096, 512]}
    measured: {task_us: 4294.619, aic_mac_us: 2788.781, aic_mte1_us: 707.592, aic_mte2_us: 3540.645,
               aic_fixpipe_us: 141.876, aic_scalar_us: 1149.24, aic_time_us: 4293.9}
    fitted: true
  mm_api_950_c4:
    like: mm_api_950_c2
    params: {single_core: [2048, 1024], step_k: [1, 4], l1_buffers: [2, 2], template: mdl,
             unit_flag: false}
    measured: {task_us: 2668.224, aic_mac_us: 2571.074, aic_mte1_us: 799.378, aic_mte2_us: 2531.912,
               aic_fixpipe_us: 33.864, aic_scalar_us: 1377.736, aic_time_us: 2667.49}
    note: step_k is not published. It is what the vendor's tiling search gives.
  mm_api_950_c6:
    like: mm_api_950_c4
    params: {single_core: [1024, 1024], step_k: [4, 4], m_rounds: 2}
    measured: {task_us: 2589.888, aic_mac_us: 2547.518, aic_mte1_us: 826.429, aic_mte2_us: 1879.029,
               aic_fixpipe_us: 33.261, aic_scalar_us: 765.125, aic_time_us: 2589.18}
    note: The step_k of B is not published. It is what the vendor's tiling search gives.
  mm_api_950_c7:
    like: mm_api_950_c6
    params: {const_tiling: true}
    measured: {task_us: 2589.09, aic_mac_us: 2547.049, aic_mte1_us: 827.939, aic_mte2_us: 1895.165,
               aic_fixpipe_us: 33.648, aic_scalar_us: 426.398, aic_time_us: 2588.38}
  mm_api_950_c8:
    like: mm_api_950_c7
    params: {unit_flag: true}
    measured: {task_us: 2558.155, aic_mac_us: 2549.657, aic_mte1_us: 835.579, aic_mte2_us: 1900.322,
               aic_fixpipe_us: 213.789, aic_scalar_us: 412.29, aic_time_us: 2557.49}
  bw_matmul_1core:
    family: one_core_matmul
    platform: Ascend910B3
    set: {clock_mhz: 1650}
    condition: repeated
    source: BobbyWeng/cannbot-ascendc-vs-pypto:operators/matmul/reports@2da58fc7182b
    params: {mnk: [256, 32, 256]}
    measured: {task_us: 3.54, aic_time_us: 2.991, aic_mac_us: 0.458, aic_mte1_us: 0.673,
               aic_mte2_us: 1.229, aic_fixpipe_us: 1.406, aic_scalar_us: 2.13,
               first_launch_us: 11.04}
    fitted: true
