// What the benchmarks share: the baselines, timed runs, and ratios set against their targets.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>

namespace aicsim::bench {

// The shortest of `runs` calls, by the wall clock.
double Seconds(const std::function<void()>& work, int runs = 3);

// Each baseline is measured once per process.
double SgemmSeconds(int size, int threads);
double MemcpySeconds(size_t bytes);

struct Process {
  double seconds = 0;
  double megabytes = 0;  // Peak resident memory.
};

// The whole process of `aicsim <arguments>`, measured once per process. Throws if it fails.
const Process& Aicsim(const std::string& arguments);

// Over the launches of `aicsim <arguments>`.
double Instructions(const std::string& arguments);

// Removed when the benchmarks end.
const std::filesystem::path& ScratchFolder();

struct Outcome {
  double seconds;  // Of the thing under test.
  double value;    // To be at most the target.
};

// `unit` says what the value is, as in "x sgemm". A target of 0 is none.
void AddCase(const std::string& name, double target, const std::string& unit,
             std::function<Outcome()> measure);

void AddCubeCases();
void AddMatmulCases();
void AddPythonCases();
void AddVectorCases();
void AddVectorOpCases();

}  // namespace aicsim::bench
