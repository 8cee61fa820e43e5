#include "tests/bench/measure.h"

#include <benchmark/benchmark.h>
#include <cblas.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"

namespace aicsim::bench {
namespace {

// Returns the peak resident megabytes.
double RunToEnd(const std::string& arguments) {
  std::string program = (sim::InstallPrefix() / "bin" / "aicsim").string();
  std::vector<std::string> words = sim::Split(arguments, " ");
  std::vector<char*> argv = {program.data()};
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const char* folder = ScratchFolder().c_str();
  const pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    if (chdir(folder) == 0) execv(argv[0], argv.data());
    _exit(1);
  }
  int status = 1;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  if (status != 0) throw std::runtime_error("failed: aicsim " + arguments);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

}  // namespace

double Seconds(const std::function<void()>& work, int runs) {
  std::chrono::duration<double> shortest = std::chrono::hours(1);
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    shortest = std::min<decltype(shortest)>(shortest, std::chrono::steady_clock::now() - start);
  }
  return shortest.count();
}

double SgemmSeconds(int size, int threads) {
  static std::map<std::pair<int, int>, double> measured;
  double& seconds = measured[{size, threads}];
  if (seconds > 0) return seconds;
  const size_t count = size_t{1} * size * size;
  std::vector<float> a(count, 0.5f), b(count, 0.25f), c(count);
  openblas_set_num_threads(threads);
  return seconds = Seconds([&] {
           cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, size, size, size, 1, a.data(),
                       size, b.data(), size, 0, c.data(), size);
         });
}

double MemcpySeconds(size_t bytes) {
  static std::map<size_t, double> measured;
  double& seconds = measured[bytes];
  if (seconds > 0) return seconds;
  std::vector<char> from(bytes, 1), to(bytes, 2);
  return seconds = Seconds([&] {
           std::memcpy(to.data(), from.data(), bytes);
           benchmark::DoNotOptimize(to.data());
         });
}

const Process& Aicsim(const std::string& arguments) {
  static std::map<std::string, Process> measured;
  Process& process = measured[arguments];
  if (process.seconds == 0) {
    process.seconds = Seconds([&] { process.megabytes = RunToEnd(arguments); });
  }
  return process;
}

double Instructions(const std::string& arguments) {
  RunToEnd(arguments + " --summary summary.json");
  const auto summary =
      nlohmann::json::parse(sim::ReadFile(ScratchFolder() / "summary.json", SIZE_MAX));
  double instructions = 0;
  for (const auto& launch : summary.at("launches")) {
    instructions += launch.at("instructions").get<double>();
  }
  return instructions;
}

const std::filesystem::path& ScratchFolder() {
  static const std::filesystem::path folder = [] {
    auto path = std::filesystem::temp_directory_path() / fmt::format("aicsim-bench-{}", getpid());
    std::filesystem::create_directories(path);
    return path;
  }();
  return folder;
}

void AddCase(const std::string& name, double target, const std::string& unit,
             std::function<Outcome()> measure) {
  const auto body = [=](benchmark::State& state) {
    while (state.KeepRunning()) {
      try {
        const Outcome outcome = measure();
        state.SetIterationTime(outcome.seconds);
        const std::string verdict =
            fmt::format(" (target {:g}: {})", target, outcome.value <= target ? "met" : "MISSED");
        state.SetLabel(fmt::format("{:.3g}{}{}", outcome.value, unit, target > 0 ? verdict : ""));
      } catch (const std::runtime_error& error) {
        state.SkipWithError(error.what());
      }
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace aicsim::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  // A kernel for an older CPU makes sgemm slower, and so flatters every ratio.
  const char* forced = std::getenv("OPENBLAS_CORETYPE");
  benchmark::AddCustomContext(
      "OpenBLAS kernel",
      std::string(openblas_get_corename()) +
          (forced && *forced ? " (forced by OPENBLAS_CORETYPE)" : " (its own choice)"));
  aicsim::bench::AddCubeCases();
  aicsim::bench::AddMatmulCases();
  aicsim::bench::AddPythonCases();
  aicsim::bench::AddVectorCases();
  aicsim::bench::AddVectorOpCases();
  benchmark::RunSpecifiedBenchmarks();
  std::filesystem::remove_all(aicsim::bench::ScratchFolder());
}
