#include <fmt/ranges.h>

#include <string_view>

#include "platform/platform_info.h"
#include "sim/runtime/session.h"
#include "tiling/platform/platform_ascendc.h"

namespace fe {
namespace {

using namespace aicsim;
using platform_ascendc::SocVersion;
using Section = std::map<std::string, std::string>;

uint64_t Bytes(const models::Platform& platform, isa::Memory memory) {
  return platform.memory_bytes[isa::Index(memory)];
}

// The family that the platform's name begins with, or else the first of its architecture.
std::string ShortSocVersion(const models::Platform& platform) {
  constexpr std::pair<std::string_view, SocVersion> kFamilies[] = {
      {"Ascend910B", SocVersion::ASCEND910B},
      {"Ascend910_93", SocVersion::ASCEND910B},
      {"Ascend950", SocVersion::ASCEND950}};
  const SocVersion own{CapabilitiesOf(platform.arch()).library.soc_version};
  std::string_view found;
  for (const auto& [family, version] : kFamilies) {
    if (version == own && (found.empty() || platform.name.starts_with(family))) found = family;
  }
  return std::string(found);
}

Section Version(const models::Platform& platform) {
  return {{"SoC_version", platform.name},
          {"Short_SoC_version", ShortSocVersion(platform)},
          {"NpuArch", fmt::to_string(platform.architecture)}};
}

Section Chip(const models::Platform& platform) {
  return {{"ai_core_cnt", fmt::to_string(platform.cube_cores)},
          {"cube_core_cnt", fmt::to_string(platform.cube_cores)},
          {"vector_core_cnt", fmt::to_string(platform.cores(isa::CoreKind::kVector))},
          {"memory_size", fmt::to_string(Bytes(platform, isa::Memory::kGm))},
          {"l2_size", fmt::to_string(platform.l2_bytes)},
          {"core_type_list", "CubeCore,VectorCore"},
          {"cube_vector_combine", "split"},
          {"support_bf16", "1"}};
}

Section Core(const models::Platform& platform) {
  using enum isa::Memory;
  const auto bytes = [&](isa::Memory memory) { return fmt::to_string(Bytes(platform, memory)); };
  return {{"cube_freq", fmt::to_string(platform.clock_mhz)},
          {"cube_m_size", "16"},
          {"cube_n_size", "16"},
          {"cube_k_size", "16"},
          {"vec_calc_size", "128"},
          {"l0_a_size", bytes(kL0a)},
          {"l0_b_size", bytes(kL0b)},
          {"l0_c_size", bytes(kL0c)},
          {"l1_size", bytes(kL1)},
          {"fb0_size", bytes(kFb)},
          {"bt_size", bytes(kBt)},
          {"ub_size", bytes(kUb)},
          {"ubblock_size", fmt::to_string(isa::kBlockBytes)}};
}

Section Rates(const PlatFormInfos& infos) {
  uint64_t hbm = 0, l2 = 0;
  infos.GetLocalMemBw(LocalMemType::HBM, hbm);
  infos.GetLocalMemBw(LocalMemType::L2, l2);
  return {{"ddr_rate", fmt::to_string(hbm)}, {"l2_rate", fmt::to_string(l2)}};
}

Section Intrinsics(const PlatFormInfos& infos) {
  Section section;
  for (const auto& [name, types] : infos.GetAICoreIntrinsicDtype()) {
    section[name] = fmt::to_string(fmt::join(types, ","));
  }
  return section;
}

}  // namespace

const models::Platform& PlatFormInfos::platform() const {
  return platform_ ? *platform_ : sim::CurrentPlatform();
}

bool PlatFormInfos::GetPlatformRes(const std::string& label, Section& res) const {
  if (label == "version") {
    res = Version(platform());
  } else if (label == "SoCInfo") {
    res = Chip(platform());
  } else if (label == "AICoreSpec") {
    res = Core(platform());
  } else if (label == "AICoreMemoryRates") {
    res = Rates(*this);
  } else if (label == "AICoreintrinsicDtypeMap") {
    res = Intrinsics(*this);
  } else {
    return false;
  }
  return true;
}

bool PlatFormInfos::GetPlatformRes(const std::string& label, const std::string& key,
                                   std::string& val) const {
  Section section;
  if (!GetPlatformRes(label, section) || !section.contains(key)) return false;
  val = section[key];
  return true;
}

// The instructions by which tilings tell architectures apart.
std::map<std::string, std::vector<std::string>> PlatFormInfos::GetAICoreIntrinsicDtype() const {
  const isa::Capabilities& has = CapabilitiesOf(platform().arch());
  const std::vector<std::string> sums = {"f32", "s32", "f16"};
  std::vector<std::string> bias = {"f16", "f32", "s32"};
  if (has.cube.bf16_bias) bias.emplace_back("bf16");
  std::map<std::string, std::vector<std::string>> intrinsics = {
      {"Intrinsic_mmad", {"s32s8s8", "f32f16f16", "f162f32", "f322f32", "h322f32"}},
      {"Intrinsic_data_move_l12bt", bias},
      {"Intrinsic_data_move_out2l1_nd2nz", {"u8", "s8", "f16", "bf16", "f32", "s32"}},
      {"Intrinsic_fix_pipe_l0c2out", sums}};
  if (has.paths.cube_vector) intrinsics["Intrinsic_fix_pipe_l0c2ub"] = sums;
  return intrinsics;
}

uint32_t PlatFormInfos::GetCoreNum() const {
  return core_num_ != 0 ? core_num_ : GetCoreNumByType("VectorCore");
}

uint32_t PlatFormInfos::GetCoreNumByType(const std::string& core_type) const {
  const bool vector = core_type == "VectorCore" || core_type == "MIX_AIV";
  return platform().cores(vector ? isa::CoreKind::kVector : isa::CoreKind::kCube);
}

void PlatFormInfos::GetLocalMemSize(const LocalMemType& mem_type, uint64_t& size) const {
  using enum isa::Memory;
  constexpr isa::Memory kMemories[] = {kL0a, kL0b, kL0c, kL1, kGm, kUb, kGm};
  if (mem_type == LocalMemType::L2) {
    size = platform().l2_bytes;
  } else {
    const size_t index = isa::Index(mem_type);
    size = index < std::size(kMemories) ? Bytes(platform(), kMemories[index]) : 0;
  }
}

void PlatFormInfos::GetLocalMemBw(const LocalMemType& mem_type, uint64_t& bw_size) const {
  const models::Platform& chip = platform();
  const double gb_per_s = mem_type == LocalMemType::L2    ? chip.l2.read_gb_per_s
                          : mem_type == LocalMemType::HBM ? chip.hbm.read_gb_per_s
                                                          : 0;
  bw_size = chip.BytesPerCycle(gb_per_s) / chip.cube_cores;
}

std::string OptionalInfos::GetSocVersion() const { return sim::CurrentPlatform().name; }

PlatformInfoManager& PlatformInfoManager::Instance() {
  static PlatformInfoManager instance;
  return instance;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatformInfo& info,
                                                               OptionalInfo& options) {
  using enum isa::Memory;
  const PlatFormInfos infos;
  const models::Platform& chip = infos.platform();
  info = {.str_info = {.short_soc_version = ShortSocVersion(chip)},
          .soc_info = {.ai_core_cnt = infos.GetCoreNumByType("AiCore"),
                       .vector_core_cnt = infos.GetCoreNumByType("VectorCore"),
                       .memory_size = Bytes(chip, kGm),
                       .l2_size = static_cast<uint64_t>(chip.l2_bytes)},
          .ai_core_spec = {.cube_freq = chip.clock_mhz,
                           .l0_a_size = Bytes(chip, kL0a),
                           .l0_b_size = Bytes(chip, kL0b),
                           .l0_c_size = Bytes(chip, kL0c),
                           .l1_size = Bytes(chip, kL1),
                           .ub_size = Bytes(chip, kUb),
                           .ubblock_size = isa::kBlockBytes},
          .ai_core_intrinsic_dtype_map = infos.GetAICoreIntrinsicDtype()};
  options = {.soc_version = chip.name, .ai_core_num = info.soc_info.ai_core_cnt};
  return 0;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatFormInfos& infos,
                                                               OptionalInfos& /*options*/) {
  infos = {};
  return 0;
}

}  // namespace fe
