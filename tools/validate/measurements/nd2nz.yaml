# A half matrix rewritten from ND to NZ by the vector cores.
format: 1
cases:
  nd2nz_a2_144:
    family: nd2nz
    platform: Ascend910B1
    condition: profiled  # Assumed.
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/04_memory_access/bank_conflict_nd2nz/README_en.md@82b89a15f263
    problem: nd2nz 8192x8192
    params: {shape: [8192, 8192], tile: [144, 128], grid: [6, 8], buffers: 2, dst_block_stride: 144,
             ub_in: [0, 36864], ub_out: [73728, 110592]}
    measured: {task_us: 151.42, aiv_vec_us: 47.79, aiv_mte2_us: 113.856, aiv_mte3_us: 76.76,
               aiv_scalar_us: 6.586, aiv_time_us: 138}
    fitted: true
  nd2nz_950_144:
    like: nd2nz_a2_144
    platform: Ascend950PR_9589
    params: {grid: [8, 8]}
    measured: {task_us: 141.691, aiv_vec_us: 45.25, aiv_mte2_us: 134.915, aiv_mte3_us: 104.571,
               aiv_scalar_us: 2.638, aiv_time_us: 140.89}
    fitted: true
    note: Copy stands in for a register load and store.
  nd2nz_950_145:
    like: nd2nz_950_144
    params: {dst_block_stride: 145, ub_out: [73984, 111360]}
    measured: {task_us: 140.403, aiv_vec_us: 9.14, aiv_mte2_us: 135.115, aiv_mte3_us: 116.921,
               aiv_scalar_us: 2.765, aiv_time_us: 139.68}
    fitted: true
    note: Copy stands in for a register load and store.
