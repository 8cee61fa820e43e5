#include <gtest/gtest.h>

#include "platform/platform_ascendc.h"
#include "platform/platform_info.h"
#include "sim/runtime/session.h"

namespace {

using namespace aicsim;
using namespace platform_ascendc;

models::Platform Load(const char* name) {
  const sim::Session session({.platform = name});
  return sim::CurrentPlatform();
}

std::string Entry(const models::Platform& platform, const char* label, const char* key) {
  std::string value;
  return fe::PlatFormInfos(platform).GetPlatformResWithLock(label, key, value) ? value : "none";
}

TEST(PlatFormInfos, DescribesItsOwnPlatformAndNotTheRuns) {
  const models::Platform chip = Load("Ascend910B3");
  const sim::Session session({.platform = "Ascend950PR_9599"});
  fe::PlatFormInfos infos(chip);
  const PlatformAscendC platform(&infos);
  EXPECT_EQ(platform.GetCurNpuArch(), NpuArch::DAV_2201);
  EXPECT_EQ(platform.GetCoreNum(), 40);
  infos.SetCoreNumByCoreType("AiCore");
  EXPECT_EQ(platform.GetCoreNum(), 20);
  uint64_t whole = 0, usable = 0;
  infos.GetLocalMemSize(fe::LocalMemType::UB, whole);
  platform.GetCoreMemSize(CoreMemType::UB, usable);
  EXPECT_EQ(whole, 192 * 1024);
  EXPECT_EQ(usable, whole - 256);
}

TEST(PlatFormInfos, TellsArchitecturesApartAsTilingsDo) {
  const models::Platform a3 = Load("Ascend910_9392"), a5 = Load("Ascend950PR_9599");
  EXPECT_EQ(Entry(a3, "version", "Short_SoC_version"), "Ascend910_93");
  EXPECT_EQ(Entry(a5, "version", "Short_SoC_version"), "Ascend950");
  EXPECT_EQ(Entry(a3, "AICoreSpec", "l0_c_size"), "131072");
  EXPECT_EQ(Entry(a3, "AICoreSpec", "no_such_key"), "none");
  const char* intrinsics = "AICoreintrinsicDtypeMap";
  EXPECT_EQ(Entry(a3, intrinsics, "Intrinsic_data_move_l12bt"), "f16,f32,s32");
  EXPECT_EQ(Entry(a5, intrinsics, "Intrinsic_data_move_l12bt"), "f16,f32,s32,bf16");
  EXPECT_EQ(Entry(a3, intrinsics, "Intrinsic_fix_pipe_l0c2ub"), "none");
}

TEST(PlatformInfoManager, DescribesThePlatformOfTheRun) {
  const sim::Session session({.platform = "Ascend910B3"});
  fe::PlatformInfo info;
  fe::OptionalInfo options;
  ASSERT_EQ(fe::PlatformInfoManager::Instance().GetPlatformInfoWithOutSocVersion(info, options), 0);
  EXPECT_EQ(info.str_info.short_soc_version, "Ascend910B");
  EXPECT_EQ(info.soc_info.vector_core_cnt, 40);
  EXPECT_EQ(options.soc_version, "Ascend910B3");
}

}  // namespace
