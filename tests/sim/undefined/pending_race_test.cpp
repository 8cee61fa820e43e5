// A race whose read is tainted is an error only if something uses the data.
#include <gtest/gtest.h>

#include "isa/transfer/data_copy.h"
#include "sim/checker/undefined_flow.h"

namespace aicsim::test {
namespace {

using isa::Operand;
using isa::Severity;

class PendingRace : public testing::Test {
 protected:
  // Loads four blocks, of which the third races with a write.
  PendingRace() {
    in_gm.OnHostWrite(allocation, allocation.range);
    flow.BeginLaunch(models::kCoresPerGroup, "kernel");
    Copy(kUb, start, 4, flow.AddPendingRace({.kind = isa::FaultKind::kRace, .message = "a race"}));
  }

  void Copy(const Operand& dst, const Operand& src, uint64_t blocks,
            std::optional<sim::RaceId> race = {}) {
    const isa::DataCopy copy{.dst = dst, .src = src, .block_len = blocks};
    isa::Description description;
    description.Reset(kTarget);
    copy.Describe(description);
    const models::Event event{.core = 1,
                              .description = &description,
                              .type = &isa::kInstructionType<isa::DataCopy>,
                              .instruction = &copy};
    if (race) flow.Taint(event, description.accesses.front(), {start + 64, {32}}, *race);
    flow.OnInstruction(event);
  }

  Severity Verdict() {
    in_gm.ReviewRaces(findings);
    EXPECT_EQ(findings.all().size(), 1);
    return findings.all().at(0).severity;
  }

  static constexpr Operand kUb = {.memory = isa::Memory::kUb};
  static constexpr isa::Target kTarget = [] {
    isa::Target target;
    target.memory_bytes[Index(isa::Memory::kUb)] = 4096;
    return target;
  }();

  models::GlobalMemory gm{1 << 20};
  const models::Allocation& allocation = gm.Allocate(1024);
  const Operand start = {.address = allocation.range.begin};
  sim::UndefinedGm in_gm;
  models::Findings findings;
  sim::UndefinedFlow flow{gm, in_gm, [] {}, findings};
};

TEST_F(PendingRace, WarnsIfTheRacedBytesStayOnChip) {
  Copy(start + 512, kUb, 2);
  flow.EndLaunch(true);
  EXPECT_EQ(Verdict(), Severity::kWarning);
  EXPECT_EQ(findings.all()[0].message, "raced data that nothing uses: a race");
}

TEST_F(PendingRace, KeepsItsLaunchWhenItBecomesAWarning) {
  Copy(start + 512, kUb, 3);
  flow.EndLaunch(true);
  models::Finding error = std::exchange(findings, {}).all().at(0);
  error.launch = 7;
  findings.Add(error);
  in_gm.OnFree(start.address);
  EXPECT_EQ(Verdict(), Severity::kWarning);
  EXPECT_EQ(findings.all()[0].launch, 7);
}

TEST_F(PendingRace, IsAnErrorForAsLongAsTheyAreInGm) {
  Copy(start + 512, kUb, 3);
  flow.EndLaunch(true);
  EXPECT_EQ(Verdict(), Severity::kError);
  in_gm.OnHostRead(allocation, {start.address, start.address + 576}, findings);
  in_gm.OnFree(start.address);
  EXPECT_EQ(Verdict(), Severity::kWarning);
}

TEST_F(PendingRace, StaysAnErrorOnceTheHostHasReadThem) {
  Copy(start + 512, kUb, 3);
  flow.EndLaunch(true);
  in_gm.OnHostRead(allocation, allocation.range, findings);
  in_gm.OnFree(start.address);
  EXPECT_EQ(Verdict(), Severity::kError);
}

}  // namespace
}  // namespace aicsim::test
