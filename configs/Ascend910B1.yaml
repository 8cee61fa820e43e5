# Atlas A2 with 24 cube cores.
format: 2
name: Ascend910B1
extends: base/2201.yaml
cube_cores: [24, documented]
clock_mhz: [1850, documented]
