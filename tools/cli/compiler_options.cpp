#include "tools/cli/compiler_options.h"

#include <fmt/core.h>

#include "isa/errors.h"

namespace aicsim::cli {

std::vector<Option> CompilerOptions::Options() {
  std::vector<Option> options = {
      {"--operator", &operators_,
       "Folder of an operator whose aclnn functions the sources call; may be repeated"},
      {"--std", &standard_, "C++ standard of the sources"},
      {"--cce-auto-sync", &auto_sync_, "on or off, as for the vendor's compiler"},
      {"--enable-simt", &is_simt_, "Every kernel is a pure SIMT kernel"}};
  for (auto& [flag, values] : flags_) options.push_back({flag, &values, "As for a compiler"});
  return options;
}

std::vector<std::string> CompilerOptions::Flags() const {
  std::vector<std::string> flags;
  for (const auto& [flag, values] : flags_) {
    for (const std::string& value : values) flags.push_back(flag + value);
  }
  for (const std::string& folder : operators_) flags.push_back("--operator=" + folder);
  if (!standard_.empty()) flags.push_back("-std=" + standard_);
  if (!auto_sync_.empty()) flags.push_back("--cce-auto-sync=" + auto_sync_);
  if (is_simt_) flags.emplace_back("--enable-simt");
  return flags;
}

std::string AsOption(const std::string& flag) {
  const std::string word = flag.starts_with("-std=") ? "-" + flag : flag;
  CompilerOptions known;
  for (const Option& option : known.Options()) {
    const std::string opening = option.name + (option.name.starts_with("--") ? "=" : "");
    const bool has_value = word.starts_with(opening) && word != opening;
    if (std::holds_alternative<bool*>(option.value) ? word == option.name : has_value) return word;
  }
  throw InputError(fmt::format(
      "'{}' is not a compiler option of `aicsim run` with its value, as in -Iinclude", flag));
}

std::string AsFlag(const std::string& option) {
  return option.starts_with("--std=") ? option.substr(1) : option;
}

}  // namespace aicsim::cli
