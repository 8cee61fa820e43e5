# Atlas A2 with 20 cube cores. Its documented bandwidths are within 3% of those of Ascend910B1.
format: 2
name: Ascend910B3
extends: base/2201.yaml
cube_cores: [20, documented]
clock_mhz: [1800, documented]
