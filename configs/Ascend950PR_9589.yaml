# Ascend 950PR with 32 cube cores.
format: 2
name: Ascend950PR_9589
extends: base/3510.yaml
cube_cores: [32, documented]
clock_mhz: [1650, documented]
