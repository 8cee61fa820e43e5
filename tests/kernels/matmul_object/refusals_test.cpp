// What cannot run is refused, with the name of the setting at fault.
#include <gmock/gmock.h>

#include "kernels/api/ascendc/pipe.h"
#include "tests/kernels/matmul_object/problem.h"

namespace aicsim::test {
namespace {

using enum isa::ElementType;
using testing::HasSubstr;

std::string FindingsWith(const std::function<void(Problem&)>& change,
                         const Problem::Body& body = {}, bool mix = false) {
  TestDevice device;
  Problem problem(device, {.m = 40,
                           .n = 70,
                           .k = 100,
                           .mix = mix,
                           .cores = 1 + mix,
                           .base_m = 32,
                           .base_n = 32,
                           .base_k = 32});
  change(problem);
  return problem.Findings(body);
}

TEST(Refusals, CombinationsOfTemplateArguments) {
  using Traits = mm::Traits;
  const std::pair<const char*, void (*)(Traits&)> cases[] = {
      {"same type", [](Traits& t) { t.b.type = kI8; }},
      {"C of a floating-point product", [](Traits& t) { t.c.type = kI32; }},
      {"SCALAR", [](Traits& t) { t.a.format = CubeFormat::SCALAR; }},
      {"COLUMN_MAJOR needs architecture 3510",
       [](Traits& t) { t.b.format = CubeFormat::COLUMN_MAJOR; }},
      {"TSCM must have CubeFormat::NZ", [](Traits& t) { t.a.memory = isa::Memory::kL1; }},
      {"same LayoutMode", [](Traits& t) { t.a.layout = LayoutMode::BSNGD; }},
      {"exactly one template", [](Traits& t) { t.config.doMultiDataLoad = true; }},
      {"a batch needs the Norm template",
       [](Traits& t) { t.a.layout = t.b.layout = LayoutMode::NORMAL, t.config = CFG_MDL; }},
      {"needs the IBShare template", [](Traits& t) { t.b.shared = true; }},
      {"needs IBSHARE on A or on B", [](Traits& t) { t.config = CFG_IBSHARE_NORM; }},
      {"both A and B needs the Norm template",
       [](Traits& t) { t.a.shared = t.b.shared = true, t.config = CFG_MDL; }},
      {"enableMixDualMaster needs a 1:1 kernel",
       [](Traits& t) { t.config.enableMixDualMaster = true; }},
      {"need the MDL template", [](Traits& t) { t.config.doMTE2Preload = 1; }},
      {"isEnableChannelSplit", [](Traits& t) { t.config.isEnableChannelSplit = true; }},
      {"triangular policies",
       [](Traits& t) { t.policy = mm::Policy::kUpperTriangle, t.config = MM_CFG_BB; }},
      {"needs A and B in GM",
       [](Traits& t) { t.policy = mm::Policy::kNBuffer33, t.a.memory = isa::Memory::kUb; }},
      {"isCO1Shared", [](Traits& t) { t.config.isCO1Shared = true; }},
      {"needs a scale", [](Traits& t) { t.c.type = kI8; }},
      {"enableSetTail", [](Traits& t) { t.config.enableSetTail = false; }},
      {"iterateMode", [](Traits& t) { t.config.iterateMode = ITERATE_MODE_NORMAL; }},
  };
  for (const auto& [name, change] : cases) {
    EXPECT_THAT(FindingsWith([&](Problem& problem) { change(problem.spec.traits); }, {}, true),
                HasSubstr(name));
  }
}

TEST(Refusals, Tilings) {
  const std::pair<const char*, void (*)(Problem&)> cases[] = {
      {"baseK is 0", [](Problem& p) { p.tiling.baseK = 0; }},
      {"baseM is 24, and must be a multiple of 16", [](Problem& p) { p.tiling.baseM = 24; }},
      {"B of L1", [](Problem& p) { p.tiling.depthA1 = INT32_MAX; }},
      {"and L0A has",
       [](Problem& p) { p.tiling.baseK = 2048, p.tiling.depthA1 = p.tiling.depthB1 = 1; }},
      {"and L0C has", [](Problem& p) { p.tiling.baseM = p.tiling.baseN = 256; }},
      {"blocks of one MDL load",
       [](Problem& p) { p.spec.traits.config = CFG_MDL, p.tiling.depthB1 = 1; }},
      {"65535", [](Problem& p) { p.tiling.Ka = 70000; }},
      {"multiples of basicM and basicN",
       [](Problem& p) { p.spec.traits.config = GetBasicConfig(32, 32, 32); }},
      {"of at most 3",
       [](Problem& p) {
         p.spec.traits.config = CFG_MDL;
         p.spec.traits.policy = mm::Policy::kNBuffer33;
         p.tiling.stepKa = 4;
         p.tiling.depthA1 = 4 * p.tiling.stepM;
       }},
      {"isBias is 0", [](Problem& p) { p.spec.bias = true; }},
      {"IBShare needs all of B in L1",
       [](Problem& p) {
         p.spec.traits.config = CFG_IBSHARE_NORM;
         p.spec.traits.b.shared = true;
         p.tiling.depthB1 = 2;
       }},
  };
  for (const auto& [name, change] : cases) EXPECT_THAT(FindingsWith(change), HasSubstr(name));
}

TEST(Refusals, CallsOutOfPlace) {
  using Part = Problem::Part;
  const isa::Operand ub{.extent = 1 << 14, .memory = isa::Memory::kUb};
  const auto as_is = [](Problem&) {};
  const auto in_ub = [](Problem& p) { p.spec.traits.c.memory = isa::Memory::kUb; };
  const auto sharing = [](Problem& p) { p.spec.traits.a.shared = p.spec.traits.b.shared = true; };
  const auto iterate = [](mm::Object& o, const Part&) { o.Iterate(false, false, nullptr); };
  const auto all_to_ub = [&](mm::Object& o, const Part&) {
    o.IterateAll(true, ub, 0, false, false);
  };

  EXPECT_THAT(
      FindingsWith(as_is, [](mm::Object& o, const Part& p) { o.GetTensorC(true, p.c, 0, false); }),
      HasSubstr("no Iterate"));
  EXPECT_THAT(
      FindingsWith(as_is, [](mm::Object& o, const Part&) { o.Iterate(true, true, nullptr); }),
      HasSubstr("enPartialSum"));
  EXPECT_THAT(FindingsWith(as_is, [](mm::Object& o,
                                     const Part& p) { o.IterateBatch(true, p.c, {}, false, 0); }),
              HasSubstr("LayoutMode"));
  EXPECT_THAT(FindingsWith(as_is, all_to_ub, true), HasSubstr("the MatmulType of C says GM"));
  EXPECT_THAT(FindingsWith(in_ub, all_to_ub), HasSubstr("a C in UB needs MIX mode"));
  EXPECT_THAT(FindingsWith(in_ub, iterate, true), HasSubstr("needs a workspace"));
  EXPECT_THAT(FindingsWith([&](Problem& p) { in_ub(p), p.workspace = nullptr; }, all_to_ub, true),
              HasSubstr("system workspace"));
  EXPECT_THAT(FindingsWith(sharing, iterate, true), HasSubstr("only IterateAll works"));
  EXPECT_THAT(FindingsWith([&](Problem& p) { in_ub(p), sharing(p); }, all_to_ub, true),
              HasSubstr("C must go to a GlobalTensor"));
}

TEST(Refusals, Batches) {
  const auto batched = [](Problem& p) {
    p.spec.traits.a.layout = p.spec.traits.b.layout = LayoutMode::NORMAL;
  };
  EXPECT_THAT(FindingsWith(batched,
                           [](mm::Object& o, const Problem::Part& p) {
                             o.IterateBatch(true, p.c, {64, 64}, false, 0);
                           }),
              HasSubstr("must fit the"));
  EXPECT_THAT(FindingsWith(batched,
                           [](mm::Object& o, const Problem::Part&) {
                             o.IterateBatch(false, {.memory = isa::Memory::kUb}, {}, false, 0);
                           }),
              HasSubstr("cannot write to UB"));
  mm::Traits from_ub;
  from_ub.a.layout = from_ub.b.layout = LayoutMode::NORMAL;
  from_ub.a.memory = isa::Memory::kUb;
  EXPECT_EQ(Objection(from_ub, isa::Arch::k2201, true), nullptr);
  EXPECT_THAT(Objection(from_ub, isa::Arch::k3510, true), HasSubstr("no A or B in VECOUT"));
}

TEST(Refusals, Registrations) {
  TestDevice device;
  const mm::Traits plain;
  mm::Traits sharing;
  sharing.a.shared = sharing.b.shared = true;
  const auto findings = [&](models::KernelType type, const mm::Traits& other) {
    return Summarize(device.FindingsOf(type, [&] {
      mm::Object objects[] = {{plain, true}, {other, true}};
      const mm::CrossCoreRegistration::Entry entries[] = {{&objects[0]}, {&objects[1]}};
      const mm::CrossCoreRegistration registration(nullptr, entries, 2);
    }));
  };
  EXPECT_EQ(findings(models::KernelType::kMix1To2, plain), "");
  EXPECT_THAT(findings(models::KernelType::kMix1To2, sharing),
              HasSubstr("all of the kernel's must"));
  EXPECT_THAT(Summarize(device.FindingsOf(models::KernelType::kCube,
                                          [&] { mm::Object(plain, true).Init(nullptr); })),
              HasSubstr("REGIST_MATMUL_OBJ must come first"));
  EXPECT_THAT(findings(models::KernelType::kCube, plain), HasSubstr("needs both kinds of core"));
}

}  // namespace
}  // namespace aicsim::test
