# GELU on float, as eight instructions.
format: 1
cases:
  gelu_a2:
    family: gelu
    platform: Ascend910B1
    condition: profiled  # Assumed.
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/03_fusion_compute/matmul_gelu_high_performance/README_en.md@82b89a15f263
    problem: gelu 8192x8192
    params: {shape: [8192, 8192], tile: [1, 8192], grid: [48, 1], buffers: 2, ub_in: [0, 32768],
             ub_out: [65536, 98304]}
    measured: {task_us: 369.827, aiv_vec_us: 236.506, aiv_mte2_us: 316.672, aiv_mte3_us: 150.033,
               aiv_scalar_us: 8.293, aiv_time_us: 358.91}
    scored: false
    note: The tile and the UB addresses are assumed.
  gelu_950_c0:
    like: gelu_a2
    platform: Ascend950PR_9589
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/02_reg_compute/gelu_high_performance/README_en.md@82b89a15f263
    params: {tile: [2, 4096], grid: [32, 2]}
    measured: {task_us: 351.525, aiv_vec_us: 147.895, aiv_mte2_us: 320.283, aiv_mte3_us: 303.647,
               aiv_scalar_us: 9.513, aiv_time_us: 350.64}
    fitted: true
