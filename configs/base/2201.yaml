# Architecture 2201 (Atlas A2 and A3). docs/platforms.md explains every key.
#
# documented: from the vendor's manual, platform files or profiler.
# fitted: from published measurements; docs/accuracy.md names them.
# guessed: no source gives it.
architecture: 2201
system_counter_mhz: 50                # documented

memory:                               # documented
  gm_bytes: 68719476736
  l1_bytes: 524288
  l0a_bytes: 65536
  l0b_bytes: 65536
  l0c_bytes: 131072
  ub_bytes: 196608
  bt_bytes: 1024
  fb_bytes: 2048

queue_depth:
  mte1: 32                            # documented
  cube: 32                            # documented
  mte2: 32                            # guessed, as are the next three
  mte3: 32
  fixpipe: 32
  vector: 32

l2:
  bytes: 201326592                    # documented
  line_bytes: 512                     # documented
  sector_bytes: 512                   # fitted: copies with short rows
  warm_start: false                   # a choice: inputs start in HBM
  atomic_factor: 1.2                  # fitted: single-core split-K
  miss_blocking: 1                    # fitted: sliced four-pass copies
  write_blocking: 1                   # fitted: MTE3 times of add
  dirty_share: 0.8                    # fitted: add, GELU and ND2NZ
  fill_cycles: 146                    # fitted: single-core loads
  read_gb_per_s: 5900                 # fitted: sliced four-pass copies
  write_gb_per_s: 5000                # fitted: matmul output
  least_request_bytes: 128            # documented: the smallest request
  latency_cycles: 160                 # fitted: single-core stores
  loaded_latency_cycles: 220          # fitted: sliced four-pass copies
  same_address_cycles: 0.11           # fitted: large matmuls

hbm:
  read_gb_per_s: 1460                 # fitted: streaming copies; the quoted peak is 1800
  write_gb_per_s: 1150                # fitted: write-backs among the reads of add and GELU
  least_request_bytes: 204            # fitted: 128-byte reads that bypass L2
  latency_cycles: 232                 # fitted: single-core add
  loaded_latency_cycles: 200          # fitted: streaming copies
  same_address_cycles: 0.163          # fitted: all cores reading one matrix

gm:
  alignment_bytes: 512                # documented
  first_access_ns: 3100               # fitted: short kernels
  first_access_core_ns: 130           # fitted: short kernels on many cores
  plain:
    misaligned_request_bytes: 128     # fitted: copies with an odd pitch
    request_cycles: 1                 # guessed
    least_rows: 1                     # guessed
    request_slots: 1                  # by definition: the reference for the other forms
  nd2nz:
    misaligned_request_bytes: 64      # fitted: copies and matmuls with an odd pitch
    request_cycles: 1                 # guessed
    least_rows: 8                     # guessed from CATLASS: it avoids ND2NZ below 8 rows
    request_slots: 1.62               # fitted: matmuls whose B is already zN
  nz2nd:
    misaligned_request_bytes: 64      # guessed: as fitted for 3510, as is the next
    request_cycles: 2.4
    least_rows: 1                     # guessed
    request_slots: 1                  # guessed

gm_to_ub:
  bytes_per_cycle: 128                # documented
  least_cycles: 20.6                  # fitted: 128-byte copies
  latency_cycles: 45                  # fitted: single-core loads
  requests_in_flight: 64              # fitted: copies with short rows
  same_address_weight: 1              # by definition: the reference for the other paths
gm_to_l1:
  bytes_per_cycle: 165                # fitted: single-core loads
  least_cycles: 20.6                  # guessed: as to UB
  latency_cycles: 40                  # fitted: single-core loads
  requests_in_flight: 104             # fitted: copies with short rows
  same_address_weight: 1              # fitted: all cores reading one matrix
gm_to_l0:
  bytes_per_cycle: 130                # fitted: single-core loads
  least_cycles: 72                    # fitted: single-core loads
  latency_cycles: 40                  # fitted: single-core loads
  requests_in_flight: 64              # guessed
  same_address_weight: 1              # guessed
ub_to_gm:
  bytes_per_cycle: 64                 # fitted: single-core stores
  least_cycles: 20.6                  # guessed: as from GM
  latency_cycles: 0                   # fitted: single-core add
  requests_in_flight: 64              # guessed
  same_address_weight: 1              # guessed
l1_to_gm:
  bytes_per_cycle: 116                # documented
  least_cycles: 20.6                  # guessed, as are the next three
  latency_cycles: 0
  requests_in_flight: 64
  same_address_weight: 1
l0c_to_gm:
  bytes_per_cycle: 115                # fitted: single-core stores
  least_cycles: 85                    # fitted: single-core stores
  latency_cycles: 60                  # fitted: matmul output
  requests_in_flight: 64              # guessed
  same_address_weight: 1              # guessed

# Rates are documented. Instruction times are fitted to single-core loops, latencies to matmuls.
l1_to_l0a: {bytes_per_cycle: 256, instruction_cycles: 2, latency_cycles: 72}
l1_to_l0b: {bytes_per_cycle: 128, instruction_cycles: 2, latency_cycles: 72}
# Rates and instruction times are fitted to single-core loops. Latencies are guessed.
l1_to_bt: {bytes_per_cycle: 32, instruction_cycles: 0, latency_cycles: 40}
l1_to_fb: {bytes_per_cycle: 32, instruction_cycles: 15, latency_cycles: 40}
ub_to_ub: {bytes_per_cycle: 256, instruction_cycles: 0, latency_cycles: 22}
# Rates are documented and the rest is guessed. Only 3510 has the last three paths.
l0c_to_l1: {bytes_per_cycle: 128, instruction_cycles: 2, latency_cycles: 40}
l0c_to_ub: {bytes_per_cycle: 128, instruction_cycles: 0, latency_cycles: 40}
l1_to_ub: {bytes_per_cycle: 128, instruction_cycles: 0, latency_cycles: 40}
ub_to_l1: {bytes_per_cycle: 128, instruction_cycles: 0, latency_cycles: 40}
fill: {bytes_per_cycle: 256, instruction_cycles: 2, latency_cycles: 40}  # guessed

fixpipe:
  read_bytes_per_cycle: 256           # documented: 64 elements
load_data:
  transposed_factor: 1                # documented
  img2col_factor: 1                   # guessed

launch:
  vector_ns: 400                      # fitted: empty kernels, with tail_ns
  cube_ns: 6100                       # fitted: short matmuls
  mix_ns: 7900                        # fitted: short quantised matmuls
  core_ns: 41                         # fitted: empty kernels
  turnaround_ns: 400                  # guessed
  tail_ns: 210                        # guessed share of an empty kernel's time

scalar:
  operation_cycles: 0.36              # fitted: scalar time of add and matmul
  issue_cycles: 2                     # fitted: scalar time of add and matmul
  sync_cycles: 1                      # fitted: scalar time of add and matmul
  queue_call_cycles: 10               # guessed
  register_cycles: 2                  # guessed
  ub_access_cycles: 11                 # fitted: element-by-element add
  cache_hit_cycles: 4                 # guessed
  cache_line_bytes: 64                # documented
  cube_cache_bytes: 16384             # documented
  vector_cache_bytes: 32768           # documented

sync:
  flag_ids: 8                         # documented
  flag_cycles: 2                      # fitted: single-core add
  barrier_cycles: 0                   # fitted: a chain of dependent adds
  cross_core_cycles: 590              # fitted: short split-K matmuls
  unit_flag_cycles: 40                # guessed

matmul_object:
  setup_cycles: 5000                  # fitted: scalar time of a five-tile product
  tile_cycles: 700                    # fitted: scalar time of products with a short K
  norm_step_cycles: 420               # fitted: scalar time of 8192-cubed products, as are the next two
  mdl_step_cycles: 270
  constant_share: 0.52
  message_cycles: 400                 # guessed

cube:
  f16_depth: 16                       # documented, as are the next four
  i8_depth: 32
  i4_depth: 64
  f32_depth: 4
  hf32_depth: 8
  instruction_cycles: 2               # fitted: back-to-back Mmads
  latency_cycles: 21                  # fitted: isolated Mmads
  wake_cycles: 39                     # fitted: single-buffered matmuls
  sleep_after_cycles: 200             # guessed

ub:
  bank_groups: 16                     # documented, as are the next four
  banks_per_group: 3
  bank_stride_bytes: 65536
  parallel_sources: true
  parallel_banks: false
  strided_cycles: 1                   # documented
  read_write_cycles: 0.77             # fitted: adds at chosen addresses

# Cycles per repeat with no bank conflict, fitted to single-core loops unless marked. A latency of
# 22 is fitted for vadd and guessed for the rest; other latencies are fitted to isolated operations.
vector:
  least_cycles: 3                     # fitted
  vadd: {b16: 1, b32: 1, latency: 22}
  vsub: {b16: 1, b32: 1, latency: 24}
  vmul: {b16: 1, b32: 1, latency: 25}
  vdiv: {b16: 4, b32: 4, latency: 31}
  vmax: {b16: 1, b32: 1, latency: 23}
  vmin: {b16: 1, b32: 1, latency: 22}
  vand: {b16: 1, b32: 1, latency: 20}
  vor: {b16: 1, b32: 1, latency: 20}
  vaddrelu: {b16: 1, b32: 1, latency: 22}
  vsubrelu: {b16: 1, b32: 1, latency: 22}
  vmla: {b16: 6, b32: 6, latency: 22}
  vmadd: {b16: 6, b32: 6, latency: 22}
  vmaddrelu: {b16: 6, b32: 6, latency: 22}
  vaxpy: {b16: 1, b32: 1, latency: 22}
  vadds: {b16: 1, b32: 1, latency: 22}
  vmuls: {b16: 1, b32: 1, latency: 26}
  vmaxs: {b16: 1, b32: 1, latency: 23}
  vmins: {b16: 1, b32: 1, latency: 22}
  vlrelu: {b16: 1, b32: 1, latency: 26}
  vshl: {b16: 1, b32: 1, latency: 22}
  vshr: {b16: 1, b32: 1, latency: 22}
  vabs: {b16: 1, b32: 1, latency: 22}
  vrelu: {b16: 1, b32: 1, latency: 23}
  vnot: {b16: 1, b32: 1, latency: 22}
  vexp: {b16: 4, b32: 2, latency: 31}  # b16 documented
  vln: {b16: 4, b32: 2, latency: 33}  # b16 documented
  vsqrt: {b16: 4, b32: 2, latency: 22}
  vrsqrt: {b16: 1, b32: 1, latency: 24}
  vrec: {b16: 1, b32: 1, latency: 22}
  vconv: {b16: 1, b32: 1, latency: 22}
  vcmp: {b16: 1, b32: 1, latency: 22}
  vcmpvs: {b16: 1, b32: 1, latency: 22}
  vsel: {b16: 1, b32: 1, latency: 22}
  vcadd: {b16: 7, b32: 3, latency: 22}
  vcmax: {b16: 7, b32: 7, latency: 22}
  vcmin: {b16: 7, b32: 7, latency: 22}
  vcgadd: {b16: 7, b32: 1, latency: 22}
  vcgmax: {b16: 7, b32: 1, latency: 22}
  vcgmin: {b16: 7, b32: 1, latency: 22}
  vcpadd: {b16: 1, b32: 1, latency: 22}
  vdup: {b16: 1, b32: 1, latency: 22}
  vbrcb: {b16: 1, b32: 1, latency: 22}
  vcopy: {b16: 1, b32: 1, latency: 22}
  vgather: {b16: 24, b32: 12, latency: 22}
  vgatherb: {b16: 2, b32: 2, latency: 22}
  vreduce: {b16: 2, b32: 2, latency: 22}
  vscatter: {b16: 24, b32: 12, latency: 22}  # guessed: as vgather
  vtranspose: {b16: 2, b32: 2, latency: 22}  # guessed
  vnchwconv: {b16: 2, b32: 2, latency: 22}  # guessed
  vbitsort: {b16: 16, b32: 16, latency: 22}  # documented
  vmrgsort: {b16: 16, b32: 16, latency: 22}
