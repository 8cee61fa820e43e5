// What each architecture has. Other code asks for a capability, and never for the number.
#pragma once

#include <cstdint>

namespace aicsim::isa {

// The vendor's number, as in __NPU_ARCH__.
enum class Arch : uint16_t { k2201 = 2201, k3510 = 3510 };

// The data paths that not every architecture has.
struct OptionalPaths {
  bool gm_to_l0 = false;
  bool l1_to_gm = false;     // And so an MTE3 in the cube core.
  bool cube_vector = false;  // UB to L1, L1 to UB and L0C to UB.
};

// Copies by MTE2 and MTE3.
struct CopyCapabilities {
  bool nd_dma = false;         // NdDmaParams, and loops around a copy.
  bool wide_strides = false;   // Strides in GM have 64 bits, and a load's may be negative.
  bool column_major = false;   // DN2NZ on the way in, and NZ2DN on the way out.
  bool packed_rows = false;    // Rows without their padding: Compact and enableSmallC0.
  bool extended_pad = false;   // DataCopyPad reaches L1, and isPad alone fills a block's rest.
  uint32_t most_chip_gap = 0;  // Of DataCopyPad.
};

// The cube, and the loads that feed it.
struct CubeCapabilities {
  bool zn_l0a = false;        // L0A holds zN, as L1 does, and not zZ.
  bool window_loads = false;  // The V2 loads, which move and transpose a rectangle of any type.
  bool l0_fill = false;
  bool l1_boundary = false;  // A 3D load can wrap around in L1.
  bool int4 = false;
  bool narrow_floats = false;  // fp8, hif8 and MX, with the buffers for its scales.
  bool sparse = false;
  bool optional_gemv = false;
  bool bf16_bias = false;
  uint32_t bias_unit_bytes = 0;  // Of a copy into the bias table.
  uint8_t hf32_mantissa_bits = 0;
};

struct FixpipeCapabilities {
  // FixpipeParamsArch3510, which counts in elements, where V220 counts in blocks and fractals.
  bool element_strides = false;
  bool any_result_in_l1 = false;  // Not only converted fractals.
  bool scales_to_floats = false;  // Besides i32 to f16.
  bool shifts_sums = false;       // Before it scales them.
  uint32_t most_nd_rows = 0;
  uint32_t most_nd_stride = 0;  // Between the matrices of a batch.
};

// Whether instructions work on UB itself, or the library builds them from register instructions.
// This decides the types and the operands that each call takes.
enum class VectorUnit : uint8_t { kMemoryBased, kRegisterBased };

struct VectorCapabilities {
  VectorUnit unit = VectorUnit::kMemoryBased;
  bool shared_masks = false;    // Calls go through the mask registers, and leave their mark there.
  bool orders_itself = false;   // Dependent instructions need no barrier.
  bool fused_products = false;  // A multiply-add rounds once.
  bool flushes_subnormals = false;  // In divisions, roots, Exp and Ln.
  bool saturation_modes = false;    // CTRL has bits for integers and casts.

  constexpr bool memory_based() const { return unit == VectorUnit::kMemoryBased; }
};

struct ScalarCapabilities {
  bool half_arithmetic = false;  // Computes with and compares half and bfloat16_t.
};

struct SyncCapabilities {
  bool mutexes = false;
  bool pipe_waits = false;       // A cross-core wait has a mode, and holds one pipe.
  bool sub_block_flags = false;  // Cross-core mode 4.
  bool scalar_atomics = false;
};

// What the vendor's library and runtime keep for themselves, and the sizes that they state.
struct LibraryCapabilities {
  bool holds_matmul_flags = false;  // A cube core's TPipe keeps M_MTE1 flags set.
  bool matmul_relu = false;
  uint32_t ub_scratch_bytes = 0;  // At the end of UB. Without it, calls use a work tensor.
  uint32_t ub_message_bytes = 0;  // At the end of UB, for talking to the cube core.
  uint32_t ub_hidden_bytes = 0;   // What GetCoreMemSize leaves out, as is the next.
  uint32_t l1_hidden_bytes = 0;
  uint32_t allocation_spare_bytes = 0;  // What aclrtMalloc adds.
  uint32_t total_ub_size = 0;           // TOTAL_UB_SIZE, and so on.
  uint32_t tmp_ub_offset = 0;
  uint32_t total_l1_size = 0;
  uint32_t total_l0c_size = 0;
  uint8_t soc_version = 0;  // A SocVersion.
};

struct Capabilities {
  Arch arch;
  OptionalPaths paths;
  CopyCapabilities copy;
  CubeCapabilities cube;
  FixpipeCapabilities fixpipe;
  VectorCapabilities vector;
  ScalarCapabilities scalar;
  SyncCapabilities sync;
  LibraryCapabilities library;
};

// The first is the default.
inline constexpr Capabilities kArchitectures[] = {
    {.arch = Arch::k2201,
     .paths = {.gm_to_l0 = true, .l1_to_gm = true},
     .copy = {.most_chip_gap = UINT32_MAX},
     .cube = {.l0_fill = true,
              .l1_boundary = true,
              .int4 = true,
              .sparse = true,
              .bias_unit_bytes = 64,
              .hf32_mantissa_bits = 11},
     .fixpipe = {.shifts_sums = true, .most_nd_rows = 8192, .most_nd_stride = UINT16_MAX},
     .vector = {.unit = VectorUnit::kMemoryBased, .shared_masks = true},
     .scalar = {},
     .sync = {},
     .library = {.holds_matmul_flags = true,
                 .ub_message_bytes = 128,
                 .ub_hidden_bytes = 256,
                 .l1_hidden_bytes = 256,
                 .allocation_spare_bytes = 32,
                 .total_ub_size = 192 * 1024,
                 .tmp_ub_offset = 184 * 1024,
                 .total_l1_size = 512 * 1024 - 128,
                 .total_l0c_size = 128 * 1024,
                 .soc_version = 1}},  // ASCEND910B
    {.arch = Arch::k3510,
     .paths = {.cube_vector = true},
     .copy = {.nd_dma = true,
              .wide_strides = true,
              .column_major = true,
              .packed_rows = true,
              .extended_pad = true,
              .most_chip_gap = UINT16_MAX},
     .cube = {.zn_l0a = true,
              .window_loads = true,
              .narrow_floats = true,
              .optional_gemv = true,
              .bf16_bias = true,
              .bias_unit_bytes = 32,
              .hf32_mantissa_bits = 10},
     .fixpipe = {.element_strides = true,
                 .any_result_in_l1 = true,
                 .scales_to_floats = true,
                 .most_nd_rows = UINT16_MAX,
                 .most_nd_stride = UINT32_MAX},
     .vector = {.unit = VectorUnit::kRegisterBased,
                .orders_itself = true,
                .fused_products = true,
                .flushes_subnormals = true,
                .saturation_modes = true},
     .scalar = {.half_arithmetic = true},
     .sync = {.mutexes = true, .pipe_waits = true, .sub_block_flags = true, .scalar_atomics = true},
     .library = {.matmul_relu = true,
                 .ub_scratch_bytes = 8 * 1024,
                 .ub_hidden_bytes = 8 * 1024,
                 .total_ub_size = 248 * 1024,
                 .tmp_ub_offset = 248 * 1024,
                 .total_l1_size = 512 * 1024,
                 .total_l0c_size = 256 * 1024,
                 .soc_version = 4}},  // ASCEND950
};
inline constexpr Arch kDefaultArch = kArchitectures[0].arch;

// A declaration cannot depend on a constant, so this capability is a macro.
#if defined(__NPU_ARCH__) && __NPU_ARCH__ == 3510
#define AICSIM_HAS_NARROW_FLOATS 1
#endif

// A number without a row gives the default's, so check what a user gave with IsKnown.
constexpr const Capabilities& CapabilitiesOf(Arch arch) {
  for (const Capabilities& row : kArchitectures) {
    if (row.arch == arch) return row;
  }
  return kArchitectures[0];
}

constexpr bool IsKnown(Arch arch) { return CapabilitiesOf(arch).arch == arch; }

// What this source is being compiled for.
#ifdef __NPU_ARCH__
constexpr Arch kCompiledArch = static_cast<Arch>(__NPU_ARCH__);
static_assert(IsKnown(kCompiledArch));
#else
constexpr Arch kCompiledArch = kDefaultArch;
#endif
constexpr LibraryCapabilities kCompiledLibrary = CapabilitiesOf(kCompiledArch).library;

// Calls `visit.operator()<arch>()`, for code that is compiled once and serves every architecture.
template <unsigned kRow = 0, class Visit>
void WithArch(Arch arch, Visit&& visit) {
  if constexpr (kRow + 1 < sizeof(kArchitectures) / sizeof(Capabilities)) {
    if (arch != kArchitectures[kRow].arch) return WithArch<kRow + 1>(arch, visit);
  }
  visit.template operator()<kArchitectures[kRow].arch>();
}

}  // namespace aicsim::isa
