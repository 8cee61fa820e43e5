# Atlas A2 with 20 cube cores and slower memory.
format: 2
name: Ascend910B4
extends: base/2201.yaml
cube_cores: [20, documented]
clock_mhz: [1650, documented, by the profiler; the vendor's platform file says 1500]

launch:
  source: [fitted, empty kernels]
  start_ns: 400
  core_ns: 41

l2:
  source: [guessed, those of Ascend910B1 scaled by the documented peaks (4 / 8)]
  bytes: [100663296, documented]
  read_gb_per_s: 2950
  write_gb_per_s: 2500
hbm:
  source: [guessed, those of Ascend910B1 scaled by the documented peaks (0.8 / 1.8)]
  bytes: [34359738368, documented]
  read_gb_per_s: 649
  write_gb_per_s: 511
