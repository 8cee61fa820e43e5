#include "sim/io/atomic_file.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "sim/io/user_text.h"
#include "sim/runtime/worker_pool.h"
#include "tests/support/scratch_folder.h"

namespace aicsim::sim {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class AtomicFileTest : public testing::Test {
 protected:
  static TaskResult InAnotherProcess(const std::function<void()>& action) {
    TaskResult result;
    WorkerPool pool(1);
    pool.Submit([&] { return action(), ""; }, [&](TaskResult done) { result = std::move(done); });
    pool.WaitForAll();
    return result;
  }

  test::ScratchFolder folder_;
  const fs::path path_ = folder_.Write("result", "earlier");
};

TEST_F(AtomicFileTest, ChangesNothingUntilItIsCommitted) {
  AtomicFile file(path_);
  file.Write("later");
  EXPECT_EQ(ReadFile(path_, 100), "earlier");
  file.Commit();
  EXPECT_EQ(ReadFile(path_, 100), "later");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(AtomicFileTest, AKilledWriterLeavesTheEarlierFile) {
  const TaskResult result = InAnotherProcess([&] {
    AtomicFile file(path_);
    file.Write("half");
    std::raise(SIGKILL);
  });
  EXPECT_FALSE(result.ok);
  EXPECT_THAT(result.text, HasSubstr("died"));
  EXPECT_EQ(ReadFile(path_, 100), "earlier");
}

TEST_F(AtomicFileTest, RunningOutOfSpaceIsAnErrorAndLeavesTheEarlierFile) {
  const TaskResult result = InAnotherProcess([&] {
    const rlimit four_bytes{4, 4};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &four_bytes);
    WriteFileAtomically(path_, "more than fits");
  });
  EXPECT_THAT(result.text, HasSubstr("cannot write " + path_.string()));
  EXPECT_EQ(ReadFile(path_, 100), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(AtomicFileTest, WritesThroughLinksAndMakesFolders) {
  fs::create_symlink(path_, folder_.path() / "link");
  WriteFileAtomically(folder_.path() / "link", "later");
  EXPECT_EQ(ReadFile(path_, 100), "later");
  WriteFileAtomically(folder_.path() / "a" / "b" / "c", "new");
  EXPECT_EQ(ReadFile(folder_.path() / "a" / "b" / "c", 100), "new");
  EXPECT_THAT(test::Refusal([&] { WriteFileAtomically(folder_.path(), ""); }),
              HasSubstr("directory"));
}

TEST(WorkerPoolTest, ReturnsLongResultsOfMoreTasksThanWorkers) {
  std::vector<std::string> results(7);
  WorkerPool pool(3);
  for (size_t i = 0; i < results.size(); ++i) {
    pool.Submit([i] { return std::string(50'000 * i, 'x'); },
                [&results, i](TaskResult result) { results[i] = std::move(result.text); });
  }
  pool.WaitForAll();
  for (size_t i = 0; i < results.size(); ++i) EXPECT_EQ(results[i].size(), 50'000 * i);
}

}  // namespace
}  // namespace aicsim::sim
