// Runs calls of AscendC::Reg on three areas of a UbBench: a target and two sources.
#pragma once

#include "kernels/api/registers/api.h"
#include "tests/kernels/intrinsics/vector_bench.h"

namespace aicsim::test {

namespace Reg = AscendC::Reg;

class RegBench : public testing::Test {
 protected:
  template <class To, class From = To>
  void Fill(Real least, Real most) {
    d_ = {0, ascendc::kElementType<To>};
    a_ = {kAreaBytes, ascendc::kElementType<From>};
    b_ = {2 * kAreaBytes, a_.type};
    bench_.Fill(d_, 1, 100);
    bench_.Fill(a_, least, most);
    bench_.Fill(b_, least, most);
  }
  Real D(size_t i) const { return bench_.Get(d_, i); }
  Real A(size_t i) const { return bench_.Get(a_, i); }
  Real B(size_t i) const { return bench_.Get(b_, i); }

  // The target's first `count` elements become these, and nothing else in it changes.
  void Check(size_t count, const std::function<Real(size_t)>& expected,
             const std::function<void()>& body, Real tolerance = 0) {
    for (size_t i = 0; i < count; ++i) bench_.Expect(d_, i, expected(i), tolerance);
    bench_.Check(d_, [&] { __VEC_SCOPE__ body(); });
  }

  // Calls call(d, a, b, mask) on the areas' first registers with `active` lanes, and stores all of
  // d.
  template <class T, const Reg::RegTrait& kTrait = Reg::RegTraitNumOne>
  static std::function<void()> OnRegisters(uint32_t active, auto call) {
    return [=] {
      Reg::RegTensor<T, kTrait> operands[3];
      for (uint32_t i = 0; i < 3; ++i) Reg::LoadAlign(operands[i], PointerTo<T>(i));
      uint32_t remaining = active;
      call(operands[0], operands[1], operands[2], Reg::UpdateMask<T, kTrait>(remaining));
      Reg::LocalMemBar<Reg::MemType::VEC_LOAD, Reg::MemType::VEC_STORE>();
      Reg::StoreAlign(PointerTo<T>(0), operands[0],
                      Reg::CreateMask<T, Reg::MaskPattern::ALL, kTrait>());
    };
  }

  UbBench bench_{k3510};
  Area d_ = {};
  Area a_ = {};
  Area b_ = {};
};

// A lambda for OnRegisters.
#define AICSIM_CALLING(...)                                                        \
  []([[maybe_unused]] auto& d, [[maybe_unused]] auto& a, [[maybe_unused]] auto& b, \
     [[maybe_unused]] Reg::MaskReg m) { __VA_ARGS__; }

}  // namespace aicsim::test
