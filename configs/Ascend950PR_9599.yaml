# Ascend 950PR with 36 cube cores. Its memory system is taken to be that of Ascend950PR_9589.
format: 2
name: Ascend950PR_9599
extends: base/3510.yaml
cube_cores: [36, documented]
clock_mhz: [1800, documented]
