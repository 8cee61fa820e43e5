// The summary that a run prints.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include "sim/io/bottleneck.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/profile/launch_metrics.h"

namespace aicsim::sim {
namespace {

constexpr size_t kMostLaunchesInFull = 3;

std::string Row(std::string_view label, std::string_view text) {
  return fmt::format("  {:<12}{}\n", label, text);
}

std::string Counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string Bar(double share) {
  constexpr int kWidth = 24;
  std::string bar;
  for (int i = 0; i < kWidth; ++i) bar += i < std::lround(share * kWidth) ? "█" : "·";
  return bar;
}

std::string PipeRows(const models::Platform& platform, const LaunchProfile& launch,
                     isa::CoreKind kind) {
  constexpr double kLeastShown = 0.01;
  const size_t cores = launch.totals.kinds[Index(kind)].cores;
  if (cores == 0) return "";
  std::string text = fmt::format("  pipes, mean of {} of the {} {} cores\n", cores,
                                 platform.cores(kind), Name(kind));
  for (int index = 0; index < isa::kPipeCount; ++index) {
    const auto pipe = static_cast<isa::Pipe>(index);
    const models::Cycles busy = launch.MeanBusy(pipe, kind);
    if (busy == 0) continue;
    const double share = busy / launch.cycles;
    text += fmt::format("    {:<10}{} {:5.1f}% {:10.2f} us", Name(pipe), Bar(share), 100 * share,
                        platform.Microseconds(busy));
    if (const models::Cycles held = launch.MeanUnitFlagWait(pipe);
        held >= kLeastShown * launch.cycles) {
      text += fmt::format(", {:.2f} of it held by a unit flag", platform.Microseconds(held));
    }
    text += "\n";
  }
  return text;
}

// Over several streams, whose launches may overlap.
bool IsSpread(const std::vector<LaunchProfile>& launches) {
  return std::ranges::any_of(launches, [&](const LaunchProfile& launch) {
    const LaunchPlace& first = launches.front().place;
    return launch.place.device != first.device || launch.place.stream != first.stream;
  });
}

std::string BottleneckText(const LaunchMetrics& metrics, const explain::Explanation* explanation) {
  const Bottleneck bottleneck = FindBottleneck(metrics, explanation);
  const std::string unit = bottleneck.unit == "launch" ? "launch overhead" : bottleneck.unit;
  const double percent = 100 * bottleneck.share;
  if (!bottleneck.by_critical_path)
    return fmt::format("probably {}, the busiest at {:.0f}% of the time", unit, percent);
  std::string text = fmt::format("{}, {:.0f}% of the critical path", unit, percent);
  if (metrics.busiest != bottleneck.unit && metrics.busiest != "launch")
    text += fmt::format(" ({} is the busiest pipe, but less of the path)", metrics.busiest);
  return text;
}

std::string LaunchText(const Session& session, size_t index) {
  const models::Platform& platform = session.device().platform();
  const LaunchProfile& launch = session.device().launches()[index];
  std::string text = fmt::format("{}: {} kernel, {}\n", launch.kernel, Name(launch.type),
                                 Counted(launch.blocks, "block"));
  if (const LaunchPlace& place = launch.place; IsSpread(session.device().launches())) {
    text += Row("ran", fmt::format("on device {}, stream {}, from {:.2f} us", place.device,
                                   place.stream, platform.Microseconds(place.begin)));
  }
  if (!launch.completed) {
    return text + Row("stopped", fmt::format("by a fault after {:.2f} us", launch.duration_us));
  }
  const LaunchMetrics metrics = Measure(platform, launch);
  text += Row("time", fmt::format("{:.2f} us ({:.0f} cycles, {})", launch.duration_us,
                                  launch.cycles, Counted(launch.instructions, "instruction")));
  if (launch.simt_threads != 0)
    text += Row("", "an estimate, as it has " + Counted(launch.simt_threads, "SIMT thread"));
  if (metrics.cube_tflops > 0) {
    text += Row("compute", fmt::format("{:.2f} TFLOP/s, {:.1f}% of peak", metrics.cube_tflops,
                                       100 * metrics.cube_share_of_peak));
  }
  text += Row("GM traffic", fmt::format("{:.1f} GB/s, {:.1f}% of HBM peak{}", metrics.gm_gb_per_s,
                                        100 * metrics.gm_share_of_hbm_peak,
                                        metrics.gm_share_of_hbm_peak > 1
                                            ? " (over 100% because the L2 serves part)"
                                            : ""));
  text += PipeRows(platform, launch, isa::CoreKind::kCube);
  text += PipeRows(platform, launch, isa::CoreKind::kVector);
  const Reports* reports = session.reports();
  text += Row("bottleneck", BottleneckText(metrics, reports ? reports->Explain(index) : nullptr));
  return reports ? text + reports->ExplanationText(index) : text;
}

std::string KernelTable(const std::vector<LaunchProfile>& launches) {
  struct Total {
    size_t launches = 0;
    double us = 0;
  };
  std::map<std::string, Total> totals;
  for (const LaunchProfile& launch : launches) {
    ++totals[launch.kernel].launches;
    totals[launch.kernel].us += launch.duration_us;
  }
  std::string text =
      fmt::format("  {:>8} {:>12} {:>12}  kernel\n", "launches", "total us", "mean us");
  for (const auto& [kernel, total] : totals) {
    text += fmt::format("  {:8} {:12.2f} {:12.2f}  {}\n", total.launches, total.us,
                        total.us / static_cast<double>(total.launches), kernel);
  }
  return text;
}

std::string LaunchesText(const Session& session) {
  const std::vector<LaunchProfile>& launches = session.device().launches();
  if (launches.empty())
    return session.record().cut_short_by.empty() ? "no kernel was launched\n" : "no launch ended\n";
  if (launches.size() > kMostLaunchesInFull) {
    const auto longest = std::ranges::max_element(launches, {}, &LaunchProfile::cycles);
    return KernelTable(launches) + "the longest launch, " +
           LaunchText(session, longest - launches.begin());
  }
  std::string text;
  for (size_t i = 0; i < launches.size(); ++i) text += LaunchText(session, i);
  return text;
}

std::string ElapsedText(const Device& device) {
  if (device.launches().size() < 2) return "";
  return Row("total", fmt::format("{:.2f} us until the last of {} launches ends",
                                  device.platform().Microseconds(Elapsed(device.launches())),
                                  device.launches().size()));
}

std::string FindingsRows(const Session& session) {
  const Verdict verdict = session.verdict();
  std::string counts = Counted(verdict.errors(), "error") + ", " +
                       Counted(verdict.findings.size() - verdict.errors(), "warning");
  if (!verdict.waived.empty()) counts += fmt::format(", {} waived", verdict.waived.size());
  if (const std::string& cause = session.record().cut_short_by; !cause.empty()) {
    counts = fmt::format("{} until the run was cut short by {}", counts, cause);
  } else if (verdict.findings.empty() && verdict.waived.empty()) {
    counts = "none";
  }
  std::string text = Row("findings", counts);
  for (const std::string& waiver : verdict.unused_waivers)
    text += Row("waiver", fmt::format("'{}' waived nothing", waiver));
  return text;
}

// The last one's fields, as many as fit a few lines.
std::string TilingText(const std::vector<TilingRecord>& tilings) {
  constexpr size_t kWidth = 84;
  constexpr int kMostLines = 8;
  if (tilings.empty()) return "";
  const TilingRecord& tiling = tilings.back();
  std::string text =
      Row("tiling", fmt::format("{}: key {}, {}, {} bytes of workspace", tiling.type, tiling.key,
                                Counted(tiling.blocks, "block"), tiling.workspace_bytes));
  auto field = tiling.fields.begin();
  for (int lines = 0; lines < kMostLines && field != tiling.fields.end(); ++lines) {
    std::string line;
    do {
      line += fmt::format("{}{}={}", line.empty() ? "" : " ", field->first,
                          field->second.size() > kWidth / 2
                              ? field->second.substr(0, kWidth / 2) + "..."
                              : field->second);
    } while (++field != tiling.fields.end() &&
             line.size() + field->first.size() + field->second.size() < kWidth);
    text += Row("", line);
  }
  if (const size_t left = tiling.fields.end() - field; left > 0)
    text += Row("", fmt::format("and {} in summary.json", Counted(left, "more field")));
  return text;
}

std::string StartRow(const Device& device) {
  constexpr std::array kMeanings = {"code warm, L2 and TLBs swept, as under the vendor's profiler",
                                    "a device that has run nothing",
                                    "code, TLBs and inputs in place, as in back-to-back launches"};
  if (device.launches().empty()) return "";
  const models::Start start = device.options().start;
  return Row("start", fmt::format("{}: {}", Name(start), kMeanings[isa::Index(start)]));
}

std::string VerdictText(const Session& session) {
  std::string text = StartRow(session.device());
  if (const std::optional<Check>& check = session.record().check) {
    text += Row("check",
                fmt::format("{}: {}, max abs error {:.3g}", check->passed ? "passed" : "FAILED",
                            check->detail, check->max_abs_error));
  } else if (session.device().options().timing_only) {
    text += Row("check", "none: timing only");
  }
  return text + FindingsRows(session);
}

}  // namespace

std::string SummaryText(const Session& session) {
  const SessionOptions& options = session.options();
  const RunRecord& record = session.record();
  std::string text = fmt::format("{} on {}", record.title.empty() ? "aicsim" : record.title,
                                 session.device().platform().name);
  if (!options.overrides.empty()) text += " with " + Join(options.overrides, ", ");
  text += "\n";
  for (const std::string& note : record.notes) text += "  " + note + "\n";
  text += TilingText(record.tilings) + LaunchesText(session) + ElapsedText(session.device()) +
          VerdictText(session);
  if (!options.out.empty()) text += Row("results", options.out);
  return text;
}

void PrintFindings(const std::vector<models::Finding>& findings) {
  const bool color = isatty(STDERR_FILENO) && !std::getenv("NO_COLOR");
  std::fflush(stdout);
  std::fputs(FindingsText(findings, color).c_str(), stderr);
}

void PrintSummary(const Session& session, std::FILE* stream) {
  if (!session.options().quiet) std::fputs(SummaryText(session).c_str(), stream);
}

void PrintResults(const Session& session, std::FILE* stream) {
  PrintFindings(session.verdict().findings);
  PrintSummary(session, stream);
}

}  // namespace aicsim::sim
