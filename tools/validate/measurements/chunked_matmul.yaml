# Hand-tiled matmuls that load K in chunks.
format: 1
cases:
  mm_basic_a2_s1:
    family: chunked_matmul
    platform: Ascend910B1
    condition: profiled  # Assumed.
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/01_matrix_compute/matmul_basic_api_high_performance/README_en.md@82b89a15f263
    problem: matmul 8192x8192x8192
    params: {mnk: [8192, 8192, 8192], out: f16, single_core: [2048, 1536], base: [128, 256, 64],
             step_k: [8, 4], m_rounds: 1, unit_flag: true, m_outer: false, prefetch: true,
             gelu: none}
    measured: {task_us: 4121.16, aic_mac_us: 3081.664, aic_mte1_us: 2538.348, aic_mte2_us: 3552.248,
               aic_fixpipe_us: 160.405, aic_scalar_us: 337.343, aic_time_us: 3670.7}
    fitted: true
  mm_basic_a2_fp32out:
    like: mm_basic_a2_s1
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/03_fusion_compute/matmul_gelu_high_performance/README_en.md@82b89a15f263
    params: {out: f32}
    measured: {task_us: 4227.605, aic_mac_us: 3083.197, aic_mte1_us: 2516.081,
               aic_mte2_us: 3685.713, aic_fixpipe_us: 193.704, aic_scalar_us: 338.636,
               aic_time_us: 3760.55}
    fitted: true
  pto_gemm_1536:
    like: mm_basic_a2_fp32out
    platform: Ascend910_9392
    source: hw-native-sys/pto-isa:kernels/manual/a2a3/gemm_performance/README.md@3186c381bd49
    problem: matmul 1536x1536x1536
    params: {mnk: [1536, 1536, 1536], single_core: [384, 256], step_k: [4, 4], unit_flag: false,
             m_outer: true, prefetch: false}
    measured: {task_us: 38.8, aic_mac_us: 21.1, aic_mte1_us: 16.4, aic_mte2_us: 28,
               aic_fixpipe_us: 3}
    scored: false
    note: Pipe times are the published ratios times the task time. The tiling is assumed to be that of the larger case.
  pto_gemm_6144:
    like: pto_gemm_1536
    problem: matmul 6144x6144x6144
    params: {mnk: [6144, 6144, 6144], single_core: [1536, 1024]}
    measured: {task_us: 1506, aic_mac_us: 1305.7, aic_mte1_us: 1025.6, aic_mte2_us: 1433.7,
               aic_fixpipe_us: 46.7}
    fitted: true
    note: Pipe times are the published ratios times the task time.
  mm_basic_950_s1:
    like: pto_gemm_6144
    platform: Ascend950PR_9589
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/01_matrix_compute/matmul_basic_api_high_performance/README_en.md@82b89a15f263
    problem: matmul 8192x8192x8192
    params: {mnk: [8192, 8192, 8192], out: f16, single_core: [2048, 1024], base: [256, 256, 64],
             unit_flag: true, m_outer: false, prefetch: true}
    measured: {task_us: 2572.047, aic_mac_us: 2564.813, aic_mte1_us: 828.001, aic_mte2_us: 1874.267,
               aic_fixpipe_us: 221.997, aic_scalar_us: 144.604, aic_time_us: 2571.44}
    fitted: true
  mm_basic_950_s2:
    like: mm_basic_950_s1
    params: {single_core: [1024, 1024], m_rounds: 2}
    measured: {task_us: 2574.492, aic_mac_us: 2564.147, aic_mte1_us: 819.207, aic_mte2_us: 1892.742,
               aic_fixpipe_us: 223.129, aic_scalar_us: 104.845, aic_time_us: 2573.39}
    fitted: true
  mm_basic_950_fp32out:
    like: mm_basic_950_s2
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/03_fusion_compute/matmul_gelu_high_performance/README_en.md@82b89a15f263
    params: {out: f32, single_core: [2048, 1024], m_rounds: 1}
    measured: {task_us: 2601.311, aic_mac_us: 2593.264, aic_mte1_us: 816.91, aic_mte2_us: 1875.057,
               aic_fixpipe_us: 252.163, aic_scalar_us: 104.582, aic_time_us: 2600.55}
    fitted: true
  mm_gelu_950_s1:
    like: mm_basic_950_fp32out
    params: {gelu: through_gm}
    measured: {task_us: 2606.91, aic_mac_us: 2597.856, aic_mte1_us: 818.781, aic_mte2_us: 1917.737,
               aic_fixpipe_us: 252.231, aic_scalar_us: 105.131, aiv_mte2_us: 57.145,
               aiv_mte3_us: 50.516, aic_time_us: 2605.9, aiv_time_us: 2605.93}
    note: GELU runs from UB, not in registers, so its vector and scalar times are omitted.
  mm_gelu_950_s2:
    like: mm_gelu_950_s1
    params: {gelu: through_ub}
    measured: {task_us: 2573.584, aic_mac_us: 2565.251, aic_mte1_us: 819.934, aic_mte2_us: 2096.38,
               aic_fixpipe_us: 212.403, aic_scalar_us: 104.669, aiv_mte3_us: 68.76,
               aic_time_us: 2572.67, aiv_time_us: 2572.69}
    note: GELU runs from UB, not in registers, so its vector and scalar times are omitted.
