# Hand-tiled MXFP4 matmuls.
format: 1
cases:
  mm_mxfp4_950_basic:
    family: mx_matmul
    platform: Ascend950PR_9589
    condition: profiled  # Assumed.
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/01_matrix_compute/matmul_mxfp4_basic_api_high_performance/README_en.md@82b89a15f263
    params: {mnk: [8192, 8192, 8192], single_core: [2048, 1024], base: [256, 256, 256], step_k: 2,
             scale_chunks: 4}
    measured: {task_us: 681.056, aic_mac_us: 640.16, aic_mte1_us: 312.728, aic_mte2_us: 588.736,
               aic_fixpipe_us: 32.422, aic_scalar_us: 62.824, aic_time_us: 679.99}
  mm_mxfp4_950_tensor:
    like: mm_mxfp4_950_basic
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/01_matrix_compute/matmul_mxfp4_tensor_api_high_performance/README_en.md@82b89a15f263
    measured: {task_us: 682.316, aic_mac_us: 640.591, aic_mte1_us: 315.894, aic_mte2_us: 589.308,
               aic_fixpipe_us: 31.646, aic_scalar_us: 63.466, aic_time_us: 681.54}
    note: The same tiling, written with the Tensor API.
