# CATLASS's basic, preload and single-core split-K matmuls.
format: 1
cases:
  cat_guide_c1_default:
    family: tiled_matmul
    platform: Ascend910B3
    condition: profiled  # Assumed.
    source: hicann/catlass:docs/en/1_Practice/11_matmul_optimization.md@0dfcf9df304f
    problem: matmul 1024x576x6144
    params: {mnk: [1024, 576, 6144], b_layout: col, l1: [128, 256, 256], l0: [128, 256, 64],
             swizzle: [3, 0], unit_flag: true, preload: true, shuffle_k: true, dtype: f16, out: f16,
             single_core_splitk: false, pad_to_nz: false, resident_a: false}
    measured: {task_us: 72.5}
    fitted: true
  cat_guide_c2_zn_default:
    like: cat_guide_c1_default
    problem: matmul 20x6144x16384
    params: {mnk: [20, 6144, 16384], b_layout: zN}
    measured: {task_us: 181.4}
    fitted: true
  cat_guide_c2_zn_tuned:
    like: cat_guide_c2_zn_default
    params: {l1: [32, 320, 128], l0: [32, 320, 32]}
    measured: {task_us: 139.6}
    fitted: true
  cat_guide_c3_default:
    like: cat_guide_c2_zn_tuned
    platform: Ascend910B1
    problem: matmul 1x768x5120
    params: {mnk: [1, 768, 5120], b_layout: col, l1: [128, 128, 256], l0: [128, 128, 64],
             preload: false, shuffle_k: false, dtype: f32, out: f32}
    measured: {task_us: 36.3}
    fitted: true
  cat_guide_swizzle31:
    like: cat_guide_c3_default
    platform: Ascend910B3
    problem: matmul 160x6144x2048
    params: {mnk: [160, 6144, 2048], b_layout: zN, l1: [128, 256, 256], l0: [128, 256, 64],
             swizzle: [3, 1], preload: true, shuffle_k: true, dtype: f16, out: f16}
    measured: {task_us: 40.6}
    fitted: true
  cat_tuner_case1:
    like: cat_guide_swizzle31
    platform: Ascend910B2
    source: hicann/catlass:tools/tuner/README_en.md@0dfcf9df304f
    problem: matmul 256x512x1024
    params: {mnk: [256, 512, 1024], b_layout: row, l1: [32, 128, 128], l0: [32, 128, 32],
             swizzle: [3, 0], preload: false, shuffle_k: false}
    measured: {task_us: 19.38}
    fitted: true
  cat_basic_2048x4096x4000:
    like: cat_tuner_case1
    source: hicann/catlass:examples/34_single_core_splitk_matmul/34_single_splitk_matmul_en.md@0dfcf9df304f
    problem: matmul 2048x4096x4000
    params: {mnk: [2048, 4096, 4000], l1: [128, 256, 256], l0: [128, 256, 64]}
    measured: {task_us: 445}
    fitted: true
  cat_scsplitk_2048x4096x4000:
    like: cat_basic_2048x4096x4000
    params: {l1: [256, 128, 512], l0: [128, 128, 128], swizzle: [20, 1], unit_flag: false,
             single_core_splitk: true, pad_to_nz: true, resident_a: true}
    measured: {task_us: 261}
    fitted: true
    scored: false
    note: The order of the tiles is ours.
  cat_scsplitk_4096x4096x40000:
    like: cat_scsplitk_2048x4096x4000
    problem: matmul 4096x4096x40000
    params: {mnk: [4096, 4096, 40000]}
    measured: {task_us: 4669}
    fitted: true
    scored: false
    note: The order of the tiles is ours.
  cat950_swizzle_1024x1024x1024:
    like: cat_scsplitk_4096x4096x40000
    platform: Ascend950PR_9589
    source: hicann/catlass:docs/en/2_Design/01_kernel_design/05_aswt.md@0dfcf9df304f
    problem: matmul 1024x1024x1024 row
    params: {mnk: [1024, 1024, 1024], l1: [256, 256, 128], l0: [256, 256, 64], swizzle: [3, 1],
             unit_flag: true, out: f32, single_core_splitk: false, pad_to_nz: false,
             resident_a: false}
    measured: {task_us: 14.95}
    fitted: true
    scored: false
    note: Row-major inputs are assumed.
  cat950_swizzle_2208x2048x512:
    like: cat950_swizzle_1024x1024x1024
    problem: matmul 2208x2048x512 row
    params: {mnk: [2208, 2048, 512], swizzle: [3, 0]}
    measured: {task_us: 22.07}
    fitted: true
    scored: false
    note: Row-major inputs are assumed.
  cat950_swizzle_1024x2368x1024:
    like: cat950_swizzle_2208x2048x512
    problem: matmul 1024x2368x1024 row
    params: {mnk: [1024, 2368, 1024], swizzle: [3, 1]}
    measured: {task_us: 26.18}
    fitted: true
    scored: false
    note: Row-major inputs are assumed.
