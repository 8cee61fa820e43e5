# CATLASS's matmuls that cut up the last round of tiles (ASWT).
format: 1
cases:
  cat950_aswt_1024x1024x1024:
    family: split_tail_matmul
    platform: Ascend950PR_9589
    condition: profiled  # Assumed.
    source: hicann/catlass:docs/en/2_Design/01_kernel_design/05_aswt.md@0dfcf9df304f
    problem: matmul 1024x1024x1024 row
    params: {blocks: 16, mnk: [1024, 1024, 1024], b_layout: row, l1: [256, 256, 128], l0: [256, 256, 64],
             swizzle: [4, 0], unit_flag: true, preload: false, shuffle_k: false, through_ub: false}
    measured: {task_us: 15.08}
    scored: false
    note: Row-major inputs are assumed, and one block per tile, as the basic example launches.
  cat950_aswt_2048x2048x256:
    like: cat950_aswt_1024x1024x1024
    problem: matmul 2048x2048x256 row
    params: {blocks: 32, mnk: [2048, 2048, 256]}
    measured: {task_us: 12.09}
    scored: false
    note: Row-major inputs are assumed.
  cat950_aswt_2208x2048x512:
    like: cat950_aswt_2048x2048x256
    problem: matmul 2208x2048x512 row
    params: {mnk: [2208, 2048, 512]}
    measured: {task_us: 18.65}
    scored: false
    note: Row-major inputs are assumed.
  cat950_aswt_2208x2048x1024:
    like: cat950_aswt_2208x2048x512
    problem: matmul 2208x2048x1024 row
    params: {mnk: [2208, 2048, 1024]}
    measured: {task_us: 30.51}
    scored: false
    note: Row-major inputs are assumed.
  cat950_aswt_1024x2368x512:
    like: cat950_aswt_2208x2048x1024
    problem: matmul 1024x2368x512 row
    params: {mnk: [1024, 2368, 512]}
    measured: {task_us: 12}
    scored: false
    note: Row-major inputs are assumed.
  cat950_aswt_1024x2368x1024:
    like: cat950_aswt_1024x2368x512
    problem: matmul 1024x2368x1024 row
    params: {mnk: [1024, 2368, 1024]}
    measured: {task_us: 19.82}
    scored: false
    note: Row-major inputs are assumed.
  cat950_aswt_1024x2368x2048:
    like: cat950_aswt_1024x2368x1024
    problem: matmul 1024x2368x2048 row
    params: {mnk: [1024, 2368, 2048]}
    measured: {task_us: 34.25}
    scored: false
    note: Row-major inputs are assumed.
  cat950_fix_direct_567x488x399:
    like: cat950_aswt_1024x2368x2048
    source: hicann/catlass:examples/46_ascend950_matmul_fixpipe_opti/46_ascend950_matmul_fixpipe_opti_en.md@0dfcf9df304f
    problem: matmul 567x488x399 col
    params: {mnk: [567, 488, 399], b_layout: col}
    measured: {task_us: 6.53}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_via_ub_567x488x399:
    like: cat950_fix_direct_567x488x399
    params: {through_ub: true}
    measured: {task_us: 6.34}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_via_ub_1226x1557x399:
    like: cat950_fix_via_ub_567x488x399
    problem: matmul 1226x1557x399 col
    params: {mnk: [1226, 1557, 399]}
    measured: {task_us: 12.05}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_direct_2058x2038x256:
    like: cat950_fix_via_ub_1226x1557x399
    problem: matmul 2058x2038x256 col
    params: {mnk: [2058, 2038, 256], through_ub: false}
    measured: {task_us: 20.69}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_via_ub_2058x2038x256:
    like: cat950_fix_direct_2058x2038x256
    params: {through_ub: true}
    measured: {task_us: 12.64}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_direct_2048x2048x256:
    like: cat950_fix_via_ub_2058x2038x256
    problem: matmul 2048x2048x256 col
    params: {mnk: [2048, 2048, 256], through_ub: false}
    measured: {task_us: 11.97}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_via_ub_2048x2048x256:
    like: cat950_fix_direct_2048x2048x256
    params: {through_ub: true}
    measured: {task_us: 12.09}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_via_ub_2058x2048x256:
    like: cat950_fix_via_ub_2048x2048x256
    problem: matmul 2058x2048x256 col
    params: {mnk: [2058, 2048, 256]}
    measured: {task_us: 12.38}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_direct_2048x2038x256:
    like: cat950_fix_via_ub_2058x2048x256
    problem: matmul 2048x2038x256 col
    params: {mnk: [2048, 2038, 256], through_ub: false}
    measured: {task_us: 19.09}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
  cat950_fix_via_ub_2048x2038x256:
    like: cat950_fix_direct_2048x2038x256
    params: {through_ub: true}
    measured: {task_us: 12.35}
    fitted: true
    scored: false
    note: The order of the tiles is only outlined.
