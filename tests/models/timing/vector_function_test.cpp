#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "isa/vector/arithmetic.h"
#include "models/timing/vf/function_timer.h"
#include "models/timing/vf/fused_loop.h"
#include "models/timing/vf/lowering.h"
#include "models/timing/vf/schedule.h"
#include "sim/io/platform_file.h"
#include "tests/support/test_device.h"

namespace aicsim::models::vf {
namespace {

using isa::ElementType;
using isa::reg::kNoResult;
using isa::reg::Opcode;
using isa::reg::Program;
using isa::reg::Result;
using isa::reg::Step;
using isa::vector::Arithmetic;

const Platform& A5() {
  static const Platform platform = sim::LoadPlatform(test::k3510);
  return platform;
}

// Each step of a turn is a call of its own, whose site is its number from 1.
class Builder {
 public:
  Result Add(Step step, Result a = kNoResult, Result b = kNoResult) {
    if (call_ == program.calls().size()) program.AddCall({"call", call_ + 1U});
    step.call = call_++;
    step.sources[0] = a;
    step.sources[1] = b;
    program.AddStep() = step;
    return isa::reg::ResultOf(program.steps().size() - 1);
  }
  Result Compute(Arithmetic arithmetic, Result a = kNoResult, Result b = kNoResult,
                 ElementType type = ElementType::kF32, uint8_t flags = 0) {
    return Add({Opcode::kArithmetic, type, type, static_cast<uint8_t>(arithmetic), 0, flags}, a, b);
  }
  Result Load(uint64_t address) { return Add({.opcode = Opcode::kLoad, .scalar = address}); }
  void Store(uint64_t address, Result value) {
    Add({.opcode = Opcode::kStore, .scalar = address}, value);
  }
  void Loop(int turns, const std::function<void(uint64_t)>& body) {
    const uint16_t first = call_;
    for (int turn = 0; turn < turns; ++turn) {
      call_ = first;
      body(turn);
    }
  }

  Program program;

 private:
  uint16_t call_ = 0;
};

// Gets the turn's offset in bytes, and a value to hand on to the next turn.
using Body = std::function<void(Builder&, uint64_t, Result&)>;

Program LoopOf(int turns, const Body& body) {
  Builder code;
  Result carried = kNoResult;
  code.Loop(turns, [&](uint64_t turn) { body(code, turn * 256, carried); });
  return code.program;
}

// In the steady state.
double CyclesPerTurn(const Body& body, const Platform& platform = A5()) {
  return (TimeFunction(platform, LoopOf(1240, body)).cycles -
          TimeFunction(platform, LoopOf(400, body)).cycles) /
         840;
}

LoopTime MainLoop(const Program& program) {
  return std::ranges::max(TimeFunction(A5(), program).loops, {}, &LoopTime::cycles);
}

void Expect(double cycles, Bound bound, const Body& body) {
  EXPECT_NEAR(CyclesPerTurn(body), cycles, 0.01 * cycles);
  EXPECT_STREQ(Name(MainLoop(LoopOf(400, body)).bound), Name(bound));
}

Body Independent(int count, Arithmetic arithmetic, ElementType type = ElementType::kF32,
                 uint8_t flags = 0) {
  return [=](Builder& code, uint64_t, Result&) {
    for (int i = 0; i < count; ++i) code.Compute(arithmetic, kNoResult, kNoResult, type, flags);
  };
}

TEST(VectorFunction, AShortOneIsItsStartItsChainAndItsDrain) {
  Builder code;
  code.Store(256, code.Compute(Arithmetic::kAdd, code.Load(0)));
  const RegisterTiming& vf = A5().vf;
  // Load to add takes 6, add to store 5, and the store 9.
  EXPECT_EQ(TimeFunction(A5(), code.program).cycles,
            vf.start_cycles + vf.dispatch_cycles + 6 + 5 + 9 + vf.drain_cycles);
  EXPECT_EQ(MainLoop(code.program).bound, Bound::kStartUp);
  EXPECT_EQ(TimeFunction(A5(), Program()).cycles, vf.start_cycles + vf.drain_cycles);
}

TEST(VectorFunction, AChainTakesItsForwardingTimes) {
  Expect(3, Bound::kCarriedChain, [](Builder& code, uint64_t at, Result& sum) {
    sum = code.Compute(Arithmetic::kAdd, sum, code.Load(at));
  });
  // Multiply to exp takes 5, and exp to multiply 13.
  const Body power = [](Builder& code, uint64_t, Result& x) {
    x = code.Compute(Arithmetic::kExp, code.Compute(Arithmetic::kMul, x));
  };
  Expect(5 + 13, Bound::kCarriedChain, power);
  const LoopTime loop = MainLoop(LoopOf(100, power));
  EXPECT_EQ(loop.turns, 100);
  EXPECT_EQ(loop.site, 1);
  EXPECT_EQ(loop.culprit_site, 2);
}

TEST(VectorFunction, TwoPortsShareIndependentWork) {
  Expect(6 / 2.0, Bound::kIssueWidth, Independent(6, Arithmetic::kMax));
  Expect(6 * 2 / 2.0, Bound::kIssueWidth, Independent(6, Arithmetic::kAdd, ElementType::kI32));
  Expect(2 * 4 / 2.0, Bound::kSpecialPort, Independent(2, Arithmetic::kExp));
  Expect(2 * 8 / 2.0, Bound::kSpecialPort, Independent(2, Arithmetic::kLn, ElementType::kF16));
  // Each of 14 places holds a product for 8 cycles.
  Expect(7 * 8 / 14.0, Bound::kInFlight, Independent(7, Arithmetic::kMul));
  const Platform wide = sim::LoadPlatform(test::k3510, {"vf.ports=3"});
  EXPECT_NEAR(CyclesPerTurn(Independent(9, Arithmetic::kMax), wide), 3, 0.03);
}

TEST(VectorFunction, OnePortWorksAcrossLanes) {
  Expect(2 * 5, Bound::kCrossLanePort, [](Builder& code, uint64_t, Result&) {
    for (int i = 0; i < 2; ++i) code.Add({Opcode::kSqueeze});
  });
}

TEST(VectorFunction, UbServesTwoAccessesOfWhichOneMayStore) {
  Expect(2, Bound::kUbPorts, [](Builder& code, uint64_t, Result&) {
    for (uint64_t i = 0; i < 4; ++i) code.Load(256 * i);
  });
  Expect(3, Bound::kStorePort, [](Builder& code, uint64_t at, Result&) {
    for (int i = 0; i < 3; ++i) code.Store(at, kNoResult);
  });
}

TEST(VectorFunction, AccessesInOneBankTakeTurns) {
  Expect(4, Bound::kBankConflict, [](Builder& code, uint64_t, Result&) {
    for (uint64_t i = 0; i < 4; ++i) code.Load(512 * i);
  });
  const auto strided = [](Opcode opcode, int32_t stride) -> Body {
    return [=](Builder& code, uint64_t, Result&) {
      for (int i = 0; i < 2; ++i) code.Add({.opcode = opcode, .count = stride});
    };
  };
  Expect(2 * 2, Bound::kUbPorts, strided(Opcode::kLoadBlocks, 17));
  Expect(2 * 4, Bound::kBankConflict, strided(Opcode::kLoadBlocks, 8));
  Expect(2 * 8, Bound::kBankConflict, strided(Opcode::kLoadBlocks, 16));
  Expect(2 * 8, Bound::kBankConflict, strided(Opcode::kStoreBlocks, 8));
  EXPECT_EQ(TimeFunction(A5(), LoopOf(100, strided(Opcode::kStoreBlocks, 8))).bank_conflicts,
            200 * (8 - 2));
}

TEST(VectorFunction, ABarrierWaitsForTheStoresBeforeIt) {
  const RegisterTiming& vf = A5().vf;
  Expect(static_cast<double>(vf.dispatch_cycles + 7 + 9 + vf.barrier_cycles), Bound::kBarrier,
         [](Builder& code, uint64_t at, Result&) {
           code.Store(at, code.Load(at));
           code.Add({.opcode = Opcode::kBarrier,
                     .mode = static_cast<uint8_t>(isa::reg::Traffic::kVectorStore)});
         });
}

Body Chain(int length) {
  return [=](Builder& code, uint64_t at, Result&) {
    Result x = code.Load(at);
    for (int i = 0; i < length; ++i) x = code.Compute(Arithmetic::kAdd, x);
    code.Store(at, x);
  };
}

TEST(VectorFunction, AChainLongerThanTheQueueGainsBySplitting) {
  EXPECT_EQ(MainLoop(LoopOf(100, Chain(120))).bound, Bound::kLongChain);
  EXPECT_GT(CyclesPerTurn(Chain(120)), 2 * 10 * CyclesPerTurn(Chain(12)));
}

TEST(VectorFunction, SomeOperationsAreSequences) {
  const auto instructions = [](Arithmetic arithmetic, ElementType type, uint8_t flags = 0) {
    return TimeFunction(A5(), LoopOf(1, Independent(1, arithmetic, type, flags))).instructions;
  };
  EXPECT_EQ(instructions(Arithmetic::kDiv, ElementType::kF32), 1);
  EXPECT_EQ(instructions(Arithmetic::kAdd, ElementType::kF32, isa::reg::kMerges), 2);
  EXPECT_GT(instructions(Arithmetic::kDiv, ElementType::kF32, isa::reg::kRefined), 20);
  EXPECT_GT(instructions(Arithmetic::kDiv, ElementType::kI32), 4);
  EXPECT_GT(instructions(Arithmetic::kDiv, ElementType::kI64), 50);
  EXPECT_GT(instructions(Arithmetic::kDiv, ElementType::kF32, isa::reg::kKeepsSubnormals), 50);
}

TEST(VectorFunction, AConstantMaskIsMadeOnce) {
  const auto instructions = [](Opcode opcode) {
    const Body body = [=](Builder& code, uint64_t at, Result&) {
      code.Add({.opcode = Opcode::kStore, .scalar = at, .mask = code.Add({opcode})});
    };
    return TimeFunction(A5(), LoopOf(10, body)).instructions;
  };
  EXPECT_EQ(instructions(Opcode::kMaskPattern), 11);
  EXPECT_EQ(instructions(Opcode::kMaskLeading), 20);
}

Body Holding(int registers) {
  return [=](Builder& code, uint64_t, Result&) {
    std::vector<Result> values;
    for (int i = 0; i < registers; ++i) values.push_back(code.Load(uint64_t{256} * i));
    for (int i = 0; i < registers; ++i) code.Store(uint64_t{256} * i, values[i]);
  };
}

TEST(VectorFunction, RegistersBeyondThirtyTwoSpill) {
  EXPECT_EQ(TimeFunction(A5(), LoopOf(1, Holding(32))).instructions, 64);
  // A store, a barrier and a load.
  EXPECT_EQ(TimeFunction(A5(), LoopOf(1, Holding(33))).instructions, 66 + 3);
  EXPECT_EQ(MainLoop(LoopOf(10, Holding(100))).bound, Bound::kSpills);
}

TEST(VectorFunction, EachLongLoopHasItsOwnBound) {
  Builder code;
  code.Loop(4, [&](uint64_t) {
    Result sum = code.Load(0);
    code.Loop(200,
              [&](uint64_t i) { sum = code.Compute(Arithmetic::kMul, sum, code.Load(256 * i)); });
    code.Loop(300, [&](uint64_t i) { code.Compute(Arithmetic::kDiv, code.Load(256 * i), sum); });
  });
  const FunctionTime time = TimeFunction(A5(), code.program);
  ASSERT_GE(time.loops.size(), 2);
  EXPECT_EQ(time.loops[0].bound, Bound::kCarriedChain);
  EXPECT_EQ(time.loops[0].turns, 800);
  EXPECT_EQ(time.loops[1].bound, Bound::kSpecialPort);
  EXPECT_EQ(time.loops[1].least_cycles, 1200 * 2);
  Cycles sum = 0;
  for (const LoopTime& loop : time.loops) sum += loop.cycles;
  EXPECT_EQ(sum, time.cycles);
  EXPECT_EQ(time.elements, 2000 * 64);
}

// Two loops in a third, of random steps on recent values.
Program RandomNest(uint32_t seed) {
  Builder code;
  std::vector<Result> values = {code.Load(0)};
  const auto body = [&](uint32_t body_seed, uint64_t turn) {
    std::minstd_rand random(body_seed);
    const auto recent = [&] {
      const size_t back = random() % 8;
      return back == 7 || back >= values.size() ? values[0] : values[values.size() - 1 - back];
    };
    values.push_back(code.Load(turn * 32 * (random() % 9)));
    for (uint32_t left = 1 + random() % 8; left > 0; --left) {
      using enum Arithmetic;
      const Arithmetic kinds[] = {kAdd, kMul, kMax, kExp, kDiv};
      const uint32_t kind = random() % 8;
      const Result a = recent();
      if (kind < 5) values.push_back(code.Compute(kinds[kind], a, recent()));
      if (kind == 5) values.push_back(code.Add({Opcode::kReduce, ElementType::kF32}, a));
      if (kind == 6) code.Store(turn * 256, a);
      if (kind == 7) code.Add({.opcode = random() % 4 == 0 ? Opcode::kBarrier : Opcode::kGather});
    }
  };
  code.Loop(static_cast<int>(1 + seed % 7), [&](uint64_t) {
    code.Loop(static_cast<int>(2 + seed * 37 % 300), [&](uint64_t i) { body(seed * 7919, i); });
    code.Loop(static_cast<int>(2 + seed * 11 % 40), [&](uint64_t i) { body(seed * 104729, i); });
  });
  return code.program;
}

TEST(VectorFunction, LeapingOverTurnsChangesNoCycle) {
  int leapt = 0;
  for (uint32_t seed = 1; seed <= 60; ++seed) {
    const Program program = RandomNest(seed);
    const std::vector<Instruction> instructions = Lower(A5(), program, Loops(program));
    const Schedule quick = vf::Run(A5().vf, instructions);
    const Schedule plain = vf::Run(A5().vf, instructions, {.leaps = false});
    ASSERT_EQ(quick.retired, plain.retired) << seed;
    leapt += quick.simulated_cycles < plain.simulated_cycles;
  }
  EXPECT_GT(leapt, 30);
}

TEST(VectorFunction, ALongLoopIsSimulatedOnlyUntilItRepeats) {
  const Program program = LoopOf(20000, Chain(5));
  const Schedule schedule = vf::Run(A5().vf, Lower(A5(), program, Loops(program)));
  EXPECT_LT(schedule.simulated_cycles, schedule.cycles() / 20);
}

TEST(FunctionTimer, RemembersByAllThatTheTimeDependsOn) {
  const auto two_loads = [](int turns, uint64_t first, uint64_t second) {
    return LoopOf(turns, [=](Builder& code, uint64_t, Result&) {
      code.Load(first);
      code.Load(second);
    });
  };
  FunctionTimer timer(A5());
  const auto check = [&](const Program& program, size_t shapes) {
    EXPECT_EQ(timer.Time(program).cycles, TimeFunction(A5(), program).cycles);
    EXPECT_EQ(timer.shapes(), shapes);
  };
  check(two_loads(50, 0, 256), 1);
  check(two_loads(50, 4096, 8192 + 256), 1);
  check(two_loads(50, 0, 512), 2);
  check(two_loads(51, 0, 256), 3);
  for (const bool chained : {false, true}) {
    check(
        LoopOf(50, [=](Builder& code, uint64_t,
                       Result& x) { x = code.Compute(Arithmetic::kAdd, chained ? x : kNoResult); }),
        4 + chained);
  }
}

TEST(FusedLoop, CallsTogetherTakeAsLongAsTheirLoop) {
  const auto call = [](isa::VectorOp op, uint32_t to, uint32_t from, uint32_t loop) {
    return isa::VectorWork{.op = op,
                           .type = ElementType::kF32,
                           .repeats = 64,
                           .dst = {.address = to, .blocks = 8},
                           .src0 = {.address = from, .blocks = 8},
                           .loop = loop};
  };
  const Cost alone{.occupancy = 95};
  FunctionTimer timer(A5());
  FusedLoop fused(timer);
  Cycles sum = fused.Add(call(isa::VectorOp::kMuls, 0x4000, 0, 1), alone).occupancy;
  sum += fused.Add(call(isa::VectorOp::kExp, 0x8000, 0x4000, 1), alone).occupancy;
  sum += fused.Add(call(isa::VectorOp::kAdds, 0xc000, 0x8000, 1), alone).occupancy;
  const Program by_hand = LoopOf(64, [](Builder& code, uint64_t at, Result&) {
    const Result scaled = code.Compute(Arithmetic::kMul, code.Load(at));
    code.Store(0xc000 + at, code.Compute(Arithmetic::kAdd, code.Compute(Arithmetic::kExp, scaled)));
  });
  EXPECT_EQ(sum, TimeFunction(A5(), by_hand).cycles);
  EXPECT_EQ(fused.Add(call(isa::VectorOp::kAdds, 0, 0xc000, 2), alone).occupancy, 95);
  EXPECT_EQ(fused.Add(call(isa::VectorOp::kRepeatSum, 0, 0, 2), alone).occupancy, 95);
}

// A call on UB is a loop around one register instruction, so the two tables of keys must agree.
TEST(VectorKeys, FollowThoseOfTheirRegisterInstructions) {
  using enum isa::VectorOp;
  using R = RegisterOp;
  constexpr std::pair<isa::VectorOp, R> kPairs[] = {
      {kAdd, R::kAdd},   {kSub, R::kAdd},    {kAdds, R::kAdd},     {kMul, R::kMul},
      {kMuls, R::kMul},  {kMax, R::kLogic},  {kMin, R::kLogic},    {kAnd, R::kLogic},
      {kAbs, R::kUnary}, {kRelu, R::kUnary}, {kExp, R::kExp32},    {kLn, R::kLn32},
      {kDiv, R::kDiv32}, {kSqrt, R::kDiv32}, {kSelect, R::kLogic}, {kCompare, R::kLogic}};
  const auto around = [](const auto& pair) {
    return A5().vector.ops[isa::Index(pair.first)].latency_cycles -
           static_cast<Cycles>(A5().vf.ops[isa::Index(pair.second)].latency);
  };
  for (const auto& pair : kPairs) EXPECT_EQ(around(pair), around(kPairs[0])) << Name(pair.second);
}

}  // namespace
}  // namespace aicsim::models::vf
