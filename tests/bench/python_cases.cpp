// The Python front end, set against the same work from C++.

#include <cstdio>

#include "sim/io/install_paths.h"
#include "tests/bench/measure.h"

namespace aicsim::bench {

void AddPythonCases() {
  AddCase("asctile/matmul", 2, "x built-in", [] {
    setenv("PYTHONPATH", (sim::InstallPrefix() / "python").c_str(), 1);
    setenv("AICSIM_SCRIPT", AICSIM_BENCH_FOLDER "/asctile_matmul.py", 1);
    FILE* output = popen("/usr/bin/python3 -B \"$AICSIM_SCRIPT\"", "r");
    double asctile = 0;
    double built_in = 0;
    const bool read = std::fscanf(output, "%lf %lf", &asctile, &built_in) == 2;
    if (pclose(output) != 0 || !read) throw std::runtime_error("failed: asctile_matmul.py");
    return Outcome{asctile, asctile / built_in};
  });
}

}  // namespace aicsim::bench
