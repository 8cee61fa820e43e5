#include "tools/cli/program.h"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/operator/program_arguments.h"
#include "sim/io/compiler.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"

namespace aicsim::cli {

bool IsCompilerInput(const std::filesystem::path& file) {
  const std::vector<std::string> extensions = {".asc", ".cpp", ".cc", ".cxx", ".cce",
                                               ".c",   ".h",   ".o",  ".a",   ".so"};
  return std::ranges::count(extensions, sim::Lower(file.extension().string())) > 0;
}

std::optional<std::string> ProgramOf(const std::vector<std::string>& files,
                                     std::vector<std::string> flags,
                                     const models::Platform& platform) {
  const std::string& first = files.front();
  // Sources on some file systems have every permission, so their extension comes first.
  if (IsCompilerInput(first) || access(first.c_str(), X_OK) != 0) {
    flags.insert(flags.begin(), files.begin(), files.end());
    return sim::Compile(op::ProgramArguments(flags, [&] { return platform; }), platform.arch());
  }
  if (files.size() > 1 || !flags.empty())
    throw InputError(first + " is an executable; its own arguments go after '--'");
  return first;
}

sim::ExitStatus RunProgram(const std::vector<std::string>& command,
                           const sim::SessionOptions& options) {
  const sim::Mailbox session_status;
  const sim::Mailbox unprinted;
  sim::ExportToEnvironment(options);
  setenv(sim::kUnprintedFileVariable, unprinted.path().c_str(), 1);
  setenv(sim::kStatusFileVariable, session_status.path().c_str(), 1);
  const int status = sim::RunChild(command, {.outlives_interrupts = true});
  std::string notes = session_status.Read();
  const auto count = [&](int mark) { return std::ranges::count(notes, mark); };
  const bool is_lost = count(sim::kSessionOpened) > count(sim::kSessionReported);
  if (const std::string left = is_lost ? unprinted.Read() : ""; !left.empty()) {
    notes += left.front();
    std::fputs(left.c_str() + 1, stderr);
  }
  if (status != 0 &&
      (is_lost || count('0' + sim::kExitFault) + count('0' + sim::kExitBadInput) == 0))
    fmt::print(stderr, "aicsim: the program {}\n", sim::Ending(status));
  // An earlier run's summary must not pass for this one's.
  if (is_lost || notes.empty()) {
    sim::Session stand_in(options);
    if (is_lost || status != 0)
      stand_in.record().cut_short_by = "the end of the program, which left no results";
    if (is_lost) {
      std::fputs("aicsim: the program left no results; any findings so far are printed above\n",
                 stderr);
    } else {
      sim::PrintResults(stand_in, stderr);
    }
    stand_in.WriteOutputs();
  }
  for (const sim::ExitStatus worst : {sim::kExitFault, sim::kExitBadInput}) {
    if (count('0' + worst) > 0) return worst;
  }
  return status != 0 || is_lost ? sim::kExitWrong : sim::kExitFine;
}

}  // namespace aicsim::cli
