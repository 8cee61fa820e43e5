// Streams, events, faults, devices and host threads.
#include <gmock/gmock.h>
#include <malloc.h>

#include <thread>

#include "acl/acl.h"
#include "kernel_operator.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using models::KernelType;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr uint64_t kLong = 100'000;  // Operations, which take far longer than a launch's overhead.

aclrtStream NewStream() {
  aclrtStream stream = nullptr;
  EXPECT_EQ(aclrtCreateStream(&stream), ACL_SUCCESS);
  return stream;
}

aclrtEvent Record(aclrtStream stream) {
  aclrtEvent event = nullptr;
  aclrtCreateEvent(&event);
  EXPECT_EQ(aclrtRecordEvent(event, stream), ACL_SUCCESS);
  return event;
}

int32_t* NewWord() {
  void* word = nullptr;
  EXPECT_EQ(aclrtMalloc(&word, 64, ACL_MEM_MALLOC_HUGE_FIRST), ACL_SUCCESS);
  aclrtMemset(word, 64, 0, 64);
  return static_cast<int32_t*>(word);
}

int32_t Fetch(const int32_t* word) {
  int32_t value = -1;
  aclrtSynchronizeDevice();
  EXPECT_EQ(aclrtMemcpy(&value, 4, word, 4, ACL_MEMCPY_DEVICE_TO_HOST), ACL_SUCCESS);
  return value;
}

void Launch(aclrtStream stream, const std::string& name, const std::function<void()>& body,
            uint32_t blocks = 1, KernelType type = KernelType::kVector) {
  sim::LaunchOnStream({.name = name, .type = type, .cube = {body}, .vector = {body}}, blocks,
                      stream);
}

void Spend(aclrtStream stream, const std::string& name, uint64_t operations, uint32_t blocks = 1) {
  Launch(stream, name, [=] { core::SpendOperations(operations); }, blocks);
}

// word = word * factor + addend, after some work.
void Update(aclrtStream stream, int32_t* word, int factor, int addend, uint64_t operations = 0) {
  Launch(stream, "update", [=] {
    core::SpendOperations(operations);
    AscendC::WriteGmByPassDCache(word, AscendC::ReadGmByPassDCache(word) * factor + addend);
  });
}

void Crash(aclrtStream stream, KernelType type = KernelType::kVector) {
  Launch(stream, "crash", [] { core::Fail({isa::FaultKind::kCrash, "it broke"}); }, 1, type);
}

class Streams : public testing::Test {
 protected:
  const std::vector<sim::LaunchProfile>& launches() { return session.device().launches(); }
  const sim::LaunchProfile& Named(const std::string& name) {
    return launches().at(std::ranges::find(launches(), name, &sim::LaunchProfile::kernel) -
                         launches().begin());
  }
  std::string Findings() { return Summarize(session.device().findings().all()); }

  sim::Session session{{.quiet = true}};
  aclrtStream first = NewStream();
  aclrtStream second = NewStream();
};

TEST_F(Streams, RunOnlyAsFarAsTheHostWaits) {
  Spend(first, "long", kLong);
  Spend(second, "short", 1);
  EXPECT_TRUE(launches().empty());
  aclrtSynchronizeStream(second);
  ASSERT_EQ(launches().size(), 1);
  EXPECT_EQ(launches()[0].kernel, "short");
  aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY;
  EXPECT_EQ(aclrtStreamQuery(first, &status), ACL_SUCCESS);
  EXPECT_EQ(status, ACL_STREAM_STATUS_COMPLETE);
  EXPECT_EQ(launches().size(), 2);
}

TEST_F(Streams, LeaveAGapBetweenTheirLaunches) {
  Spend(first, "a", kLong);
  Spend(first, "b", kLong);
  aclrtSynchronizeDevice();
  const models::Platform& platform = session.device().platform();
  EXPECT_EQ(Named("a").place.begin, 0);
  EXPECT_NEAR(Named("b").place.begin - Named("a").cycles,
              platform.FromNanoseconds(platform.launch.gap_ns), 1);
  EXPECT_GT(platform.launch.gap_ns, 0);
}

TEST_F(Streams, OverlapWhereCoresAreFree) {
  aclrtEvent start = Record(first);
  Spend(first, "a", kLong, 24);
  Spend(second, "b", kLong, 24);
  aclrtStreamWaitEvent(first, Record(second));
  float ms = 0;
  ASSERT_EQ(aclrtEventElapsedTime(&ms, start, Record(first)), ACL_SUCCESS);
  const models::Cycles total = sim::Elapsed(launches());
  EXPECT_LT(total, 1.1 * Named("a").cycles);
  EXPECT_FLOAT_EQ(1000 * ms, session.device().platform().Microseconds(total));
  EXPECT_NE(Named("a").place.stream, Named("b").place.stream);
}

TEST_F(Streams, TakeTurnsWhereCoresAreNot) {
  Spend(first, "a", kLong, 48);
  Spend(second, "b", kLong, 48);
  aclrtSynchronizeDevice();
  EXPECT_GT(sim::Elapsed(launches()), 1.7 * Named("a").cycles);
}

TEST_F(Streams, AWaitIsForTheRecordingBeforeIt) {
  int32_t* word = NewWord();
  Update(first, word, 1, 5, kLong);
  aclrtEvent event = Record(first);
  aclrtStreamWaitEvent(second, event);
  Update(second, word, 3, 0);
  Spend(first, "later", 10 * kLong);
  aclrtRecordEvent(event, first);
  EXPECT_EQ(Fetch(word), 15);
  EXPECT_NEAR(launches()[1].place.begin, launches()[0].end(), 1);
  EXPECT_EQ(launches()[2].kernel, "later");
  EXPECT_EQ(Findings(), "");
}

TEST_F(Streams, CopiesTakeTheirTurn) {
  int32_t* word = NewWord();
  void* pinned = nullptr;
  aclrtMallocHost(&pinned, 4);
  auto& result = *static_cast<int32_t*>(pinned) = -1;
  Update(first, word, 1, 7);
  aclrtMemcpyAsync(pinned, 4, word, 4, ACL_MEMCPY_DEVICE_TO_HOST, first);
  aclrtMemsetAsync(word, 4, 0, 4, first);
  Update(first, word, 1, 2);
  EXPECT_EQ(result, -1);
  int32_t pageable = -1;
  aclrtMemcpyAsync(&pageable, 4, word, 4, ACL_MEMCPY_DEVICE_TO_HOST, first);
  EXPECT_EQ(pageable, 2);
  EXPECT_EQ(result, 7);
  aclrtFreeHost(pinned);
}

TEST_F(Streams, AFreeRunsWhatIsQueued) {
  int32_t* word = NewWord();
  Update(first, word, 1, 1);
  aclrtFree(word);
  EXPECT_TRUE(Named("update").completed);
  EXPECT_THAT(Findings(), HasSubstr("aclrtFree frees, and nothing orders them"));
}

TEST_F(Streams, ARaceIsFoundAmongManyAccessesAndLaunches) {
  constexpr int kWords = 150'000;
  void* memory = nullptr;
  aclrtMalloc(&memory, kWords * sizeof(int32_t), ACL_MEM_MALLOC_HUGE_FIRST);
  auto* words = static_cast<int32_t*>(memory);
  const auto write = [&](aclrtStream stream, int begin, int end) {
    Launch(stream, "write", [=] {
      for (int i = begin; i < end; i += 2) AscendC::WriteGmByPassDCache(words + i, i);
    });
  };
  write(first, 0, kWords);
  for (int i = 0; i < 100; ++i) write(first, 1000, 1100);
  write(second, 1, 2000);
  EXPECT_EQ(aclFinalize(), ACL_SUCCESS);
  EXPECT_EQ(Findings(), "");
  write(second, 10, 11);
  aclrtSynchronizeStream(second);
  EXPECT_THAT(Findings(), HasSubstr("write after write in bytes [40, 44)"));
}

TEST_F(Streams, ASynchronisationOrdersOnlyWhatIsQueuedLater) {
  int32_t* word = NewWord();
  Update(first, word, 1, 1);
  Spend(second, "long", kLong);
  Update(second, word, 1, 1);
  aclrtSynchronizeStream(first);
  EXPECT_EQ(Findings(), "");
  aclrtSynchronizeStream(second);
  EXPECT_THAT(Findings(), HasSubstr("error race"));
}

TEST_F(Streams, AFullOneMakesTheHostWait) {
  constexpr size_t kLaunches = sim::Scheduler::kStreamDepth + 50;
  for (size_t i = 0; i < kLaunches; ++i) Spend(first, "tiny", 1);
  EXPECT_THAT(launches().size(), testing::AllOf(testing::Gt(50), testing::Lt(100)));
  aclrtDestroyStream(first);
  EXPECT_EQ(launches().size(), kLaunches);
}

TEST_F(Streams, MoreOfThemThanCoresAllRun) {
  for (int i = 0; i < 200; ++i) Spend(NewStream(), "tiny", 1);
  aclrtSynchronizeDevice();
  EXPECT_EQ(launches().size(), 200);
}

TEST_F(Streams, ATaskFollowsOnlyWhatTheProgramOrdered) {
  const auto last_task = [&](aclrtStream stream) {
    Spend(stream, "task", 1);
    return session.runtime().FindStream(stream)->tasks.back();
  };
  const uint32_t number = session.runtime().FindStream(first)->number;
  const sim::TaskNumber produced = last_task(first).number;
  NewWord();  // A blocking call runs what is queued.
  EXPECT_FALSE(last_task(second).after.Follows(number, produced));
  aclrtStreamWaitEvent(second, Record(first));
  EXPECT_TRUE(last_task(second).after.Follows(number, produced));

  const sim::TaskNumber later = last_task(first).number;
  EXPECT_FALSE(last_task(second).after.Follows(number, later));
  aclrtSynchronizeStream(first);
  EXPECT_TRUE(last_task(second).after.Follows(number, later));
}

TEST_F(Streams, AFaultSticksToItsStream) {
  int32_t* word = NewWord();
  Update(second, word, 1, 4, kLong);
  Crash(first);
  Spend(first, "after", 1);
  aclrtEvent event = Record(first);
  aclrtGetLastError(ACL_RT_THREAD_LEVEL);
  EXPECT_EQ(aclrtSynchronizeStream(second), ACL_SUCCESS);
  EXPECT_EQ(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), ACL_SUCCESS);
  for (const aclError error :
       {aclrtSynchronizeStream(first), aclrtSynchronizeStream(first), aclrtSynchronizeEvent(event),
        aclrtSynchronizeDevice(), aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL),
        aclrtGetLastError(ACL_RT_THREAD_LEVEL)}) {
    EXPECT_EQ(error, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
  }
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_SUCCESS);
  EXPECT_THAT(aclGetRecentErrMsg(), HasSubstr("kernel crash: it broke"));
  EXPECT_EQ(Fetch(word), 4);
  EXPECT_TRUE(Named("after").completed);
  EXPECT_EQ(session.device().findings().all().at(0).kernel, "crash");
  EXPECT_EQ(session.exit_status(), sim::kExitFault);
  aclrtDestroyStream(first);
  EXPECT_EQ(aclrtSynchronizeDevice(), ACL_SUCCESS);
}

TEST_F(Streams, StopOnFailureLeavesTheRestOutUntilAReset) {
  ASSERT_EQ(aclrtSetStreamFailureMode(first, ACL_STOP_ON_FAILURE), ACL_SUCCESS);
  int32_t* word = NewWord();
  Crash(first, KernelType::kCube);
  Update(first, word, 1, 1);
  EXPECT_EQ(aclrtSynchronizeStream(first), ACL_ERROR_RT_AICORE_EXCEPTION);
  EXPECT_EQ(aclrtMemsetAsync(word, 4, 1, 4, second), ACL_ERROR_RT_AICORE_EXCEPTION);
  EXPECT_EQ(Fetch(word), 0);
  aclrtResetDeviceForce(0);
  aclrtSetDevice(0);
  Update(NewStream(), word, 1, 9);
  EXPECT_EQ(aclrtSynchronizeDevice(), ACL_SUCCESS);
  EXPECT_EQ(Fetch(word), 9);
}

TEST_F(Streams, TheLastResetDestroysThem) {
  aclrtSetDevice(0);
  aclrtSetDevice(0);
  aclrtResetDevice(0);
  Spend(first, "queued", 1);
  aclrtResetDevice(0);
  EXPECT_EQ(launches().size(), 1);
  EXPECT_EQ(aclrtDestroyStream(first), ACL_ERROR_INVALID_PARAM);
  EXPECT_EQ(Findings(), "");
  Spend(second, "refused", 1);
  EXPECT_THAT(Findings(), HasSubstr("<<<...>>>: the stream was never created, or is destroyed"));
}

TEST_F(Streams, OverlappingLaunchesAreCheckedApart) {
  for (const auto& [stream, name] : {std::pair(first, "races"), {second, "clean"}}) {
    int32_t* word = NewWord();
    Launch(stream, name, [=] { AscendC::WriteGmByPassDCache(word, 1); }, stream == first ? 2 : 1);
  }
  aclrtSynchronizeDevice();
  ASSERT_EQ(session.device().findings().all().size(), 1) << Findings();
  EXPECT_EQ(session.device().findings().all()[0].kernel, "races");
  EXPECT_EQ(Named("races").instructions, 2 * Named("clean").instructions);
}

TEST_F(Streams, EachDeviceHasItsOwnChipAndMemory) {
  int32_t* near = NewWord();
  Spend(first, "on 0", kLong, 48);
  Update(first, near, 1, 6);
  aclrtEvent produced = Record(first);

  ASSERT_EQ(aclrtSetDevice(7), ACL_SUCCESS);
  size_t free = 0;
  size_t total = 0;
  aclrtGetMemInfo(ACL_HBM_MEM, &free, &total);
  EXPECT_EQ(free, total);
  int32_t* far = NewWord();
  aclrtStream stream = NewStream();
  Spend(stream, "on 7", kLong, 48);
  aclrtStreamWaitEvent(stream, produced);
  aclrtMemcpyAsync(far, 4, near, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, stream);
  Update(stream, far, 7, 0);
  EXPECT_EQ(Fetch(far), 42);
  EXPECT_EQ(Named("on 7").place.device, 7);
  EXPECT_EQ(Named("on 7").place.begin, Named("on 0").place.begin);
  EXPECT_NEAR(launches().back().place.begin, Named("update").end(), 1);
  EXPECT_EQ(aclrtFree(near) | aclrtFree(far), ACL_SUCCESS);
  EXPECT_EQ(Findings(), "");
}

TEST_F(Streams, HostThreadsKeepTheirOwnDevice) {
  std::array<int32_t, 4> results{};
  std::array<int32_t, 4> devices{};
  {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i) {
      threads.emplace_back([&, i] {
        aclrtSetDevice(i % 2 + 1);
        aclrtStream stream = NewStream();
        int32_t* word = NewWord();
        for (int turn = 0; turn < 50; ++turn) {
          Update(stream, word, 1, i + 1);
          if (turn % 7 == 0) aclrtSynchronizeStream(stream);
        }
        results[i] = Fetch(word);
        aclrtGetDevice(&devices[i]);
        aclrtFree(word);
        aclrtResetDevice(i % 2 + 1);
      });
    }
  }
  EXPECT_THAT(results, ElementsAre(50, 100, 150, 200));
  EXPECT_THAT(devices, ElementsAre(1, 2, 1, 2));
  aclrtGetDevice(devices.data());
  EXPECT_EQ(devices[0], 0);
  EXPECT_EQ(Findings(), "");
}

// The heap's growth for each repeat of `step`, once bounded histories have filled.
double BytesKeptBy(int repeats, const std::function<void()>& step) {
  const auto in_use_after_repeats = [&] {
    for (int i = 0; i < repeats; ++i) step();
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
  };
  const double before = in_use_after_repeats();
  return (in_use_after_repeats() - before) / repeats;
}

TEST_F(Streams, WhatIsDestroyedKeepsNoMemory) {
  const auto churn = [] {
    aclrtFree(NewWord());
    aclrtStream stream = NewStream();
    aclrtDestroyEvent(Record(stream));
    aclrtDestroyStream(stream);
  };
  EXPECT_LT(BytesKeptBy(2000, churn), 8);
}

TEST_F(Streams, ALaunchKeepsOnlyItsTotals) {
  const auto launch = [&] {
    Spend(first, "wide", 1, 48);
    aclrtSynchronizeStream(first);
  };
  EXPECT_LT(BytesKeptBy(256, launch), 1024);
}

TEST(StreamReports, PlaceEachLaunch) {
  const ScratchFolder folder;
  sim::Session session({.out = folder.path(), .reports = {.vcd = true}, .quiet = true});
  const auto work = [] {
    for (int i = 0; i < 3; ++i) {
      core::SpendOperations(1000);
      AscendC::Duplicate(AscendC::LocalTensor<float>(AscendC::TPosition::VECCALC, 0, 64), 1.0F, 64);
    }
  };
  Launch(NewStream(), "a", work);
  Launch(NewStream(), "b", work);
  aclrtSetDevice(2);
  Launch(NewStream(), "c", work);
  aclFinalize();
  session.WriteOutputs();
  const auto file = [&](const char* name) { return sim::ReadFile(folder.path() / name, 1 << 24); };
  EXPECT_THAT(file("trace.json"),
              AllOf(HasSubstr("device 0 stream 1"), HasSubstr("device 0 stream 2"),
                    HasSubstr("device0.core0.veccore1"), HasSubstr("device2.core0.veccore0")));
  EXPECT_THAT(file("pipes.vcd"), HasSubstr("device2"));
  EXPECT_THAT(file("summary.json"), AllOf(HasSubstr("\"device\": 2"), HasSubstr("elapsed_us")));
  EXPECT_THAT(sim::SummaryText(session), HasSubstr("on device 2, stream 4, from 0.00 us"));
  for (size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(session.reports()->ExplanationJson(i).find("Another launch") != std::string::npos,
              session.device().launches()[i].kernel != "c");
    EXPECT_NE(session.reports()->Explain(i), nullptr);
  }
}

}  // namespace
}  // namespace aicsim::test
