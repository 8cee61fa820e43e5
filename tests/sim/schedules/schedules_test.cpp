// The verdict against what happens: a program whose results depend on the schedule, or on what
// fresh memory holds, must get an error.
#include <gtest/gtest.h>

#include "acl/acl.h"
#include "sim/runtime/session.h"
#include "tests/sim/schedules/loose_chip.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

constexpr size_t kSlotBytes = kSlotElements * sizeof(int32_t);

int32_t* Allocate(size_t slots) {
  void* pointer = nullptr;
  aclrtMalloc(&pointer, slots * kSlotBytes, ACL_MEM_MALLOC_HUGE_FIRST);
  return static_cast<int32_t*>(pointer);
}

// Slots that neither the host nor a kernel writes are no results.
std::array<bool, kGmSlots> Results(const Job& job) {
  std::array<bool, kGmSlots> results{};
  for (int slot = 0; slot < kGmSlots; ++slot) results[slot] = job.inputs[slot].has_value();
  for (const Job::Launch& launch : job.launches) {
    for (const Step& step : std::span(launch.script.steps).first(launch.script.length)) {
      if (step.action == Action::kStore)
        std::fill_n(&results[size_t{step.b} * kMostBlocks], launch.script.blocks, true);
    }
  }
  return results;
}

std::vector<uint32_t> Outputs(const Job& job, const LooseRun& run) {
  std::vector<uint32_t> outputs;
  for (int slot = 0; const bool is_result : Results(job)) {
    if (is_result) outputs.push_back(run.gm[slot]);
    ++slot;
  }
  return outputs;
}

std::vector<uint32_t> Simulate(const Job& job) {
  int32_t* gm = Allocate(kGmSlots);
  int32_t* counters = Allocate(kMostBlocks * job.launches.size());
  const size_t counter_bytes = kMostBlocks * job.launches.size() * kSlotBytes;
  aclrtMemset(counters, counter_bytes, 0, counter_bytes);
  for (size_t slot = 0; slot < kGmSlots; ++slot) {
    if (!job.inputs[slot]) continue;
    const std::vector<uint32_t> values(kSlotElements, *job.inputs[slot]);
    aclrtMemcpy(gm + slot * kSlotElements, kSlotBytes, values.data(), kSlotBytes,
                ACL_MEMCPY_HOST_TO_DEVICE);
  }
  std::array<aclrtStream, 2> streams{};
  aclrtEvent event = nullptr;
  for (aclrtStream& stream : streams) aclrtCreateStream(&stream);
  aclrtCreateEvent(&event);
  for (size_t i = 0; const Job::Launch& launch : job.launches) {
    if (launch.follows_event) {
      aclrtRecordEvent(event, streams[1 - launch.stream]);
      aclrtStreamWaitEvent(streams[launch.stream], event);
    }
    LaunchScript(launch.script, gm, counters + i++ * kMostBlocks * kSlotElements,
                 streams[launch.stream]);
  }
  aclrtSynchronizeDevice();
  std::vector<uint32_t> outputs;
  for (size_t slot = 0; const bool is_result : Results(job)) {
    std::array<uint32_t, kSlotElements> values{};
    const int32_t* source = gm + slot++ * kSlotElements;
    if (!is_result) continue;
    aclrtMemcpy(values.data(), kSlotBytes, source, kSlotBytes, ACL_MEMCPY_DEVICE_TO_HOST);
    outputs.push_back(values[0]);
  }
  aclrtDestroyEvent(event);
  for (aclrtStream stream : streams) aclrtDestroyStream(stream);
  aclrtFree(counters);
  aclrtFree(gm);
  return outputs;
}

bool ResultsDiffer(const Job& job, uint32_t schedules) {
  const std::vector<uint32_t> first = Outputs(job, RunLoosely(job, 0));
  for (uint32_t seed = 1; seed < schedules; ++seed) {
    if (Outputs(job, RunLoosely(job, seed)) != first) return true;
  }
  return false;
}

bool OrderDiffers(const Job& job) {
  const uint64_t first = RunLoosely(job, 0).order;
  for (uint32_t seed = 1; seed < 5000; ++seed) {
    if (RunLoosely(job, seed).order != first) return true;
  }
  return false;
}

// An error on steady results must rest on two accesses that do come in either order. Their data is
// then overwritten or equal in this program, by the chance of its other steps.
TEST(Schedules, ResultsThatCanDifferGetAnErrorAndEachErrorHasItsSchedule) {
  constexpr uint32_t kJobs = 1000;
  sim::Session session({.quiet = true});
  uint32_t differing = 0;
  uint32_t passed = 0;
  for (uint32_t seed = 0; seed < kJobs; ++seed) {
    const Job job = RandomJob(seed);
    const std::vector<uint32_t> outputs = Simulate(job);
    const models::Findings findings = std::exchange(session.device().findings(), {});
    SCOPED_TRACE(std::to_string(seed) + "\n" + Listing(job) + Summarize(findings.all()));
    if (ResultsDiffer(job, findings.all().empty() ? 30 : 200)) {
      EXPECT_TRUE(findings.has_error());
      ++differing;
    } else if (findings.has_error()) {
      EXPECT_TRUE(OrderDiffers(job));
    } else {
      EXPECT_EQ(outputs, Outputs(job, RunLoosely(job, 0)));
      ++passed;
    }
  }
  std::printf("of %u programs, %u differ and %u pass\n", kJobs, differing, passed);
  EXPECT_GT(differing, kJobs / 10);
  EXPECT_GT(passed, kJobs / 2);
}

}  // namespace
}  // namespace aicsim::test
