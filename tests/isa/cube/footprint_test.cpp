// Instructions with random parameters, held by the rig to their footprints on every SIMD target.
#include "isa/cube/fixpipe.h"
#include "isa/cube/load_2d.h"
#include "isa/cube/load_3d.h"
#include "isa/cube/mmad.h"
#include "isa/transfer/data_copy.h"
#include "isa/transfer/fill.h"
#include "isa/transfer/nd2nz.h"
#include "isa/transfer/nd_dma.h"
#include "tests/isa/cube/rig.h"

namespace aicsim::test {
namespace {

using namespace isa;
using enum ElementType;
using enum Memory;

class Footprint : public testing::Test {
 protected:
  // Draws until the architecture has accepted enough instructions.
  template <class Make>
  void Check(Arch arch, int wanted, Make make) {
    Rig rig(arch);
    int accepted = 0;
    for (int draw = 0; draw < 100 * wanted && accepted < wanted && !HasFailure(); ++draw) {
      SCOPED_TRACE(draw);
      try {
        accepted += rig.Run(make());
      } catch (const KernelFault&) {
        continue;
      }
    }
    EXPECT_EQ(accepted, wanted);
  }

  Operand In(std::initializer_list<Memory> memories) {
    return {.address = dice(0, 4, 1024), .memory = dice.Among(memories)};
  }
  ElementType InputType() { return dice.Among({kI4, kI8, kF16, kF32}); }
  StoreMode Atomics() {
    return {{AtomicOp(dice.Between(0, 3)), dice.Among({kI8, kI16, kI32, kF16, kBf16, kF32})}};
  }

  Dice dice;
};

TEST_F(Footprint, Copies) {
  for (const Arch arch : {Arch::k2201, Arch::k3510}) {
    Check(arch, 25, [&] {
      DataCopy copy = {In({kGm, kUb, kL1, kBt, kFb}),
                       In({kGm, kUb, kL1}),
                       kF16,
                       dice(0, 1),
                       dice(0, 5),
                       dice(0, 5),
                       dice(0, 3),
                       dice(0, 3)};
      if (copy.dst.memory == kGm) copy.store = Atomics();
      return copy;
    });
    Check(arch, 40, [&] {
      return DataCopyPad{"",
                         In({kGm, kUb, kL1}),
                         In({kGm, kUb}),
                         InputType(),
                         dice(0, 1),
                         dice(1, 5),
                         dice(1, 70),
                         dice(-3, 9),
                         dice(0, 3),
                         dice(0, 2),
                         dice(0, 2),
                         7,
                         {dice(1, 2), dice(0, 9, 32), dice(40, 50, 32)}};
    });
    Check(arch, 30, [&] {
      return Nd2Nz{In({kL1, kUb}), In({kGm, kUb}), InputType(), dice(0, 1),
                   dice(1, 3),     dice(1, 11),    dice(1, 70), dice(0, 900),
                   dice(1, 99),    dice(1, 40),    dice(1, 3),  dice(0, 50, 32)};
    });
    Check(arch, 8, [&] {
      return Fill{In({kL1, kL0a, kL0b}), InputType(), 5, dice(1, 4), dice(1, 4), dice(0, 3)};
    });
  }
  Check(Arch::k3510, 25, [&] {
    NdDma copy = {In({kUb}), In({kGm}), InputType(), dice(0, 1), 9};
    for (NdDma::Dimension& dimension : copy.dimensions)
      dimension = {dice(0, 6), dice(0, 6), dice(1, 3), dice(0, 1), dice(0, 1)};
    return copy;
  });
}

TEST_F(Footprint, FractalLoads) {
  for (const Arch arch : {Arch::k2201, Arch::k3510}) {
    Check(arch, 20, [&] {
      return Load2d{In({kL0a, kL0b, kL1}),
                    In({kGm, kL1}),
                    InputType(),
                    dice(0, 1),
                    dice(0, 1),
                    dice(0, 9),
                    dice(0, 5),
                    dice(0, 3),
                    dice(0, 3)};
    });
    Check(arch, 20, [&] {
      return LoadTransposed{In({kL0a, kL0b}), In({kL1}),  InputType(), dice(0, 3), dice(1, 4),
                            dice(0, 5),       dice(0, 2), dice(0, 4),  dice(0, 4)};
    });
  }
  Check(Arch::k3510, 30, [&] {
    return Load2dV2{In({kL0a, kL0b, kL1}),
                    In({kGm, kL1}),
                    InputType(),
                    dice(0, 1),
                    dice(0, 2),
                    dice(0, 4),
                    dice(1, 4),
                    dice(1, 4),
                    dice(-2, 6),
                    dice(4, 9)};
  });
  Check(Arch::k2201, 4,
        [&] { return LoadSparse{In({kL0b}), In({kL1}), In({kL1}), dice(0, 3), dice(1, 5)}; });
}

TEST_F(Footprint, ImageLoads) {
  for (const Arch arch : {Arch::k2201, Arch::k3510}) {
    Check(arch, 100, [&] {
      const bool convolves = dice(0, 2);
      const int pad = convolves ? 2 : 0;
      const auto axis = [&] { return Load3d::Axis{dice(1, 1 + pad), dice(0, 2), dice(1, 2)}; };
      return Load3d{
          In({kL0a, kL0b}),
          In({kL1}),
          InputType(),
          dice(0, 1),
          dice(1, 24, 4),
          dice(0, 20),
          dice(0, 2, 16),
          dice(1, 40),
          dice(1, 99),
          axis(),
          axis(),
          {dice(1, 7), dice(1, 9), dice(0, pad), dice(0, pad), dice(0, pad), dice(0, pad)},
          3,
          dice.Among({0U, 0U, 5120U}),
          {dice(0, 2), dice(1, 2), dice(0, 1), dice(0, 1, 14)}};
    });
  }
}

TEST_F(Footprint, SparseAndHf32Products) {
  Check(Arch::k2201, 12, [&] {
    const bool sparse = dice(0, 1);
    const ElementType type = sparse ? kI8 : kF32;
    return Mmad{.c = In({kL0c}),
                .a = In({kL0a}),
                .b = In({kL0b}),
                .c_type = sparse ? kI32 : kF32,
                .a_type = type,
                .b_type = type,
                .m = dice(1, 20),
                .n = dice(1, 40),
                .k = dice(1, 100),
                .sparse = sparse,
                .hf32 = true,
                .hf32_ties_toward_zero = dice(0, 1)};
  });
}

TEST_F(Footprint, Results) {
  for (const Arch arch : {Arch::k2201, Arch::k3510}) {
    Check(arch, 80, [&] {
      Fixpipe fixpipe = {"",
                         In({kGm, kL1, kUb}),
                         In({kL0c}),
                         dice.Among({kI8, kF16, kBf16, kF32, kI32}),
                         dice.Among({kF32, kI32}),
                         Fixpipe::Layout(dice.Between(0, 2)),
                         Fixpipe::Split(dice.Between(0, 2)),
                         dice(0, 1),
                         dice(0, 1),
                         0,
                         Fixpipe::Scaling(dice.Between(0, 2)),
                         dice(1, 20),
                         dice(1, 8, dice.Among({7, 8})),
                         dice(16, 40),
                         dice(1, 2),
                         dice(1, 20, 32),
                         dice(1, 2),
                         dice(0, 99),
                         dice(0, 9, 512),
                         0x403f800000,
                         In({kFb})};
      if (fixpipe.dst.memory == kGm) fixpipe.store = Atomics();
      return fixpipe;
    });
  }
}

}  // namespace
}  // namespace aicsim::test
