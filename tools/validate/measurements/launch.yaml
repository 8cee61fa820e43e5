# Near-empty vector kernels. Most times were read off the chart in the source.
format: 1
cases:
  empty_b4_1:
    family: launch
    platform: Ascend910B4
    condition: profiled  # Assumed.
    source: ZJUSCT/HPC101:docs/lab/Lab3.5-AscendC-Op/image/empty_kernel_overhead_vs_aiv_cores.svg@9a0b4d809127
    problem: empty kernel
    params: {blocks: 1}
    measured: {task_us: 0.73}
    fitted: true
  empty_b4_2:
    like: empty_b4_1
    params: {blocks: 2}
    measured: {task_us: 0.67}
    fitted: true
  empty_b4_3:
    like: empty_b4_2
    params: {blocks: 3}
    measured: {task_us: 0.66}
    fitted: true
  empty_b4_4:
    like: empty_b4_3
    params: {blocks: 4}
    measured: {task_us: 0.68}
    fitted: true
  empty_b4_5:
    like: empty_b4_4
    params: {blocks: 5}
    measured: {task_us: 0.78}
    fitted: true
  empty_b4_6:
    like: empty_b4_5
    params: {blocks: 6}
    measured: {task_us: 0.82}
    fitted: true
  empty_b4_7:
    like: empty_b4_6
    params: {blocks: 7}
    measured: {task_us: 0.83}
    fitted: true
  empty_b4_8:
    like: empty_b4_7
    params: {blocks: 8}
    measured: {task_us: 0.85}
    fitted: true
  empty_b4_9:
    like: empty_b4_8
    params: {blocks: 9}
    measured: {task_us: 0.96}
    fitted: true
  empty_b4_10:
    like: empty_b4_9
    params: {blocks: 10}
    measured: {task_us: 0.98}
    fitted: true
  empty_b4_12:
    like: empty_b4_10
    params: {blocks: 12}
    measured: {task_us: 1.02}
    fitted: true
  empty_b4_14:
    like: empty_b4_12
    params: {blocks: 14}
    measured: {task_us: 1.16}
    fitted: true
  empty_b4_16:
    like: empty_b4_14
    params: {blocks: 16}
    measured: {task_us: 1.2}
    fitted: true
  empty_b4_20:
    like: empty_b4_16
    params: {blocks: 20}
    measured: {task_us: 1.39}
    fitted: true
  empty_b4_24:
    like: empty_b4_20
    params: {blocks: 24}
    measured: {task_us: 1.57}
    fitted: true
  empty_b4_28:
    like: empty_b4_24
    params: {blocks: 28}
    measured: {task_us: 1.69}
    fitted: true
  empty_b4_32:
    like: empty_b4_28
    params: {blocks: 32}
    measured: {task_us: 1.9}
    fitted: true
  empty_b4_36:
    like: empty_b4_32
    params: {blocks: 36}
    measured: {task_us: 2.05}
    fitted: true
  empty_b4_40:
    like: empty_b4_36
    params: {blocks: 40}
    measured: {task_us: 2.25}
    fitted: true
