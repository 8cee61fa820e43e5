# The defaults of architecture 3510 (Ascend 950). A key that is absent here keeps its value from
# 2201.yaml. If it was fitted there, it counts as guessed here.
format: 2
extends: 2201.yaml
architecture: [3510, documented]
cube_cores: [32, documented, as in Ascend950PR_9589]
clock_mhz: [1650, documented, as in Ascend950PR_9589]
system_counter_mhz: [1000, documented]

l0c.bytes: [262144, documented]
bt.bytes: [4096, documented]
fb.bytes: [4096, documented]

mte1.queue_depth: [42, fitted, how long Fixpipe waits on the unit flag]
mte2.queue_depth: [16, fitted, the same in single-buffered matmuls]

l2:
  write_blocking_share: [0, fitted, short matmuls]
  bytes: [134217728, documented]
  sector_bytes: [128, documented]
  dirty_share: [0.97, fitted, "add, GELU and ND2NZ"]
  fill_cycles: [130, fitted, single-core loads]
  allocate_cycles: [0, fitted, an add whose reads bypass L2]
  read_turn_ns: [0, fitted, all cores reading one matrix]
  read_gb_per_s: [5100, fitted, sliced four-pass copies]
  write_gb_per_s: [4500, fitted, matmul output]
  latency_cycles: [300, fitted, single-core stores]
  loaded_latency_cycles: [87, fitted, sliced four-pass copies]
  same_address_cycles: [0.02, fitted, large matmuls]

hbm:
  bytes: [137438953472, documented]
  read_gb_per_s: [1630, fitted, streaming copies]
  write_gb_per_s: [1160, fitted, write-backs among the reads of add and GELU]
  least_request_bytes: [134, fitted, copies with 128-byte rows]
  latency_cycles: [170, fitted, single-core add]
  loaded_latency_cycles: [540, fitted, copies with short rows]
  same_address_cycles: [0.2, fitted, all cores reading one matrix]

gm:
  alignment_bytes: [128, documented]
  plain:
    misaligned_request_bytes: [512, fitted, copies with an odd pitch]
  nd2nz:
    misaligned_request_bytes: [256, fitted, copies and matmuls with an odd pitch]
    requests_in_flight: [208, fitted, copies with short rows and single-buffered matmuls]
  nz2nd:
    misaligned_request_bytes: [64, fitted, matmuls with an odd output pitch]
    request_cycles: [2.2, fitted, matmuls with an odd output pitch]

gm_to_ub:
  bytes_per_cycle: [116, documented]
  least_cycles: [39.4, fitted, 128-byte copies]
  latency_cycles: [50, fitted, single-core add]
  requests_in_flight: [192, fitted, copies with short rows]
  same_address_weight: [0.02, fitted, all cores reading one matrix]
gm_to_l1:
  bytes_per_cycle: [123, fitted, sliced four-pass copies]
  least_cycles: [39.4, guessed, as to UB]
  latency_cycles: [50, fitted, single-buffered matmuls]
  requests_in_flight: [224, fitted, single-buffered matmuls]
ub_to_gm:
  bytes_per_cycle: [86, documented]
  bytes_in_flight: [65536, guessed, all of its requests]
  least_cycles: [39.4, guessed, as from GM]
  requests_in_flight: [128, guessed]
l0c_to_gm:
  bytes_per_cycle: [93, fitted, single-core stores]
  least_cycles: [39.4, guessed, as from GM]
  latency_cycles: [0, fitted, matmul output]
  bytes_in_flight: [98304, guessed, all of its requests]
  requests_in_flight: [192, guessed]

l1_to_l0a:
  instruction_cycles: [0.2, fitted, single-core loops]
  latency_cycles: [30, documented]
l1_to_l0b:
  bytes_per_cycle: [256, documented]
  instruction_cycles: [0.2, fitted, single-core loops]
  latency_cycles: [30, documented]
l1_to_fb.latency_cycles: [26, documented]
l0c_to_l1.latency_cycles: [26, documented]
load_data.img2col_latency_cycles: [20, documented, 50 in all]

launch:
  source: [fitted, "task time less core time, and short matmuls"]
  start_ns: 500
  core_ns: 2
  gap_ns: [3500, guessed, as fitted for 2201]

tlb:
  source: [fitted, short matmuls under the profiler]
  walk_ns: 250
  walker_ns: 5

sync:
  cross_core_cycles: [400, guessed]

scalar:
  cube_cache_bytes: [32768, documented]

cube:
  i4_depth: [0, documented]
  f32_depth: [1, documented]
  instruction_cycles: [0.26, fitted, back-to-back Mmads]
  wake_cycles: [71, fitted, single-buffered matmuls]

ub:
  bytes: [262144, documented]
  bank_groups: [8, documented]
  banks_per_group: [2, documented]
  bank_stride_bytes: [256, documented]
  parallel_banks: [true, documented]
  parallel_sources: [false, fitted, add takes two cycles per repeat]
  strided_cycles: [2, documented]
  partial_write_cycles: [1, documented]
  read_write_cycles: [0, guessed, registers decouple the write from the read]

simt:
  source: guessed
  schedulers: [4, documented]
  reserved_bytes: [8192, documented]
  least_cache_bytes: [32768, documented]
  most_cache_bytes: [131072, documented]
  start_cycles: 60
  warp_cycles: 2
  operation_cycles: 1
  divide_cycles: [20, fitted, integer division]
  function_cycles: 20
  access_cycles: 1
  bank_cycles: [1.7, fitted, transposes through UB]
  line_cycles: [0.5, fitted, a table look-up]
  fill_cycles: [2.1, fitted, a random gather]
  store_cycles: [2.6, fitted, a naive transpose]
  atomic_cycles: 2
  hit_latency_cycles: 40
  miss_latency_cycles: 400
  store_latency_cycles: 300
  barrier_cycles: 30
  dependent_factor: 4
  exposed_share: 0.3

# An operation on UB is a loop over registers. Two ports share its repeats, which halves the manual's
# time for one instruction; reductions, gathers and scatters have one port. A latency is that of
# vadd, plus what the register instruction takes longer in the vendor's cost model.
vector:
  source: documented
  vadd: {latency: [31, fitted, add]}
  vsub: {latency: 31}
  vmul: {latency: 32}
  vdiv: {b16: 4, b32: 2, latency: 41}
  vmax: {latency: 30}
  vmin: {latency: 30}
  vand: {latency: 30}
  vor: {latency: 31}
  vaddrelu: {latency: [36, guessed]}
  vsubrelu: {latency: [36, guessed]}
  vmla: {b16: 1, b32: 1, latency: [32, guessed]}
  vmadd: {b16: 1, b32: 1, latency: [32, guessed]}
  vmaddrelu: {b16: [1, guessed], b32: [1, guessed], latency: [37, guessed]}
  vaxpy: {latency: [32, guessed]}
  vadds: {latency: 31}
  vmuls: {latency: 32}
  vmaxs: {latency: 30}
  vmins: {latency: 30}
  vlrelu: {latency: [32, guessed]}
  vshl: {latency: 30}
  vshr: {latency: 30}
  vabs: {latency: 29}
  vrelu: {latency: 29}
  vnot: {latency: 29}
  vexp: {b16: 4, b32: 2, latency: 40}
  vln: {b16: 4, b32: 2, latency: 42}
  vsqrt: {b16: 4, b32: 2, latency: 41}
  vrsqrt: {b16: [8, guessed], b32: [4, guessed, vsqrt and vdiv], latency: [58, guessed]}
  vrec: {b16: [4, guessed], b32: [2, guessed, as vdiv], latency: [41, guessed]}
  vconv: {latency: 31}
  vconv_f322f16: {b16: 1, b32: 1, latency: 31}
  vconv_vdeq: {b16: [2, guessed], b32: [2, guessed], latency: [39, guessed]}
  vcmp: {latency: 30}
  vcmpvs: {latency: 30}
  vsel: {latency: 30}
  vcadd: {b16: 1, b32: 1, latency: 46}
  vcmax: {b16: 1, b32: 1, latency: 40}
  vcmin: {b16: 1, b32: 1, latency: 40}
  vcadd_all: {b16: 1, b32: 1, latency: 46}
  vcmax_all: {b16: 7, b32: 7, latency: 40}  # The least gap of a loop that feeds itself.
  vcgadd: {b16: 1, b32: 1, latency: 43}
  vcgmax: {b16: 1, b32: 1, latency: 37}
  vcgmin: {b16: 1, b32: 1, latency: [37, guessed]}
  vcpadd: {latency: [31, guessed]}
  vdup: {latency: 30}
  vbrcb: {latency: [31, guessed]}
  vcopy: {latency: [24, guessed]}
  vgather: {b16: 2, b32: 2, latency: [31, guessed]}
  vgatherb: {b16: 2, b32: 2, latency: [31, guessed]}
  vreduce: {b16: 5, b32: 5, latency: [31, guessed]}
  vmrgsort: {b16: 16, b32: 16}
  vscatter: {b16: 2, b32: 2, latency: [31, guessed]}
