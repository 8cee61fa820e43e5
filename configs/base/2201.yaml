# The defaults of architecture 2201 (Atlas A2 and A3). docs/platforms.md explains every key, and
# how a value states its source. docs/accuracy.md names the measurements behind the fitted ones.
format: 2
architecture: [2201, documented]
cube_cores: [24, documented, as in Ascend910B1]
clock_mhz: [1850, documented, as in Ascend910B1]
system_counter_mhz: [50, documented]

l1.bytes: [524288, documented]
l1.bank_groups: [8, documented]
l1.banks_per_group: [2, documented]
l0a.bytes: [65536, documented]
l0b.bytes: [65536, documented]
l0a_mx.bytes: [4096, documented, only 3510 has it]
l0b_mx.bytes: [4096, documented, only 3510 has it]
l0c.bytes: [131072, documented]
bt.bytes: [1024, documented]
fb.bytes: [2048, documented]

mte1.queue_depth: [32, documented]
mte2.queue_depth: [32, guessed]
mte3.queue_depth: [32, guessed]

l2:
  bytes: [201326592, documented]
  line_bytes: [512, documented]
  sector_bytes: [512, fitted, copies with short rows]
  warm_start: [false, guessed, "a choice, so that inputs start in HBM"]
  atomic_factor: [1.2, fitted, single-core split-K]
  write_blocking_share: [1, fitted, attention on 16 cores; repeated adds agree]
  dirty_share: [0.8, fitted, "add, GELU and ND2NZ"]
  fill_cycles: [146, fitted, single-core loads]
  allocate_cycles: [55, fitted, single-core add]
  read_turn_ns: [36, fitted, 2-byte loads of many cores; loops over one address agree]
  write_turn_ns: [48, fitted, 2-byte stores of many cores; loops over one address agree]
  read_gb_per_s: [5900, fitted, sliced four-pass copies]
  write_gb_per_s: [5000, fitted, matmul output]
  least_request_bytes: [128, documented, the smallest request]
  latency_cycles: [160, fitted, single-core stores]
  loaded_latency_cycles: [220, fitted, sliced four-pass copies]
  same_address_cycles: [0.11, fitted, large matmuls]

hbm:
  bytes: [68719476736, documented]
  read_gb_per_s: [1460, fitted, streaming copies; the quoted peak is 1800]
  write_gb_per_s: [1150, fitted, write-backs among the reads of add and GELU]
  least_request_bytes: [204, fitted, 128-byte reads that bypass L2]
  latency_cycles: [257, fitted, single-core add]
  loaded_latency_cycles: [200, fitted, streaming copies]
  same_address_cycles: [0.163, fitted, all cores reading one matrix]

gm:
  alignment_bytes: [512, documented]
  plain:
    misaligned_request_bytes: [128, fitted, copies with an odd pitch]
    request_cycles: [1, guessed]
  nd2nz:
    misaligned_request_bytes: [64, fitted, copies and matmuls with an odd pitch]
    request_cycles: [1, guessed]
    least_rows: [8, guessed, CATLASS avoids ND2NZ below 8 rows]
    requests_in_flight: [64, fitted, copies with short rows]
  nz2nd:
    misaligned_request_bytes: [64, guessed, as fitted for 3510]
    request_cycles: [2.2, guessed, as fitted for 3510]

gm_to_ub:
  bytes_per_cycle: [128, documented]
  least_cycles: [20.6, fitted, 128-byte copies]
  latency_cycles: [20, fitted, one-tile kernels]
  requests_in_flight: [64, fitted, copies with short rows]
  same_address_weight: [1, fitted, 1 by definition as the reference for the other paths]
gm_to_l1:
  bytes_per_cycle: [165, fitted, single-core loads]
  least_cycles: [20.6, guessed, as to UB]
  latency_cycles: [40, fitted, single-core loads]
  requests_in_flight: [104, fitted, matmuls whose B is already zN]
gm_to_l0:
  bytes_per_cycle: [130, fitted, single-core loads]
  least_cycles: [20.6, guessed, as to UB]
  latency_cycles: [40, fitted, single-core loads]
  requests_in_flight: [64, guessed]
ub_to_gm:
  bytes_per_cycle: [93, fitted, single-core stores]
  bytes_in_flight: [8704, fitted, the pace of 16 KiB stores]
  least_cycles: [20.6, guessed, as from GM]
  latency_cycles: [0, fitted, single-core add]
  requests_in_flight: [64, guessed]
l1_to_gm:
  bytes_per_cycle: [116, documented]
  least_cycles: [20.6, guessed]
  latency_cycles: [0, guessed]
  requests_in_flight: [64, guessed]
l0c_to_gm:
  bytes_per_cycle: [115, fitted, single-core stores]
  least_cycles: [20.6, guessed, as from GM]
  latency_cycles: [0, fitted, single-core stores]
  bytes_in_flight: [14336, fitted, matmul output]
  requests_in_flight: [64, guessed]

l1_to_l0a:
  bytes_per_cycle: [256, documented]
  instruction_cycles: [2, fitted, single-core loops]
  latency_cycles: [28, documented]
l1_to_l0b:
  bytes_per_cycle: [128, documented]
  instruction_cycles: [2, fitted, single-core loops]
  latency_cycles: [28, documented]
l1_to_bt:
  bytes_per_cycle: [32, fitted, single-core loops]
  instruction_cycles: [0, fitted, single-core loops]
  latency_cycles: [20, documented]
l1_to_fb:
  bytes_per_cycle: [32, fitted, single-core loops]
  instruction_cycles: [15, fitted, single-core loops]
  latency_cycles: [20, documented]
ub_to_ub:
  bytes_per_cycle: [256, fitted, single-core loops]
  instruction_cycles: [0, fitted, single-core loops]
  latency_cycles: [22, guessed]
l0c_to_l1:
  bytes_per_cycle: [128, documented]
  instruction_cycles: [2, guessed]
  latency_cycles: [20, documented]
fill:
  bytes_per_cycle: [256, guessed]
  instruction_cycles: [2, guessed]
  latency_cycles: [40, guessed]
# Only 3510 has these four paths.
l1_to_mx:
  bytes_per_cycle: [32, documented]
  instruction_cycles: [0, guessed]
  latency_cycles: [30, guessed, as for the matrix]
l0c_to_ub:
  bytes_per_cycle: [128, documented]
  instruction_cycles: [0, guessed]
  latency_cycles: [26, documented]
l1_to_ub:
  bytes_per_cycle: [128, documented]
  instruction_cycles: [0, guessed]
  latency_cycles: [40, guessed]
ub_to_l1:
  bytes_per_cycle: [128, documented]
  instruction_cycles: [0, guessed]
  latency_cycles: [40, guessed]

fixpipe:
  queue_depth: [32, guessed]
  read_bytes_per_cycle: [256, documented, 64 elements]
load_data:
  img2col_latency_cycles: [22, documented, 50 in all]

launch:
  start_ns: [310, fitted, "task time less core time of repeated launches, with tail_ns"]
  core_ns: [26, fitted, task time less core time of repeated launches]
  turnaround_ns: [500, fitted, an empty kernel of 2048 blocks]
  tail_ns: [210, guessed, its share of an empty kernel's time]
  gap_ns: [3500, fitted, "attention timed by events, so with a share of the host's own delay"]

icache:
  cube_bytes: [32768, documented]
  vector_bytes: [16384, documented]
  fetch_bytes: [2048, documented]
  bytes_per_cycle: [16, guessed]

tlb:
  entries: [64, guessed]
  walk_ns: [1120, fitted, short kernels under the profiler and first launches]
  walker_ns: [55, fitted, the same on many cores]

scalar:
  operation_cycles: [0.5, documented, two operations of one cycle issue together]
  multiply_cycles: [2, fitted, "the vendor's simulator"]
  divide_cycles: [20, fitted, "the vendor's simulator"]
  float_cycles: [1, fitted, element-by-element add]
  branch_cycles: [2, fitted, Dhrystone]
  issue_cycles: [1, fitted, scalar time of add and matmul]
  sync_cycles: [1, fitted, scalar time of add and matmul]
  register_cycles: [0.5, fitted, scalar time of add]
  counter_cycles: [270, fitted, "a report of 0.1 to 0.2 us"]
  ub_load_cycles: [19.5, fitted, element-by-element transpose]
  ub_access_cycles: [5, fitted, unpacking a mask element by element]
  cache_hit_cycles: [5, fitted, "the vendor's simulator"]
  cache_access_cycles: [1, guessed]
  argument_cycles: [362, fitted, "the vendor's simulator"]
  cache_line_bytes: [64, documented]
  cube_cache_bytes: [16384, documented]
  vector_cache_bytes: [32768, documented]

sync:
  flag_ids: [8, documented]
  flag_cycles: [2, fitted, single-core add]
  barrier_cycles: [0, fitted, a chain of dependent adds]
  cross_core_cycles: [590, fitted, short split-K matmuls]
  unit_flag_cycles: [40, guessed]

cube:
  queue_depth: [32, documented]
  f16_depth: [16, documented]
  i8_depth: [32, documented]
  i4_depth: [64, documented]
  f8_depth: [32, documented, only 3510 has it]
  f4_depth: [64, documented, only 3510 has it]
  f32_depth: [4, documented]
  hf32_depth: [8, documented]
  instruction_cycles: [2, fitted, back-to-back Mmads]
  latency_cycles: [21, fitted, isolated Mmads]
  wake_cycles: [39, fitted, single-buffered matmuls]
  sleep_after_cycles: [200, guessed]

ub:
  bytes: [196608, documented]
  bank_groups: [16, documented]
  banks_per_group: [3, documented]
  bank_stride_bytes: [65536, documented]
  parallel_sources: [true, documented]
  parallel_banks: [false, documented]
  strided_cycles: [1, documented]
  partial_write_cycles: [7, fitted, reductions and comparisons]
  read_write_cycles: [0.77, fitted, adds at chosen addresses; loads beside adds agree]

# Cycles per repeat with no bank conflict.
vector:
  source: [fitted, single-core loops and isolated operations]
  queue_depth: [32, guessed]
  least_cycles: [3, fitted]
  mask_cycles: [1, fitted, a chain of one-repeat Adds]
  vadd: {b16: 1, b32: 1, latency: 22}
  vsub: {b16: 1, b32: 1, latency: 24}
  vmul: {b16: 1, b32: 1, latency: 25}
  vdiv: {b16: 4, b32: 4, latency: 31}
  vmax: {b16: 1, b32: 1, latency: 23}
  vmin: {b16: 1, b32: 1, latency: [22, guessed]}
  vand: {b16: 1, b32: 1, latency: 20}
  vor: {b16: 1, b32: 1, latency: 20}
  vaddrelu: {b16: 1, b32: 1, latency: [22, guessed]}
  vsubrelu: {b16: 1, b32: 1, latency: [22, guessed]}
  vmla: {b16: 6, b32: 6, latency: [22, guessed]}
  vmadd: {b16: 6, b32: 6, latency: [22, guessed]}
  vmaddrelu: {b16: 6, b32: 6, latency: [22, guessed]}
  vaxpy: {b16: 1, b32: 1, latency: [22, guessed]}
  vadds: {b16: 1, b32: 1, latency: 22}
  vmuls: {b16: 1, b32: 1, latency: 26}
  vmaxs: {b16: 1, b32: 1, latency: 23}
  vmins: {b16: 1, b32: 1, latency: [22, guessed]}
  vlrelu: {b16: 1, b32: 1, latency: 26}
  vshl: {b16: 1, b32: 1, latency: [22, guessed]}
  vshr: {b16: 1, b32: 1, latency: [22, guessed]}
  vabs: {b16: 1, b32: 1, latency: [22, guessed]}
  vrelu: {b16: 1, b32: 1, latency: 23}
  vnot: {b16: 1, b32: 1, latency: [22, guessed]}
  vexp: {b16: [4, documented], b32: 2, latency: 31}
  vln: {b16: [4, documented], b32: 2, latency: 33}
  vsqrt: {b16: 4, b32: 2, latency: [32, guessed, between vexp and vln]}
  vrsqrt: {b16: 1, b32: 1, latency: 24}
  vrec: {b16: 1, b32: 1, latency: [22, guessed]}
  vconv: {b16: 1, b32: 1, latency: [22, guessed]}
  vconv_f322f16: {b16: [0.5, guessed, unused], b32: 0.5, latency: 19}
  vconv_vdeq: {b16: 7, b32: [7, guessed, unused], latency: [22, guessed]}
  vcmp: {b16: 1, b32: 1, latency: [22, guessed]}
  vcmpvs: {b16: 1, b32: 1, latency: [22, guessed]}
  vsel: {b16: 1, b32: 1, latency: [22, guessed]}
  # A reduction is as much later than vadd as on 3510, which holds for vexp, vln and vdiv.
  # ub.partial_write_cycles hides the rates that are guessed.
  vcadd: {b16: 3, b32: 3, latency: 37, source: guessed}
  vcmax: {b16: 1, b32: 1, latency: 31, source: guessed}
  vcmin: {b16: 1, b32: 1, latency: 31, source: guessed}
  vcadd_all: {b16: [7, guessed, as into UB], b32: 3, latency: [37, guessed]}
  vcmax_all: {b16: 7, b32: 7, latency: 31, source: [guessed, unused]}
  vcgadd: {b16: [1, guessed], b32: 1, latency: [34, guessed]}
  vcgmax: {b16: [1, guessed], b32: 1, latency: [28, guessed]}
  vcgmin: {b16: 1, b32: 1, latency: 28, source: guessed}
  vcpadd: {b16: 1, b32: 1, latency: [22, guessed]}
  vdup: {b16: 1, b32: 1, latency: [22, guessed]}
  vbrcb: {b16: 1, b32: 1, latency: [22, guessed]}
  vcopy: {b16: 1, b32: 1, latency: [22, guessed]}
  vgather: {b16: 24, b32: 12, latency: [22, guessed]}
  vgatherb: {b16: 2, b32: 2, latency: [22, guessed]}
  vreduce: {b16: 2, b32: 2, latency: [22, guessed]}
  vscatter: {b16: 24, b32: 12, latency: 22, source: [guessed, as vgather]}
  vtranspose: {b16: 2, b32: 2, latency: 22, source: guessed}
  vnchwconv: {b16: 2, b32: 2, latency: 22, source: guessed}
  vbitsort: {b16: [16, documented], b32: [16, documented], latency: [22, guessed]}
  # Loops over lists of unknown content reach the documented peak of 16.
  vmrgsort: {b16: 48, b32: 48, latency: [22, guessed], source: [fitted, top-k of random rows]}

# Vector functions, which only 3510 has. Intervals are the manual's. Latencies, queues and
# forwarding are those that VfSimulator and PTO's documents read from the vendor's simulator.
vf:
  source: documented
  start_cycles: [21, documented, 23 to the first load]
  drain_cycles: 12
  loop_start_cycles: 2
  loop_gap_cycles: 7
  barrier_cycles: [4, guessed]
  dispatch_width: 5
  dispatch_cycles: 2
  queue_entries: 58
  physical_registers: 68
  release_cycles: 4
  ports: 2
  port_queue_entries: 26
  port_in_flight: 7
  ub_ports: 2
  forward_cycles: 3
  alu_forward_cycles: 4
  store_forward_cycles: 2
  unary: {interval: 1, latency: 5}
  logic: {interval: 1, latency: 6}
  mask: {interval: 1, latency: [6, guessed, as logic]}
  add: {interval: 1, latency: 7}
  mul: {interval: 1, latency: 8}
  integer_add: {interval: 2, latency: [8, guessed]}
  integer_mul: {interval: 2, latency: [9, guessed]}
  float_cast: {interval: 1, latency: 7}
  cast: {interval: 2, latency: 8}
  exp_b32: {interval: 4, latency: 16}
  exp_b16: {interval: 8, latency: 21}
  div_b32: {interval: 4, latency: 17}
  div_b16: {interval: 8, latency: 22}
  ln_b32: {interval: 4, latency: 18}
  ln_b16: {interval: 8, latency: 23}
  sum: {interval: 1, latency: 22}
  extreme: {interval: 1, latency: 16}
  block_sum: {interval: 1, latency: 19}
  block_extreme: {interval: 1, latency: 13}
  shuffle: {interval: 1, latency: [11, guessed, vdup forwards after 8]}
  squeeze: {interval: 5, latency: [16, guessed]}
  unsqueeze: {interval: 4, latency: [16, guessed]}
  histogram: {interval: 8, latency: [22, guessed]}
  load: {interval: 1, latency: 9}
  gather: {interval: 2, latency: [16, guessed]}
  store: {interval: 1, latency: 9}
  scatter: {interval: 2, latency: [16, guessed]}

# 2201 has no threads. 3510.yaml has the values that count.
simt:
  source: [guessed, unused]
  schedulers: 1
  reserved_bytes: 0
  least_cache_bytes: 1024
  most_cache_bytes: 1024
  start_cycles: 0
  warp_cycles: 0
  operation_cycles: 0
  divide_cycles: 0
  function_cycles: 0
  access_cycles: 0
  bank_cycles: 0
  line_cycles: 0
  fill_cycles: 0
  store_cycles: 0
  atomic_cycles: 0
  hit_latency_cycles: 0
  miss_latency_cycles: 0
  store_latency_cycles: 0
  barrier_cycles: 0
  dependent_factor: 0
  exposed_share: 0
