# 1000 equal adds at chosen UB addresses. Times are ticks of the 50 MHz counter, divided by 50.
format: 1
cases:
  bank_a2_s1:
    family: bank_conflict
    platform: Ascend910B2
    condition: profiled  # Assumed.
    source: mirror-cann/asc-devkit:examples/01_simd_cpp_api/05_best_practices/04_memory_access/bank_conflict_ub/README_en.md@82b89a15f263
    problem: 1000 adds
    params: {repeats: 64, calls: 1000, src0: 0, src1: 65792, dst: 131072, src0_block_stride: 1,
             src0_repeat_stride: 8}
    measured: {aiv_time_us: 47.8}
    fitted: true
  bank_a2_s2:
    like: bank_a2_s1
    params: {src1: 16384, dst: 65536}
    measured: {aiv_time_us: 83.34}
    fitted: true
  bank_a2_s3:
    like: bank_a2_s2
    params: {src1: 65536, dst: 82176}
    measured: {aiv_time_us: 83.34}
    fitted: true
  bank_a2_s4:
    like: bank_a2_s3
    params: {src1: 65792, dst: 16384}
    measured: {aiv_time_us: 47.78}
    fitted: true
  bank_a2_s5:
    like: bank_a2_s4
    params: {dst: 16416}
    measured: {aiv_time_us: 75.02}
    fitted: true
  bank_a2_s6:
    like: bank_a2_s5
    params: {dst: 65792}
    measured: {aiv_time_us: 47.8}
    fitted: true
  bank_a2_s7:
    like: bank_a2_s6
    params: {src0_block_stride: 0, src0_repeat_stride: 1}
    measured: {aiv_time_us: 71.68}
    fitted: true
  bank_a2_s8:
    like: bank_a2_s7
    params: {src0_repeat_stride: 8}
    measured: {aiv_time_us: 47.78}
    fitted: true
