# GELU on float, as eight instructions on UB or on registers.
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
  gelu_950_c1:
    like: gelu_950_c0
    params: {style: registers}
    measured: {task_us: 348.868, aiv_vec_us: 66.277}
    fitted: true
  gelu_950_c2:
    like: gelu_950_c1
    measured: {task_us: 344.436, aiv_vec_us: 63.655}
    note: The compiler unrolled its loop six times.
  dk_gelu_eltwise_c1:
    like: gelu_950_c0
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/02_reg_compute/gelu_eltwise_high_performance/README_en.md@82b89a15f263
    problem: gelu and a bell curve 8192x8192
    params: {style: bell}
    measured: {task_us: 324.862, aiv_vec_us: 125.203}
    fitted: true
  dk_gelu_eltwise_c0:
    like: dk_gelu_eltwise_c1
    params: {style: bell_half_empty}
    measured: {task_us: 334.437, aiv_vec_us: 244.299}
  dk_gelu_eltwise_c2:
    like: dk_gelu_eltwise_c1
    params: {style: bell_apart}
    measured: {task_us: 324.039, aiv_vec_us: 97.184}
    fitted: true
  dk_gelu_eltwise_c3:
    like: dk_gelu_eltwise_c2
    measured: {task_us: 324.748, aiv_vec_us: 94.339}
    note: The compiler unrolled its loops six times.
