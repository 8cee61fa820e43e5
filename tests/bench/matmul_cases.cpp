// Matmuls as whole processes, with the hazard checker on and without the Eigen check.
#include <fmt/core.h>
#include <malloc.h>

#include <cmath>

#include "kernels/builtin/builtin.h"
#include "tests/bench/measure.h"

namespace aicsim::bench {
namespace {

constexpr int kSize = 4096;
constexpr const char* kObjectProgram = "matmul_object.asc";

struct Problem {
  int m = kSize;
  int n = kSize;
  int k = kSize;
  std::string keys = "";
  bool on_object = false;  // A user's program on the Matmul object, with `keys` as its flags.

  std::string Command(const std::string& options) const {
    if (on_object)
      return fmt::format("run {} -q -DSHAPE={},{},{}{} {}", kObjectProgram, m, n, k, keys, options);
    return fmt::format("run matmul m={} n={} k={}{} {}", m, n, k, keys, options);
  }
  const Process& WithNumerics(int threads = 1) const {
    return Aicsim(Command(fmt::format("--no-check --threads {}", threads)));
  }
  const Process& TimingOnly() const { return Aicsim(Command("--timing-only")); }
  double SecondsPerFlop() const { return WithNumerics().seconds / (2.0 * m * n * k); }
  double SecondsPerInstruction() const {
    return TimingOnly().seconds / Instructions(Command("--timing-only"));
  }
};

const Problem kSquare;

Outcome Ratio(const Process& process, double baseline_seconds) {
  return {process.seconds, process.seconds / baseline_seconds};
}

// A timing-only run within this process, as users cannot turn the checker off.
Process InProcess(const Problem& problem, bool checks) {
  const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double heap_before = heap();
  sim::Session session({.device = {.timing_only = true, .check_hazards = checks}, .quiet = true});
  const builtin::Request request{{fmt::format("m={}", problem.m), fmt::format("n={}", problem.n),
                                  fmt::format("k={}", problem.k)}};
  const double seconds =
      Seconds([&] { RunBuiltin(builtin::FindBuiltin("matmul"), request, session); }, 1);
  return {seconds, (heap() - heap_before) / 1e6};
}

void AddCheckerCases() {
  AddCase("checker/time", 30, "% more", [] {
    double with = INFINITY;
    double without = INFINITY;
    for (int run = 0; run < 7; ++run) {
      without = std::min(without, InProcess(kSquare, false).seconds);
      with = std::min(with, InProcess(kSquare, true).seconds);
    }
    return Outcome{with, 100 * (with / without - 1)};
  });
  AddCase("checker/ten_times/memory", 1.1, "x", [] {
    const auto cost = [](const Problem& problem) {
      const Process with = InProcess(problem, true);
      return Process{with.seconds, with.megabytes - InProcess(problem, false).megabytes};
    };
    const Process longer = cost({.k = 10 * kSize});
    return Outcome{longer.seconds, longer.megabytes / cost(kSquare).megabytes};
  });
}

void AddSquareCases() {
  for (const int threads : {1, 2}) {
    AddCase(fmt::format("matmul/f16/threads:{}", threads), 1.5, "x sgemm",
            [=] { return Ratio(kSquare.WithNumerics(threads), SgemmSeconds(kSize, threads)); });
  }
  for (const std::string type : {"bf16", "f32", "i8"}) {
    AddCase("matmul/" + type, 1.3, "x f16", [=] {
      return Ratio(Problem{.keys = " dtype=" + type}.WithNumerics(),
                   kSquare.WithNumerics().seconds);
    });
  }
  AddCase("matmul/timing_only", 0.1, "x sgemm",
          [] { return Ratio(kSquare.TimingOnly(), SgemmSeconds(kSize, 1)); });
  AddCase("matmul/timing_only/memory", 100, " MB",
          [] { return Outcome{kSquare.TimingOnly().seconds, kSquare.TimingOnly().megabytes}; });
  AddCase("matmul/timeline", 3, "x timing only", [] {
    return Ratio(Aicsim(kSquare.Command("--timing-only --out timeline")),
                 kSquare.TimingOnly().seconds);
  });
}

void AddShapeCases(const std::string& shape, const Problem& problem) {
  const std::string name = (problem.on_object ? "matmul_object/" : "matmul/") + shape;
  AddCase(name + "/per_flop", 2, "x square", [=] {
    return Outcome{problem.WithNumerics().seconds,
                   problem.SecondsPerFlop() / kSquare.SecondsPerFlop()};
  });
  AddCase(name + "/per_instruction", 2, "x square", [=] {
    return Outcome{problem.TimingOnly().seconds,
                   problem.SecondsPerInstruction() / kSquare.SecondsPerInstruction()};
  });
}

// The shortest of a case's runs finds the program already compiled.
void AddObjectCases() {
  std::filesystem::copy(std::filesystem::path(AICSIM_BENCH_FOLDER) / kObjectProgram,
                        ScratchFolder());
  AddShapeCases("cube_only", {.keys = " -DASCENDC_CUBE_ONLY", .on_object = true});
  AddShapeCases("mix", {.on_object = true});
  AddShapeCases("ragged", {3001, 2777, 3333, " -DASCENDC_CUBE_ONLY", true});
}

void AddScalingCases() {
  const Problem small{1024, 2048, 2048};
  const Problem large{10 * small.m, small.n, small.k};
  AddCase("matmul/ten_times/time", 11, "x",
          [=] { return Ratio(large.WithNumerics(), small.WithNumerics().seconds); });
  AddCase("matmul/ten_times/memory", 1.1, "x the growth of the tensors", [=] {
    const double tensor_growth = 2.0 * (large.m - small.m) * (small.k + small.n) / 1e6;
    return Outcome{
        large.WithNumerics().seconds,
        (large.WithNumerics().megabytes - small.WithNumerics().megabytes) / tensor_growth};
  });
}

}  // namespace

void AddMatmulCases() {
  AddSquareCases();
  AddCheckerCases();
  AddShapeCases("ragged", {3001, 2777, 3333});
  AddShapeCases("skinny", {96, 16384, 8192});
  AddShapeCases("split_k", {512, 512, 49152, " template=splitk"});
  AddShapeCases("split_k_long_rows", {512, 512, 65536, " template=splitk"});
  AddObjectCases();
  AddScalingCases();
  AddCase("tune", 10, " s", [] {
    const double seconds = Aicsim("tune matmul m=1024 n=576 k=6144 --threads 2").seconds;
    return Outcome{seconds, seconds};
  });
}

}  // namespace aicsim::bench
