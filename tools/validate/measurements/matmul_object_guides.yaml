# The vendor's case studies of the Matmul object, none of which states all its parameters.
format: 1
cases:
  mm_doc_tiling_4core:
    family: matmul_object
    platform: Ascend910B3
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/Matmul算子优化Tiling策略.md@82b89a15f263
    problem: Matmul object 4096x5120x4096
    params: {mnk: [4096, 5120, 4096], single_core: [512, 5120], base: [64, 64, 256],
             step_k: [4, 1], l1_buffers: [2, 2], b_layout: row, out: f32, template: norm,
             unit_flag: true, const_tiling: false, m_rounds: 1, mix: true, shuffle_k: false,
             preload: none, split_k: 1}
    measured: {task_us: 12045.0}
    scored: false
    note: The cut over cores and the L1 depths are those of the vendor's tiling search.
  mm_doc_tiling_20core:
    like: mm_doc_tiling_4core
    params: {single_core: [512, 1024]}
    measured: {task_us: 2532.0, aic_mte2_us: 2452.0}
    scored: false
    note: The cut over cores and the L1 depths are those of the vendor's tiling search.
  mm_doc_tiling_base:
    like: mm_doc_tiling_20core
    params: {base: [128, 256, 64], step_k: [8, 2]}
    measured: {aic_mte2_us: 808.0}
    scored: false
    note: The cut over cores and the L1 depths are those of the vendor's tiling search.
  mm_doc_tiling_mdl:
    like: mm_doc_tiling_base
    params: {template: mdl, unit_flag: false}
    measured: {aic_mte2_us: 591.0}
    scored: false
    note: The cut over cores and the L1 depths are those of the vendor's tiling search.
  mm_doc_mdl_off:
    like: mm_doc_tiling_mdl
    platform: Ascend910B1
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/Matmul高阶API使能MDL模板.md@82b89a15f263
    problem: Matmul object 128x30720x1024
    params: {mnk: [128, 30720, 1024], single_core: [128, 1280], step_k: [4, 4], template: norm,
             unit_flag: true, mix: false}
    measured: {aic_mte2_us: 75.64, aic_slowest_us: 83.68}
    scored: false
    note: The float C is that of the guide's sample.
  mm_doc_mdl_on:
    like: mm_doc_mdl_off
    params: {template: mdl, unit_flag: false}
    measured: {aic_mte2_us: 46.24, aic_slowest_us: 53.4}
    scored: false
    note: The float C is that of the guide's sample.
  mm_doc_kshuffle_off:
    like: mm_doc_mdl_on
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/Matmul高阶API使能多核K轴错峰访问内存.md@82b89a15f263
    problem: Matmul object 768x2048x6144
    params: {mnk: [768, 2048, 6144], single_core: [128, 512]}
    measured: {task_us: 98.72, aic_mte2_us: 90.0}
    scored: false
    note: The L1 depths are assumed.
  mm_doc_kshuffle_on:
    like: mm_doc_kshuffle_off
    params: {shuffle_k: true}
    measured: {task_us: 85.68, aic_mte2_us: 69.87}
    scored: false
    note: The L1 depths are assumed.
  mm_doc_unitflag_off:
    like: mm_doc_kshuffle_on
    platform: Ascend910B3
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/Matmul高阶API使能UnitFlag.md@82b89a15f263
    problem: Matmul object 128x30720x64
    params: {mnk: [128, 30720, 64], single_core: [128, 1536], shuffle_k: false, order: n}
    measured: {aic_slowest_us: 37.39}
    scored: false
    note: Two other guides give this shape 8 to 11 us.
  mm_doc_unitflag_on:
    like: mm_doc_unitflag_off
    params: {unit_flag: true}
    measured: {aic_slowest_us: 34.66}
    scored: false
    note: Two other guides give this shape 8 to 11 us.
  mm_doc_const_off:
    like: mm_doc_unitflag_on
    platform: Ascend910B1
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/Matmul高阶API使能Tiling全量常量化.md@82b89a15f263
    problem: Matmul object 128x30720x64, constant tiling
    params: {single_core: [128, 1280]}
    measured: {aic_scalar_us: 6.32, aic_slowest_us: 10.62}
    fitted: true
    scored: false
    note: The float C, MDL and the unit flag are those of the guide's sample.
  mm_doc_const_on:
    like: mm_doc_const_off
    params: {const_tiling: true}
    measured: {aic_scalar_us: 3.38, aic_slowest_us: 7.87}
    fitted: true
    scored: false
    note: The float C, MDL and the unit flag are those of the guide's sample.
  mm_doc_cubeonly_off:
    like: mm_doc_const_on
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/Matmul高阶API使能纯Cube模式.md@82b89a15f263
    problem: Matmul object 128x30720x64, mode
    params: {single_core: [128, 640], template: norm, const_tiling: false, mix: true}
    measured: {aic_scalar_us: 15.02, aic_slowest_us: 17.85}
    scored: false
    note: The float C is that of the guide's sample.
  mm_doc_cubeonly_on:
    like: mm_doc_cubeonly_off
    params: {single_core: [128, 1280], mix: false}
    measured: {aic_scalar_us: 5.17, aic_slowest_us: 11.21}
    scored: false
    note: The float C is that of the guide's sample.
  mm_doc_preload_off:
    like: mm_doc_cubeonly_on
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/Matmul高阶API使能MTE2-Preload.md@82b89a15f263
    problem: Matmul object 128x24576x512
    params: {mnk: [128, 24576, 512], single_core: [128, 1024], base: [128, 128, 64], step_k: [8, 8],
             l1_buffers: [1, 2], template: mdl, unit_flag: false}
    measured: {aic_time_us: 30.88}
    scored: false
    note: The float C is that of the guide's sample.
  mm_doc_preload_on:
    like: mm_doc_preload_off
    params: {preload: n}
    measured: {aic_time_us: 28.5}
    scored: false
    note: The float C is that of the guide's sample.
  mm_doc_pad_off:
    like: mm_doc_preload_on
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/AIV核上的ND2NZ格式转换.md@82b89a15f263
    problem: Matmul object 1024x4095x1024
    params: {mnk: [1024, 4095, 1024], single_core: [128, 1408], base: [128, 256, 64],
             step_k: [4, 4], l1_buffers: [2, 2], preload: none, order: m}
    measured: {aic_slowest_us: 149.04}
    scored: false
    note: A float C is assumed.
  mm_doc_splitk_off:
    like: mm_doc_pad_off
    source: mirror-cann/asc-devkit:docs/zh/guide/算子实践参考/优秀实践/Matmul性能调优案例/Matmul高阶API使能多核切K.md@82b89a15f263
    problem: Matmul object 16x16x1024
    params: {mnk: [16, 16, 1024], single_core: [16, 16], base: [16, 16, 1024], step_k: [1, 1],
             l1_buffers: [1, 1], template: norm, unit_flag: true}
    measured: {aic_mte2_us: 13.72, aic_time_us: 19.6}
    scored: false
    note: The float C, Norm and the tiling are those of the guide's sample.
  mm_doc_splitk_on:
    like: mm_doc_splitk_off
    params: {split_k: 2, base: [16, 16, 512]}
    measured: {aic_time_us: 13.7}
    scored: false
    note: The float C, Norm and the tiling are those of the guide's sample.
