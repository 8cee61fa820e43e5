#include "kernels/operator/package/build_files.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <regex>

#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;

struct Command {
  std::string name;
  Strings words = {};

  // Those that follow a keyword, up to the next one.
  Strings After(std::string_view keyword) const {
    static const std::regex kKeyword("[A-Z]+_[A-Z_]+|OPTIONS|OPTYPE|ACLNNTYPE|DEPENDENCIES");
    auto first = std::ranges::find(words, keyword);
    if (first != words.end()) ++first;
    return {first, std::find_if(first, words.end(), [](const std::string& word) {
              return std::regex_match(word, kKeyword);
            })};
  }
};

using Variables = std::map<std::string, Strings>;  // By "${NAME}".

// A list is put in only for a whole word. What is unknown stays as it is.
Strings Expanded(const Strings& words, const Variables& variables) {
  Strings expanded;
  for (std::string word : words) {
    if (const auto whole = variables.find(word); whole != variables.end()) {
      expanded.insert(expanded.end(), whole->second.begin(), whole->second.end());
      continue;
    }
    for (const auto& [name, value] : variables) {
      if (const size_t at = word.find(name); at != std::string::npos && value.size() == 1)
        word.replace(at, name.size(), value.front());
    }
    expanded.push_back(word);
  }
  return expanded;
}

// Quotes only keep a # or a parenthesis from counting: options are split at blanks anyway.
std::vector<Command> CommandsOf(const fs::path& folder, const fs::path& root = {}) {
  const std::string text = TextOf(folder / "CMakeLists.txt");
  std::vector<Command> commands;
  std::string pending;
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      quoted = !quoted;
    } else if (c == '#' && !quoted) {
      i = std::min(text.find('\n', i), text.size()) - 1;
    } else if (c == '(' && !quoted && depth++ == 0) {
      commands.push_back({sim::Lower(sim::Trim(std::exchange(pending, {})))});
    } else if (c == ')' && !quoted && depth > 0 && --depth == 0) {
      commands.back().words = sim::Split(std::exchange(pending, {}), " \t\r\n;");
      std::erase(commands.back().words, "");
    } else {
      pending += c;
    }
  }

  Variables variables = {{"${CMAKE_CURRENT_SOURCE_DIR}", {folder.string()}}};
  if (!root.empty()) variables["${CMAKE_SOURCE_DIR}"] = {root.string()};
  for (Command& command : commands) {
    command.words = Expanded(command.words, variables);
    const Strings& words = command.words;
    if (words.empty()) continue;
    const std::string name = "${" + words.front() + "}";
    if (command.name == "set") variables[name].assign(words.begin() + 1, words.end());
    if (command.name == "get_filename_component" && words.size() == 3 &&
        (words[2] == "ABSOLUTE" || words[2] == "REALPATH"))
      variables[name] = {(folder / words[1]).string()};
  }
  return commands;
}

std::vector<Command> CommandsOfPackage(const fs::path& folder, const fs::path& root = {}) {
  std::vector<Command> commands;
  for (const fs::path& part : {folder, folder / "op_host", folder / "op_kernel"})
    std::ranges::move(CommandsOf(part, root), std::back_inserter(commands));
  return commands;
}

// A chip may be named in full, as in Ascend910B1.
bool NamesUnit(const Strings& words, const std::string& unit) {
  return std::ranges::any_of(words,
                             [&](const auto& word) { return sim::Lower(word).starts_with(unit); });
}

// Drops the branches that are for other chips. Any other condition may hold.
std::vector<Command> ForUnit(const std::vector<Command>& commands, const std::string& unit) {
  struct Branch {
    bool is_skipped = false;
    bool is_settled = false;  // An earlier branch was certainly taken.
  };
  std::vector<Branch> open;
  std::vector<Command> kept;
  for (const Command& command : commands) {
    if (command.name == "if") open.emplace_back();
    if (!open.empty() && command.name == "endif") {
      open.pop_back();
    } else if (!open.empty() &&
               (command.name == "if" || command.name == "elseif" || command.name == "else")) {
      const bool tests_chip = std::ranges::any_of(command.words, [](const std::string& word) {
        static const std::regex kChip("ascend[0-9]\\w*", std::regex::icase);
        return std::regex_match(word, kChip);
      });
      const bool holds =
          tests_chip && NamesUnit(command.words, unit) != (command.words.front() == "NOT");
      Branch& branch = open.back();
      branch.is_skipped = branch.is_settled || (tests_chip && !holds);
      branch.is_settled |= holds;
    } else if (std::ranges::none_of(open, &Branch::is_skipped)) {
      kept.push_back(command);
    }
  }
  return kept;
}

// The others tune the vendor's code generator and its warnings.
void AddFlags(const Strings& flags, KernelOptions& options) {
  for (const std::string& flag : flags) {
    const bool matters = flag.starts_with("--cce-auto-sync") ||
                         (flag.size() > 2 && (flag.starts_with("-D") || flag.starts_with("-I")));
    if (matters && flag.find("${") == std::string::npos) options.flags.push_back(flag);
  }
}

void SetAutoSync(bool on, KernelOptions& options) {
  options.flags.emplace_back(on ? "--cce-auto-sync=on" : "--cce-auto-sync=off");
}

void ReadConfig(const fs::path& file, const KernelRequest& request, KernelOptions& options) try {
  const std::string text = TextOf(file);
  if (text.find('"' + request.type + '"') == std::string::npos) return;
  const std::string& unit = request.compute_unit;
  for (const auto& entry : nlohmann::json::parse(text)) {
    if (entry.value("name", "") != request.type ||
        !NamesUnit(entry.value("compute_units", Strings{unit}), unit))
      continue;
    const auto auto_sync = entry.value("auto_sync", nlohmann::json(true));
    SetAutoSync(auto_sync.is_object() ? auto_sync.value(unit, true) : auto_sync.get<bool>(),
                options);
    for (const std::string& key : {std::string("__ALL__"), unit})
      AddFlags(entry.value("compile_options", nlohmann::json::object()).value(key, Strings{}),
               options);
  }
} catch (const nlohmann::json::exception& error) {
  throw InputError(file.string() + ": " + error.what());
}

bool Applies(const Command& command, const KernelRequest& request) {
  for (const char* keyword : {"COMPUTE_UNIT", "COMPUTE_UNITS"}) {
    const Strings units = command.After(keyword);
    if (!units.empty() && !NamesUnit(units, request.compute_unit)) return false;
  }
  return std::ranges::find_first_of(command.words, request.other_types) == command.words.end();
}

}  // namespace

Strings DeclaredDependencies(const fs::path& folder) {
  Strings names;
  for (const Command& command : CommandsOfPackage(folder)) {
    const bool is_list =
        command.name == "set" && !command.words.empty() && command.words[0].ends_with("_depends");
    for (std::string name : command.After(is_list ? command.words[0] : "DEPENDENCIES")) {
      if (name == "CACHE") break;
      std::ranges::replace(name, '.', '/');
      names.push_back(name);
    }
  }
  return names;
}

Strings DeclaredTestFlags(const fs::path& folder, const fs::path& tests,
                          const std::string& compute_unit) {
  std::vector<Command> cases;
  for (const fs::path& place : {tests, folder}) {
    for (const Command& command : ForUnit(CommandsOf(place), compute_unit)) {
      if (command.name == "addoptestcase" || command.name == "addopstestcase")
        cases.push_back(command);
    }
  }
  const auto own = std::ranges::find_if(
      cases, [&](const Command& command) { return NamesUnit(command.words, compute_unit); });
  KernelOptions options;
  if (!cases.empty()) AddFlags((own == cases.end() ? cases.front() : *own).words, options);
  return options.flags;
}

KernelOptions DeclaredKernelOptions(const KernelRequest& request) {
  KernelOptions options;
  if (!request.root.empty())
    ReadConfig(request.root / "scripts/kernel/binary_config/ascendc_config.json", request, options);
  const Strings kAboutKernels = {"add_ops_compile_options", "add_kernel_sources",
                                 "npu_op_kernel_options", "npu_op_kernel_sources"};
  for (const Command& command :
       ForUnit(CommandsOfPackage(request.folder, request.root), request.compute_unit)) {
    if (std::ranges::count(kAboutKernels, command.name) == 0 || !Applies(command, request))
      continue;
    AddFlags(command.After("OPTIONS"), options);
    for (const std::string& value : command.After("AUTO_SYNC"))
      SetAutoSync(sim::Lower(value) != "false", options);
    for (const std::string& file : command.After("KERNEL_SRC")) options.file = file;
    for (const std::string& file : command.After("KERNEL_FILE"))
      options.file = fs::path(sim::Join(command.After("KERNEL_DIR"), "")) / file;
  }
  return options;
}

}  // namespace aicsim::op
