// The vector built-ins, and the start-up time of a small run.

#include <fstream>

#include "kernels/builtin/add/add.h"
#include "kernels/builtin/builtin.h"
#include "tests/bench/measure.h"

namespace aicsim::bench {
namespace {

constexpr int64_t kElements = 1 << 26;
constexpr uint32_t kTile = 8192;

// As for memcpy, every page is in place before the clock starts.
Outcome AddLaunch() {
  sim::Session session({.device = {.threads = 1}, .quiet = true});
  builtin::Array x{isa::ElementType::kF16, {kElements}}, y = x, z = x;
  uint64_t seed = 0;
  for (builtin::Array* array : {&x, &y, &z}) {
    array->data = static_cast<uint8_t*>(session.device().Allocate(array->bytes()));
    builtin::FillRandom(*array, ++seed);
    session.device().NoteHostWrite(array->data, array->bytes());
  }
  const auto blocks =
      static_cast<uint32_t>(session.device().platform().cores(isa::CoreKind::kVector));
  const double seconds = Seconds([&] {
    builtin::LaunchAdd(x.data, y.data, z.data, kElements, {x.type, blocks, kTile, 2}, false);
  });
  return {seconds, seconds / MemcpySeconds(3 * x.bytes())};
}

Outcome RandomInput() {
  builtin::Array matrix{isa::ElementType::kF16, {4096, 4096}};
  std::vector<uint8_t> bytes(matrix.bytes());
  matrix.data = bytes.data();
  const double seconds = Seconds([&] { builtin::FillRandom(matrix, 1); });
  return {seconds, seconds / MemcpySeconds(matrix.bytes())};
}

// Ten more launches, so that starting up and compiling do not count.
double GeluSeconds(const std::string& form) {
  const auto seconds = [&](const char* launches) {
    return Aicsim("run gelu_forms.asc -q --platform Ascend950PR_9589 -- " + form + launches)
        .seconds;
  };
  return (seconds(" 11") - seconds(" 1")) / 10;
}

// The program times itself.
Outcome SimtRatio(const std::string& program) {
  Aicsim("run " + program + " -q --platform Ascend950PR_9589 --enable-simt -- seconds");
  double measured = 0;
  double baseline = 0;
  std::ifstream(ScratchFolder() / "seconds") >> measured >> baseline;
  return {measured, measured / baseline};
}

}  // namespace

void AddVectorCases() {
  std::filesystem::copy(AICSIM_BENCH_FOLDER "/simt_add.asc", ScratchFolder());
  AddCase("simt/add", 10, "x a loop", [] { return SimtRatio("simt_add.asc"); });
  AddCase("simt/strided_add", 10, "x a loop", [] { return SimtRatio("simt_add.asc -DSTRIDED"); });
  std::filesystem::copy(AICSIM_BENCH_FOLDER "/simt_scatter.asc", ScratchFolder());
  AddCase("simt/scatter_growth", 3, "x an eighth", [] { return SimtRatio("simt_scatter.asc"); });
  std::filesystem::copy(AICSIM_BENCH_FOLDER "/gelu_forms.asc", ScratchFolder());
  AddCase("gelu/registers", 2, "x in UB", [] {
    const double seconds = GeluSeconds("registers");
    return Outcome{seconds, seconds / GeluSeconds("ub")};
  });
  AddCase("add/default", 50, " ms", [] {
    const double seconds = Aicsim("run add").seconds;
    return Outcome{seconds, 1e3 * seconds};
  });
  AddCase("add/ten_times", 11, "x", [] {
    const double seconds = Aicsim("run add n=1e7 --no-check").seconds;
    return Outcome{seconds, seconds / Aicsim("run add n=1e6 --no-check").seconds};
  });
  for (const std::string kernel : {"gelu n=2^24", "softmax m=4096 n=4096"}) {
    AddCase(kernel.substr(0, kernel.find(' ')), 0, "x add", [=] {
      const double seconds = Aicsim("run " + kernel + " --no-check").seconds;
      return Outcome{seconds,
                     seconds / Aicsim("run add n=2^24 blocks=auto tile=4096 --no-check").seconds};
    });
  }
  AddCase("add/launch", 4, "x memcpy", AddLaunch);
  AddCase("random_input", 0, "x memcpy", RandomInput);
}

}  // namespace aicsim::bench
