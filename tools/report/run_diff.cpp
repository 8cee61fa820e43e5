#include "tools/report/run_diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/errors.h"
#include "kernels/builtin/array_file.h"
#include "kernels/builtin/comparison.h"
#include "sim/io/user_text.h"

namespace aicsim::report {

namespace {

double Figure(const Figures& figures, const std::string& name) {
  const auto known = std::ranges::find(figures, name, &Figures::value_type::first);
  return known != figures.end() ? known->second : 0;
}

double GmBytes(const RunSummary& run) {
  double sum = 0;
  for (const KernelSummary& kernel : run.kernels) {
    for (const auto& [path, bytes] : kernel.bytes) {
      if (path.starts_with("gm_") || path.ends_with("_gm")) sum += bytes;
    }
  }
  return sum;
}

std::string ChangeText(double a, double b) {
  if (a == b) return "";
  return a == 0 ? "new" : fmt::format("{:+.1f}%", 100 * (b / a - 1));
}

// A saved result, in row-major order.
class Result {
 public:
  explicit Result(const std::filesystem::path& path) {
    const builtin::ArrayFile file(path);
    if (!file.header()) throw InputError(fmt::format("{} is not a .npy file", path.string()));
    bytes_.resize(file.data_bytes());
    file.ReadInto(bytes_.data());
    array_ = *file.header();
    array_.data = bytes_.data();
    if (array_.order == builtin::Order::kRowMajor) return;
    std::vector<uint8_t> rows(bytes_.size());
    builtin::Array reordered = array_;
    reordered.order = builtin::Order::kRowMajor;
    reordered.data = rows.data();
    CopyElements(array_, reordered);
    array_ = reordered;
    bytes_ = std::move(rows);
  }

  const builtin::Array& array() const { return array_; }

 private:
  std::vector<uint8_t> bytes_;
  builtin::Array array_;
};

class Differ {
 public:
  explicit Differ(const Thresholds& thresholds) : thresholds_(thresholds) {}

  RunDiff Compare(const RunSummary& a, const RunSummary& b) {
    for (const auto& [label, run] : {std::pair{"A", &a}, std::pair{"B", &b}}) {
      diff_.table += fmt::format("{}: {}{}{}\n", label, run->title,
                                 run->title.empty() ? "" : " on ", run->platform);
    }
    Row("", "A", "B", "change");
    CompareKernels(a, b);
    const double gm[] = {GmBytes(a), GmBytes(b)};
    Row("GM bytes in all", gm[0], gm[1], 0);
    if (thresholds_.traffic_percent) Gate("GM traffic", gm[0], gm[1], *thresholds_.traffic_percent);
    CompareVerdicts(a, b);
    for (const std::string& name : a.outputs) {
      if (std::ranges::count(b.outputs, name) != 0) {
        CompareResults(name, a.folder, b.folder);
      } else {
        diff_.table += fmt::format("result {}: not compared, since B did not save it\n", name);
      }
    }
    return diff_;
  }

 private:
  void Row(const std::string& label, const std::string& a, const std::string& b,
           const std::string& change = "") {
    const std::string row = fmt::format("{:26}{:>15} {:>15} {:>9}", label, a, b, change);
    diff_.table += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
  }

  void Row(const std::string& label, double a, double b, int decimals) {
    if (a == 0 && b == 0) return;
    Row(label, fmt::format("{:.{}f}", a, decimals), fmt::format("{:.{}f}", b, decimals),
        ChangeText(a, b));
  }

  void Rows(const char* unit, const Figures& a, const Figures& b, int decimals) {
    Figures both = a;
    std::ranges::copy_if(b, std::back_inserter(both), [&](const auto& figure) {
      return std::ranges::count(a, figure.first, &Figures::value_type::first) == 0;
    });
    for (const auto& [name, ignored] : both) {
      Row(fmt::format("  {} {}", name, unit), Figure(a, name), Figure(b, name), decimals);
    }
  }

  void Judge(const std::string& what, bool regressed, const std::string& failure) {
    diff_.verdicts.push_back({what, regressed ? failure : ""});
  }

  void Gate(const std::string& what, double a, double b, double percent) {
    Judge(what, b > a * (1 + percent / 100),
          fmt::format("{}: {}, above the limit of {:g}%", what, ChangeText(a, b), percent));
    diff_.verdicts.back().output = fmt::format("{:.3f} in A, {:.3f} in B", a, b);
  }

  void CompareKernel(const KernelSummary& a, const KernelSummary& b) {
    const std::string& name = a.launches > 0 ? a.name : b.name;
    diff_.table += (b.launches == 0 || b.name == name ? name : name + " against " + b.name) + "\n";
    if (a.launches != 1 || b.launches != 1) Row("  launches", a.launches, b.launches, 0);
    Row("  time us", a.duration_us, b.duration_us, 3);
    Row("  instructions", a.instructions, b.instructions, 0);
    Rows("busy us", a.busy_us, b.busy_us, 3);
    Rows("bytes", a.bytes, b.bytes, 0);
  }

  // Kernels pair up by name, or with each other where each run has just one.
  void CompareKernels(const RunSummary& a, const RunSummary& b) {
    if (a.kernels.size() == 1 && b.kernels.size() == 1) {
      CompareKernel(a.kernels[0], b.kernels[0]);
    } else {
      for (const KernelSummary& kernel : a.kernels) {
        const auto twin = std::ranges::find(b.kernels, kernel.name, &KernelSummary::name);
        CompareKernel(kernel, twin != b.kernels.end() ? *twin : KernelSummary{});
        if (twin == b.kernels.end()) continue;
        Gate("time of " + kernel.name, kernel.duration_us, twin->duration_us,
             thresholds_.slower_percent);
      }
      for (const KernelSummary& kernel : b.kernels) {
        if (std::ranges::count(a.kernels, kernel.name, &KernelSummary::name) == 0)
          CompareKernel({}, kernel);
      }
      Row("time us in all", a.duration_us(), b.duration_us(), 3);
    }
    Judge("launches", b.kernels.empty() && !a.kernels.empty(), "B launched no kernel");
    Gate("time", a.duration_us(), b.duration_us(), thresholds_.slower_percent);
  }

  void CompareVerdicts(const RunSummary& a, const RunSummary& b) {
    const auto check = [](const RunSummary& run) {
      return !run.check_passed ? "none" : *run.check_passed ? "passed" : "FAILED";
    };
    const auto error = [](const RunSummary& run) {
      return run.check_passed ? fmt::format("{:.3g}", run.max_abs_error) : "";
    };
    Row("check", check(a), check(b));
    if (a.check_passed || b.check_passed) Row("max abs error", error(a), error(b));
    Row("errors", std::to_string(a.errors.size()), std::to_string(b.errors.size()));
    Row("warnings", std::to_string(a.warnings.size()), std::to_string(b.warnings.size()));
    if (b.check_passed) Judge("numerics", !*b.check_passed, "B failed its check");
    Judge("findings", !b.errors.empty(), "B has findings of severity error");
    diff_.verdicts.back().output = sim::Join(b.errors, "\n");
    // What it did not run takes no time, and would pass for a gain.
    Judge("ending", !b.cut_short_by.empty(), "B was cut short by " + b.cut_short_by);
  }

  void CompareResults(const std::string& name, const std::filesystem::path& a_folder,
                      const std::filesystem::path& b_folder) {
    const std::string file = name + ".npy";
    if (!exists(a_folder / file) || !exists(b_folder / file)) {
      diff_.table += fmt::format("result {}: not compared, since {} is not beside both summaries\n",
                                 name, file);
      return;
    }
    const Result a(a_folder / file);
    const Result b(b_folder / file);
    if (a.array().shape != b.array().shape) {
      Judge("result " + name, true,
            fmt::format("result {} was {} and is {}", name, Describe(a.array()),
                        Describe(b.array())));
      return;
    }
    constexpr int64_t kBatch = 4096;
    std::vector<double> expected(kBatch);
    std::vector<double> actual(kBatch);
    builtin::Comparison comparison;
    for (int64_t first = 0, count = a.array().count(); first < count; first += kBatch) {
      const int64_t size = std::min(kBatch, count - first);
      ReadElements(a.array(), first, std::span(expected).first(size));
      ReadElements(b.array(), first, std::span(actual).first(size));
      for (int64_t i = 0; i < size; ++i) {
        comparison.Add(first + i, actual[i], expected[i],
                       thresholds_.absolute + thresholds_.relative * std::abs(expected[i]));
      }
    }
    const sim::Check check = comparison.Finish(name, b.array(), "A");
    diff_.table += fmt::format("result {}: {}, largest difference {:.3g}\n", name,
                               Describe(b.array()), check.max_abs_error);
    Judge("result " + name, !check.passed, check.detail + " (allow for it with --atol and --rtol)");
  }

  const Thresholds& thresholds_;
  RunDiff diff_;
};

}  // namespace

RunDiff Compare(const RunSummary& a, const RunSummary& b, const Thresholds& thresholds) {
  return Differ(thresholds).Compare(a, b);
}

}  // namespace aicsim::report
