# Atlas A2 with 20 cube cores.
name: Ascend910B3
extends: base/2201.yaml
cube_cores: 20   # documented
clock_mhz: 1800  # documented

# The fitted rates of Ascend910B1, scaled by the documented peaks (7.78 / 8 and 1.75 / 1.8).
l2: {read_gb_per_s: 5835, write_gb_per_s: 3890}
hbm: {read_gb_per_s: 1449, write_gb_per_s: 924}
