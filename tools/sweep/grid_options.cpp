#include "tools/sweep/grid_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "kernels/builtin/builtin.h"
#include "sim/io/user_text.h"
#include "tools/cli/program.h"
#include "tools/operators/target.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;
using Settings = std::vector<sim::Setting>;

constexpr const char* kPlace = "the command line";

// Of the string or character literal that opens the text, or 0. An apostrophe may also part digits.
size_t LiteralLength(std::string_view text) {
  if (text.starts_with('\'')) {
    const size_t last = text.starts_with("'\\") ? 3 : 2;
    return last < text.size() && text[last] == '\'' ? last + 1 : 0;
  }
  if (!text.starts_with('"')) return 0;
  size_t last = 1;
  while (last < text.size() && text[last] != '"') last += text[last] == '\\' ? 2 : 1;
  return last + 1;
}

// At commas, but for those in brackets, in literals or after a backslash.
Strings SplitValues(std::string_view text) {
  Strings values(1);
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (const size_t length = LiteralLength(text.substr(i)); length > 0) {
      values.back() += text.substr(i, length);
      i += length - 1;
    } else if (text.substr(i).starts_with("\\,")) {
      values.back() += text[++i];
    } else if (c == ',' && depth <= 0) {
      values.emplace_back();
    } else {
      values.back() += c;
    }
  }
  return values;
}

void Add(Settings& settings, const std::string& key, const Strings& values) {
  if (!values.empty())
    settings.push_back({sim::Lower(key), values, values.size() > 1, kPlace, key});
}

void AddIfGiven(Settings& settings, const char* key, const std::string& value) {
  if (!value.empty()) Add(settings, key, {value});
}

void AddAxis(Settings& settings, const std::string& prefix, const std::string& assignment) {
  const std::string values = sim::ParseAssignment(assignment).value;
  const std::string key(sim::Trim(assignment.substr(0, assignment.find('='))));
  Add(settings, prefix + key, SplitValues(values));
}

// An axis is named after its option, as in "--tile 1,2" or "tile=1,2", or else after its place.
void AddArguments(Settings& settings, const Strings& words) {
  const auto opening = [](const std::string& word) {
    const size_t end = word.find_first_of("=,");
    return end != std::string::npos && word[end] == '=' ? end + 1 : 0;
  };
  const auto is_bare_list = [&](const std::string& word) {
    return opening(word) == 0 && SplitValues(word).size() > 1;
  };
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (opening(word) != 0) {
      Add(settings, "args." + word.substr(0, opening(word)),
          SplitValues(word.substr(opening(word))));
    } else if (word.starts_with('-') && !sim::ToNumber(word) && !is_bare_list(word) &&
               i + 1 < words.size() && is_bare_list(words[i + 1])) {
      Add(settings, "args." + word, SplitValues(words[++i]));
    } else {
      Add(settings, fmt::format("args.arg{}", i + 1), SplitValues(word));
    }
  }
}

bool IsProgram(const std::string& file) {
  if (cli::IsCompilerInput(file)) return true;
  std::error_code absent;
  std::string magic(4, '\0');
  if (fs::is_regular_file(file, absent)) std::ifstream(file).read(magic.data(), std::ssize(magic));
  return magic == "\177ELF";
}

void AddTarget(Settings& settings, const Strings& targets) {
  const std::string& first = targets.front();
  Strings files = {first};
  Strings keys;
  for (const std::string& word : std::span(targets).subspan(1)) {
    const bool is_file =
        IsProgram(first) && (word.find('=') == std::string::npos || IsProgram(word));
    (is_file ? files : keys).push_back(word);
  }
  const bool is_operator = operators::NamesFolder(first);
  const bool is_program = !builtin::IsBuiltin(first) && IsProgram(first);
  Add(settings, is_operator ? "operator" : is_program ? "source" : "kernel", files);
  for (const std::string& key : keys) AddAxis(settings, "keys.", key);
}

// What holds paths or axes, which cannot be added to a file.
Settings GridSettings(const GridOptions& options, const Strings& arguments) {
  Settings settings;
  Strings flags;
  for (const std::string& flag : options.compiler.Flags()) {
    if (flag.starts_with("-D")) {
      AddAxis(settings, "define.",
              flag.substr(2) + (flag.find('=') == std::string::npos ? "=1" : ""));
    } else {
      flags.push_back(flag);
    }
  }
  Add(settings, "flags", flags);
  AddArguments(settings, arguments);
  const sim::SessionOptions& session = options.session;
  if (!session.platform.empty()) Add(settings, "platform", SplitValues(session.platform));
  for (const std::string& setting : session.overrides) AddAxis(settings, "set.", setting);
  Add(settings, "waive", session.findings.waive);
  AddIfGiven(settings, "waivers", session.findings.waiver_file);
  AddIfGiven(settings, "op", options.op);
  return settings;
}

// What may also replace a file's.
Settings RunSettings(const GridOptions& options) {
  Settings settings;
  AddIfGiven(settings, "start", options.start);
  AddIfGiven(settings, "timeout", options.timeout);
  AddIfGiven(settings, "compare", options.compare);
  Add(settings, "choose", options.choose);
  Add(settings, "each", options.each);
  Add(settings, "together", options.together);
  for (const std::string& value : options.reference) AddAxis(settings, "reference.", value);
  if (options.no_check) Add(settings, "check", {"false"});
  if (options.session.findings.warnings_as_errors) Add(settings, "warnings_as_errors", {"true"});
  return settings;
}

}  // namespace

std::vector<cli::Option> GridOptions::Options() {
  std::vector<cli::Option> options = cli::PlatformOptions(session);
  session.platform.clear();  // So that it is known whether one is given.
  options.insert(
      options.end(),
      {{"target", &targets,
        "A sweep file; source files; or an operator's folder or a built-in, with key=value. Commas "
        "in a key, macro, platform, --set or argument after '--' make an axis"},
       {"--op", &op, "The operator, where the folder has several"},
       {"--start", &start, "What the caches hold at first: profiled (default), cold or warm"},
       {"--choose", &choose, "Axes whose values compete, as those of macros do"},
       {"--each", &each, "Macros that change the problem, so that each value has its own winner"},
       {"--together", &together, "Axes that step together, as in x,y; may be repeated"},
       {"--reference", &reference,
        "A value that gives right outputs, as in TILE=256; may be repeated"},
       {"--compare", &compare, "The type of a program's output, to allow for rounding"},
       {"--no-check", &no_check, "Compare no outputs between points, nor a built-in's with Eigen"},
       {"--timeout", &timeout,
        fmt::format("Seconds that a point may run (default {:g})", UserCode().timeout_seconds)},
       {"--waive", &session.findings.waive, "Set findings aside, as for run; may be repeated"},
       {"--waivers", &session.findings.waiver_file, "A file with one waiver on each line"},
       {"--warnings-as-errors", &session.findings.warnings_as_errors,
        "Make every warning an error"}});
  for (cli::Option& option : compiler.Options()) options.push_back(std::move(option));
  return options;
}

std::string GridOptions::SweepFile() const {
  const std::string& first = targets.front();
  std::error_code absent;
  const bool is_file = fs::exists(first, absent);
  // A bare word that is no file may be a misspelt built-in.
  const bool is_builtin = builtin::IsBuiltin(first)
                              ? targets.size() > 1 || !is_file
                              : !is_file && first.find_first_of("./") == std::string::npos;
  return is_builtin || fs::is_directory(first, absent) || IsProgram(first) ? "" : first;
}

bool GridOptions::HasGridOptions() const {
  Settings settings = GridSettings(*this, {});
  std::ranges::copy(RunSettings(*this), std::back_inserter(settings));
  return std::ranges::any_of(settings, [](const sim::Setting& setting) {
    const std::string& key = setting.key;
    return key != "platform" && key != "start" && key != "check" && !key.starts_with("set.");
  });
}

Description GridOptions::Describe(const Strings& arguments) const {
  if (targets.empty())
    throw InputError("name a sweep file, a source or an operator's folder (see --help)");
  const Settings grid = GridSettings(*this, arguments);
  Description description{{}, fs::current_path(), kPlace};
  if (const std::string file = SweepFile(); file.empty()) {
    AddTarget(description.settings, targets);
    std::ranges::copy(grid, std::back_inserter(description.settings));
  } else {
    description = {sim::ReadSettingsFile(file),
                   fs::weakly_canonical(fs::absolute(file).parent_path()), file};
    if (targets.size() > 1 || !grid.empty()) {
      throw InputError(fmt::format("{} is a sweep file, so {} belongs in it", file,
                                   grid.empty() ? targets[1] : grid.front().spelling));
    }
  }
  for (const sim::Setting& setting : RunSettings(*this)) {
    std::erase_if(description.settings,
                  [&](const sim::Setting& other) { return other.key == setting.key; });
    description.settings.push_back(setting);
  }
  return description;
}

}  // namespace aicsim::sweep
