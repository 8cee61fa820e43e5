# CATLASS's int8 matmuls with dequantisation on the vector cores.
format: 1
cases:
  cat_quant_b1_512x4096x1024:
    family: quant_matmul
    platform: Ascend910B1
    condition: profiled  # Assumed.
    source: hicann/catlass:examples/44_quant_matmul_full_loadA_tla/44_quant_matmul_full_loadA_tla_en.md@0dfcf9df304f
    problem: matmul 512x4096x1024
    params: {mnk: [512, 4096, 1024], b_layout: row, l1: [128, 256, 512], l0: [128, 256, 128],
             swizzle: [3, 1], unit_flag: false, preload: true, shuffle_k: true, piece: [32, 256],
             splitk: false, resident_a: false}
    measured: {task_us: 33.26}
    scored: false
  cat_quant_fulla_512x4096x1024:
    like: cat_quant_b1_512x4096x1024
    params: {swizzle: [1, 0], preload: false, resident_a: true}
    measured: {task_us: 31.73}
    scored: false
  cat_quant_b1_128x16384x1024:
    like: cat_quant_fulla_512x4096x1024
    problem: matmul 128x16384x1024
    params: {mnk: [128, 16384, 1024], swizzle: [3, 1], preload: true, resident_a: false}
    measured: {task_us: 38.68}
    scored: false
  cat_quant_fulla_128x16384x1024:
    like: cat_quant_b1_128x16384x1024
    params: {swizzle: [3, 0], preload: false, resident_a: true}
    measured: {task_us: 37.05}
    scored: false
  cat_quant_fulla_1024x4096x1024:
    like: cat_quant_fulla_128x16384x1024
    problem: matmul 1024x4096x1024
    params: {mnk: [1024, 4096, 1024], swizzle: [1, 0]}
    measured: {task_us: 41.96}
    scored: false
  cat_quant_b1_512x8192x1024:
    like: cat_quant_fulla_1024x4096x1024
    problem: matmul 512x8192x1024
    params: {mnk: [512, 8192, 1024], swizzle: [3, 1], preload: true, resident_a: false}
    measured: {task_us: 52.36}
    scored: false
  cat_quant_b1_128x16384x2048:
    like: cat_quant_b1_512x8192x1024
    problem: matmul 128x16384x2048
    params: {mnk: [128, 16384, 2048]}
    measured: {task_us: 53.77}
    scored: false
  cat_quant_fulla_128x16384x2048:
    like: cat_quant_b1_128x16384x2048
    params: {swizzle: [3, 0], preload: false, resident_a: true}
    measured: {task_us: 52.75}
    scored: false
  cat_quant_b3_128x256x1024:
    like: cat_quant_fulla_128x16384x2048
    platform: Ascend910B3
    source: hicann/catlass:examples/52_quant_multi_core_splitk_matmul_tla/52_quant_multi_core_splitk_matmul_tla_en.md@0dfcf9df304f
    problem: matmul 128x256x1024
    params: {mnk: [128, 256, 1024], b_layout: col, swizzle: [3, 1], preload: true,
             resident_a: false}
    measured: {task_us: 18.64}
    fitted: true
  cat_quant_splitk_128x256x1024:
    like: cat_quant_b3_128x256x1024
    params: {swizzle: [3, 0], unit_flag: true, preload: false, shuffle_k: false, splitk: true}
    measured: {task_us: 18.11}
    fitted: true
  cat_quant_b3_128x256x2048:
    like: cat_quant_splitk_128x256x1024
    problem: matmul 128x256x2048
    params: {mnk: [128, 256, 2048], swizzle: [3, 1], unit_flag: false, preload: true,
             shuffle_k: true, splitk: false}
    measured: {task_us: 23.23}
    fitted: true
  cat_quant_splitk_128x256x2048:
    like: cat_quant_b3_128x256x2048
    params: {swizzle: [3, 0], unit_flag: true, preload: false, shuffle_k: false, splitk: true}
    measured: {task_us: 20.67}
    fitted: true
  cat_quant_b3_128x256x4096:
    like: cat_quant_splitk_128x256x2048
    problem: matmul 128x256x4096
    params: {mnk: [128, 256, 4096], swizzle: [3, 1], unit_flag: false, preload: true,
             shuffle_k: true, splitk: false}
    measured: {task_us: 32.97}
    fitted: true
  cat_quant_splitk_128x256x4096:
    like: cat_quant_b3_128x256x4096
    params: {swizzle: [3, 0], unit_flag: true, preload: false, shuffle_k: false, splitk: true}
    measured: {task_us: 21.15}
    fitted: true
  cat_quant_b3_128x256x16384:
    like: cat_quant_splitk_128x256x4096
    problem: matmul 128x256x16384
    params: {mnk: [128, 256, 16384], swizzle: [3, 1], unit_flag: false, preload: true,
             shuffle_k: true, splitk: false}
    measured: {task_us: 78.52}
    fitted: true
  cat_quant_splitk_128x256x16384:
    like: cat_quant_b3_128x256x16384
    params: {swizzle: [3, 0], unit_flag: true, preload: false, shuffle_k: false, splitk: true}
    measured: {task_us: 23.83}
    fitted: true
  cat_quant_b3_256x512x16384:
    like: cat_quant_splitk_128x256x16384
    problem: matmul 256x512x16384
    params: {mnk: [256, 512, 16384], swizzle: [3, 1], unit_flag: false, preload: true,
             shuffle_k: true, splitk: false}
    measured: {task_us: 75.39}
    fitted: true
  cat_quant_b3_256x1024x16384:
    like: cat_quant_b3_256x512x16384
    problem: matmul 256x1024x16384
    params: {mnk: [256, 1024, 16384]}
    measured: {task_us: 77.35}
    fitted: true
  cat_quant_splitk_256x1024x16384:
    like: cat_quant_b3_256x1024x16384
    params: {swizzle: [3, 0], unit_flag: true, preload: false, shuffle_k: false, splitk: true}
    measured: {task_us: 51.41}
    fitted: true
