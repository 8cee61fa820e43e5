#include "tools/sweep/run_point.h"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/builtin/builtin.h"
#include "kernels/operator/package/combinations.h"
#include "sim/io/compiler.h"
#include "sim/io/log.h"
#include "sim/io/scratch_file.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/runtime/read_back.h"
#include "tools/cli/compiler_options.h"
#include "tools/cli/program.h"
#include "tools/operators/run.h"
#include "tools/operators/values.h"
#include "tools/sweep/file_watch.h"
#include "tools/sweep/inputs.h"
#include "tools/sweep/isolation.h"
#include "tools/sweep/outcome.h"
#include "tools/sweep/outputs.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;

sim::SessionOptions OptionsOf(const Point& point) {
  const UserCode& code = point.code;
  return {.platform = point.platform,
          .overrides = point.set,
          .device = {.timing_only = point.target == Target::kBuiltin && !point.check,
                     .threads = 1,
                     .start = point.start},
          .quiet = true,
          .findings = {code.waive, code.waivers, code.warnings_as_errors}};
}

Strings FlagsOf(const Point& point) {
  Strings flags = point.code.flags;
  std::ranges::transform(flags, flags.begin(), cli::AsFlag);
  return flags;
}

Result RunBuiltin(const Point& point) {
  sim::Session session(OptionsOf(point));
  builtin::RunBuiltin(builtin::FindBuiltin(point.kernel), {point.keys}, session);
  return ResultOf(point, session.exit_status(), sim::SummaryJson(session));
}

// Such an output has passed a better check than the other points could give.
bool HasExpectedValue(const Point& point, const op::Definition& definition,
                      const std::string& output) {
  return std::ranges::any_of(point.keys, [&](const std::string& key) {
    const auto [name, value] = sim::ParseAssignment(key);
    const bool names_it = name == "out." + sim::Lower(output) ||
                          (name == sim::Lower(output) && !op::InputNamed(definition, output));
    return names_it && !operators::ParseTypeAndShape(value);
  });
}

Result RunOperator(const Point& point) {
  const UserCode& code = point.code;
  std::vector<operators::Argument> arguments;
  for (const std::string& key : point.keys) arguments.push_back(operators::ParseArgument(key));
  sim::Session session(OptionsOf(point));
  op::Operator package(code.files.front(), code.op, session.device().platform(), FlagsOf(point));
  StartTimeout(code.timeout_seconds);
  const auto outputs = operators::RunOperator(package, std::move(arguments), session);
  Result result = ResultOf(point, session.exit_status(), sim::SummaryJson(session));
  if (result.status != "ok" || !point.check) return result;
  for (const operators::Result& output : outputs) {
    if (HasExpectedValue(point, package.definition(), output.name)) continue;
    for (size_t i = 0; i < output.tensors.size(); ++i) {
      const operators::HostTensor& tensor = output.tensors[i];
      const std::string_view bytes(reinterpret_cast<const char*>(tensor.bytes().data()),
                                   tensor.bytes().size());
      result.outputs.push_back(
          Save({output.FileStem(i), operators::NameOf(tensor.type()), tensor.shape()}, bytes,
               code.outputs_folder));
    }
  }
  return result;
}

Result RunProgram(const Point& point) {
  const UserCode& code = point.code;
  const std::optional<std::string> program =
      cli::ProgramOf(code.files, FlagsOf(point), sim::LoadPlatform(point.platform, point.set));
  if (!program) return {point.id, StatusOf(sim::kExitBadInput)};
  Strings command = code.arguments;
  command.insert(command.begin(), *program);

  const sim::Mailbox read_back;
  if (point.check) setenv(sim::kReadBackFileVariable, read_back.path().c_str(), 1);
  sim::SessionOptions options = OptionsOf(point);
  const sim::ScratchFile summary;
  options.summary = summary.path();
  FileWatch watch;
  StartTimeout(code.timeout_seconds);
  const sim::ExitStatus status = cli::RunProgram(command, options);
  const FileWatch::Files files = watch.Finish();
  if (status != sim::kExitFine && !fs::exists(options.summary)) return {point.id, StatusOf(status)};
  Result result = ResultOf(point, status, sim::ReadFile(options.summary, SIZE_MAX));
  for (const fs::path& file : files.read) result.inputs[file] = {};

  std::string bytes = sim::ReadFile(read_back.path(), SIZE_MAX);
  // Memory from GmAlloc is read in place.
  if (point.check && bytes.empty()) {
    for (const fs::path& file : files.written) bytes += sim::ReadFile(file, SIZE_MAX);
  }
  if (result.status == "ok" && !bytes.empty())
    result.outputs = {
        Save({.name = "output", .shape = {std::ssize(bytes)}}, bytes, code.outputs_folder)};
  return result;
}

Result RunHere(const Point& point) try {
  if (point.target == Target::kBuiltin) return RunBuiltin(point);
  return point.target == Target::kProgram ? RunProgram(point) : RunOperator(point);
} catch (const InputError& error) {
  return {point.id, StatusOf(sim::kExitBadInput), error.what()};
}

// From what a failed program or its compiler has printed.
std::string CauseOf(const Isolated& run, const std::string& status) {
  const Strings errors = sim::Split(sim::Trim(run.errors), "\n");
  const auto first_with = [&](const char* text) {
    const auto line = std::ranges::find_if(
        errors, [&](const std::string& one) { return one.find(text) != std::string::npos; });
    return line == errors.end() ? "" : *line;
  };
  if (status != "wrong") {
    for (const char* mark : {"undefined ", "error: "}) {
      if (!first_with(mark).empty()) return first_with(mark);
    }
    return errors.back();
  }
  const std::string_view output = sim::Trim(run.output);
  const std::string ending = first_with("aicsim: the program ");
  const std::string last_words(output.empty() ? errors.front()
                                              : output.substr(output.rfind('\n') + 1));
  const std::string cause =
      ending.empty() ? "the program failed" : ending.substr(ending.find("the program"));
  return last_words == ending ? cause : cause + ", after printing: " + last_words;
}

// One short line, without the escapes that a terminal would obey.
std::string AsOneLine(std::string text) {
  constexpr size_t kLongestMessage = 1000;
  if (text.size() > kLongestMessage) text = text.substr(0, kLongestMessage) + "...";
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

Result RunUserCode(const Point& point) {
  const UserCode& code = point.code;
  for (const std::string& file : code.files) {
    std::error_code error;
    if (fs::exists(fs::path(code.folder) / file, error)) continue;
    return {point.id, "lost",
            fmt::format(
                "this worker has no {}; workers need the client's files at the same absolute paths",
                (fs::path(code.folder) / file).string())};
  }
  const InputWatch watch(point);
  const std::string compiler_file = watch.compiler_file();
  const Isolated run = RunIsolated([&] {
    fs::current_path(code.folder);
    setenv(sim::kInputsFileVariable, compiler_file.c_str(), 1);
    return ToJson(RunHere(point));
  });
  if (sim::Logs(sim::LogLevel::kInfo)) fmt::print(stderr, "{}{}", run.errors, run.output);

  Result result{point.id, "lost", run.task.text};
  if (run.timed_out) {
    result = {point.id, "timeout",
              fmt::format("it had not ended after {:g} s", code.timeout_seconds)};
    result.timeout_seconds = code.timeout_seconds;
  } else if (run.task.ok) {
    result = ParseResult(run.task.text)
                 .value_or(Result{point.id, "wrong", "the operator ended the process"});
  }
  if (result.status != "ok" && result.message.empty()) result.message = CauseOf(run, result.status);
  result.message = AsOneLine(result.message);
  result.inputs = watch.Finish(result.inputs);
  return result;
}

}  // namespace

Result RunPoint(const Point& point) {
  return point.target == Target::kBuiltin ? RunHere(point) : RunUserCode(point);
}

}  // namespace aicsim::sweep
