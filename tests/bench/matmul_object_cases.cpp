// A user's program on the Matmul object, against the built-in square matmul.
#include <fmt/core.h>

#include "tests/bench/measure.h"

namespace aicsim::bench {
namespace {

constexpr int kSize = 4096;
constexpr const char* kProgram = "matmul_object.asc";

struct Run {
  std::string command;
  double flops;

  const Process& WithNumerics() const { return Aicsim(command + " --threads 1"); }
  std::string TimingOnly() const { return command + " --timing-only"; }
  double SecondsPerFlop() const { return WithNumerics().seconds / flops; }
  double SecondsPerInstruction() const {
    return Aicsim(TimingOnly()).seconds / Instructions(TimingOnly());
  }
};

// The shortest of a case's runs finds the program already compiled.
void AddCases(const std::string& name, const char* flags, int m, int n, int k) {
  const Run square{fmt::format("run matmul m={0} n={0} k={0} --no-check", kSize),
                   2.0 * kSize * kSize * kSize};
  const Run run{fmt::format("run {} -q -DSHAPE={},{},{}{}", kProgram, m, n, k, flags),
                2.0 * m * n * k};
  AddCase("matmul_object/" + name + "/per_flop", 2, "x square", [=] {
    return Outcome{run.WithNumerics().seconds, run.SecondsPerFlop() / square.SecondsPerFlop()};
  });
  AddCase("matmul_object/" + name + "/per_instruction", 2, "x square", [=] {
    return Outcome{Aicsim(run.TimingOnly()).seconds,
                   run.SecondsPerInstruction() / square.SecondsPerInstruction()};
  });
}

}  // namespace

void AddMatmulObjectCases() {
  std::filesystem::copy(std::filesystem::path(AICSIM_BENCH_FOLDER) / kProgram, ScratchFolder());
  AddCases("cube_only", " -DASCENDC_CUBE_ONLY", kSize, kSize, kSize);
  AddCases("mix", "", kSize, kSize, kSize);
  AddCases("ragged", " -DASCENDC_CUBE_ONLY", 3001, 2777, 3333);
}

}  // namespace aicsim::bench
