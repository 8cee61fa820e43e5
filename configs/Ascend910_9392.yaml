# One die of Atlas A3. No source gives its bandwidths, so they are those of Ascend910B1.
format: 2
name: Ascend910_9392
extends: base/2201.yaml
cube_cores: [24, documented]
clock_mhz: [1850, documented]
