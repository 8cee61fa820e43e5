// aicsim run: a built-in kernel, Ascend C sources, or an executable.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "isa/errors.h"
#include "kernels/builtin/array_file.h"
#include "kernels/builtin/builtin.h"
#include "sim/io/atomic_file.h"
#include "sim/io/log.h"
#include "sim/io/sarif.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"
#include "tools/cli/command.h"
#include "tools/cli/compiler_options.h"
#include "tools/cli/program.h"
#include "tools/operators/run.h"
#include "tools/operators/target.h"
#include "tools/report/run_junit.h"

namespace aicsim::cli {
namespace {

namespace fs = std::filesystem;

class RunCommand : public Command {
 public:
  std::vector<Option> Options() override {
    std::vector<Option> options = PlatformOptions(options_);
    options.insert(
        options.end(),
        {{"target", &targets_,
          "A built-in or an operator's folder, with key=value; or source files, or an executable",
          true},
         {"--op", &operator_name_, "The operator, where the folder has several"},
         {"--out", &options_.out, "Folder for the summary, timeline, report and output arrays"},
         {"--summary", &options_.summary, "File for summary.json alone"},
         {"--sarif", &options_.sarif, "File for the findings as SARIF"},
         {"--junit", &junit_, "File for the check, findings and times as JUnit XML"},
         {"--start", &start_, "What the caches hold at first: profiled (default), cold or warm"},
         {"--timing-only", &options_.device.timing_only, "Skip the arithmetic; same cycles"},
         {"--no-check", &no_check_, "Skip the comparison with Eigen; hazards are still checked"},
         {"--threads", &threads_, "Host threads for the cube work (default: all cores)"},
         {"--cycle-budget", &cycle_budget_,
          fmt::format("Stop a core after this many cycles in one launch (default {:g})",
                      options_.device.cycle_budget)},
         {"--waive", &options_.findings.waive,
          "Set findings aside, as KIND[:PLACE]; may be repeated"},
         {"--waivers", &options_.findings.waiver_file, "A file with one waiver on each line"},
         {"--warnings-as-errors", &options_.findings.warnings_as_errors,
          "Make every warning an error"},
         {"--explain", &options_.reports.explain, "Explain a run of any size"},
         {"--cores", &options_.reports.cores, "AI Cores that timelines show, as in 0,4-7"},
         {"--window", &options_.reports.window, "Microseconds that timelines show, as FROM:TO"},
         {"--msprof", &options_.reports.msprof, "Also write the vendor profiler's files"},
         {"--vcd", &options_.reports.vcd, "Also write pipes.vcd"},
         {"-q,--quiet", &options_.quiet, "Print findings and errors only"}});
    for (Option& option : compiler_.Options()) options.push_back(std::move(option));
    return options;
  }

  int Run() override {
    // As in `--sarif kernel.asc main.cpp`, where the option's own file was forgotten.
    for (const std::string& file : {junit_, options_.sarif, options_.summary}) {
      if (IsCompilerInput(file))
        throw InputError(fmt::format("'{}' is named as a report, but looks like a source", file));
    }
    if (!options_.sarif.empty()) {
      constexpr const char* kNoResults =
          R"({"findings": [], "waived": [], "cut_short_by": "an error before any result"})";
      sim::ReplaceEarlierFile(options_.sarif, sim::SarifJson({kNoResults}, sim::StartFolder()));
    }
    if (junit_.empty()) return RunTarget();
    return report::RunWithJunit(junit_, sim::Join(targets_, " "), options_,
                                [this] { return RunTarget(); });
  }

 private:
  int RunTarget() {
    if (!start_.empty()) options_.device.start = sim::ParseStart("--start", start_);
    if (!threads_.empty()) {
      options_.device.threads = sim::ParseThreads("--threads", threads_);
    }
    if (!cycle_budget_.empty()) {
      options_.device.cycle_budget = sim::ParseCycleBudget("--cycle-budget", cycle_budget_);
    }
    if (targets_.empty()) throw InputError("name a built-in kernel or a file (see --help)");
    const std::string& first = targets_.front();
    std::error_code error;
    if (operators::NamesFolder(first)) return RunOperator();
    if (!operator_name_.empty()) throw InputError("--op goes with an operator's folder");
    const bool names_file =
        first.find_first_of("./") != std::string::npos || fs::is_regular_file(first, error);
    return builtin::IsBuiltin(first) || !names_file ? RunBuiltin() : RunFiles();
  }

  int RunBuiltin() const {
    const builtin::Builtin& kernel = builtin::FindBuiltin(targets_.front());
    if (!trailing.empty() || !compiler_.Flags().empty()) {
      throw InputError("a built-in takes key=value arguments, and no compiler flags or '--'");
    }
    // Never destroyed: the process ends next, and taking the chip apart is a tenth of a small run.
    static sim::Session& session = *new sim::Session(options_);
    const builtin::Request request{.assignments = {targets_.begin() + 1, targets_.end()},
                                   .check = !no_check_};
    const auto outputs = builtin::RunBuiltin(kernel, request, session);
    sim::PrintResults(session, stdout);
    session.WriteOutputs([&](const fs::path& folder) {
      for (const auto& [name, array] : outputs) builtin::WriteNpy(folder / (name + ".npy"), array);
    });
    return session.exit_status();
  }

  int RunOperator() const {
    if (!trailing.empty()) throw InputError("an operator takes key=value arguments, and no '--'");
    std::vector<operators::Argument> arguments;
    for (const std::string& assignment : std::span(targets_).subspan(1))
      arguments.push_back(operators::ParseArgument(assignment));
    sim::Session session(options_);
    session.record().title = sim::Join(targets_, " ");
    op::Operator package(targets_.front(), operator_name_, session.device().platform(),
                         compiler_.Flags());
    const auto results = operators::RunOperator(package, std::move(arguments), session);
    sim::PrintResults(session, stdout);
    session.WriteOutputs([&](const fs::path& folder) {
      for (const operators::Result& result : results) {
        for (size_t i = 0; i < result.tensors.size(); ++i)
          result.tensors[i].Save(folder / (result.FileStem(i) + ".npy"));
      }
    });
    return session.exit_status();
  }

  int RunFiles() const {
    for (const std::string& file : targets_) {
      std::error_code error;
      if (fs::is_regular_file(file, error)) continue;
      throw InputError(fmt::format(
          "no file '{}'{}", file,
          &file == targets_.data() ? "" : "; the program's own arguments go after '--'"));
    }
    const models::Platform platform = Platform();
    sim::LoadWaivers(options_.findings);  // A bad one need not wait for the compiler.
    const std::optional<std::string> program = ProgramOf(targets_, compiler_.Flags(), platform);
    if (!program) return sim::kExitBadInput;
    std::vector<std::string> command = trailing;
    command.insert(command.begin(), *program);
    return RunProgram(command, options_);
  }

  // Silently, since the program loads the platform again and logs what there is to say.
  models::Platform Platform() const {
    const sim::LogLevel level = sim::CurrentLogLevel();
    sim::SetLogLevel(sim::LogLevel::kError);
    models::Platform platform = sim::LoadPlatform(options_.platform, options_.overrides);
    sim::SetLogLevel(level);
    return platform;
  }

  sim::SessionOptions options_;
  std::vector<std::string> targets_;
  bool no_check_ = false;
  std::string junit_;
  std::string threads_;
  std::string cycle_budget_;
  std::string start_;
  std::string operator_name_;
  CompilerOptions compiler_;
};

const bool kRegistered = Register<RunCommand>(
    "run", "Run a built-in kernel, an operator, Ascend C sources or an executable");

}  // namespace
}  // namespace aicsim::cli
