#include "kernels/operator/program_arguments.h"

#include <algorithm>
#include <optional>
#include <set>

#include "kernels/operator/aclnn/generate.h"
#include "kernels/operator/operator.h"
#include "kernels/operator/package/generated_files.h"
#include "kernels/operator/package/layout.h"
#include "kernels/operator/package/patterns.h"
#include "kernels/operator/unit_test/recipe.h"
#include "sim/io/atomic_file.h"
#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;
using Folders = std::set<fs::path>;

Folders TakeOperatorOptions(Strings& arguments) {
  constexpr std::string_view kOption = "--operator";
  Folders folders;
  Strings rest;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (word->substr(0, word->find('=')) != kOption) {
      rest.push_back(*word);
      continue;
    }
    const std::string folder = *word != kOption              ? word->substr(kOption.size() + 1)
                               : word + 1 != arguments.end() ? *++word
                                                             : "";
    if (folder.empty()) throw InputError("--operator needs a folder");
    folders.insert(Layout(folder).folder());
  }
  arguments = rest;
  return folders;
}

bool IsSource(const std::string& argument) {
  const Strings extensions = {".asc", ".cce", ".cpp", ".cc", ".cxx"};
  std::error_code unreadable;
  return std::ranges::count(extensions, sim::Lower(fs::path(argument).extension().native())) != 0 &&
         fs::is_regular_file(argument, unreadable);
}

bool Links(const Strings& arguments) {
  const Strings stops = {"-c", "-dc", "-M", "-MM", "-fsyntax-only"};
  return std::ranges::find_first_of(arguments, stops) == arguments.end();
}

// The operator that holds the source, and those of its library whose headers it includes.
void AddOperatorsCalledBy(const fs::path& source, Folders& folders) {
  const auto own = OperatorAbove(source);
  if (!own) return;
  static const std::regex kHeader(R"((?:.*/)?aclnn(?:Inner)?_(\w+)\.h)");
  std::optional<Layout> layout;
  for (const std::string& include : IncludesOf(CodeOf(source))) {
    std::smatch match;
    if (!std::regex_match(include, match, kHeader) || match[1] == "base") continue;
    if (!layout) layout.emplace(*own);
    folders.insert(*own);
    const Paths& others = layout->neighbours();
    const auto named = std::ranges::find(others, fs::path(match.str(1)), &fs::path::filename);
    if (named != others.end() && IsOperatorFolder(*named)) folders.insert(*named);
  }
}

fs::path WriteAclnnFiles(const Folders& folders, const models::Platform& platform) {
  aclnn::DefinitionsByFolder operators;
  for (const fs::path& folder : folders) {
    Strings types = Layout(folder).Types();
    if (types.empty()) types = {""};  // The operator then says what is missing.
    for (const std::string& type : types)
      operators[folder].push_back(Operator(folder, type, platform).definition());
  }
  const auto files = aclnn::Generate(operators);
  std::string key;
  for (const auto& [name, text] : files) key += name + text;
  const fs::path place = CachePlace("aclnn", key);
  for (const auto& [name, text] : files) {
    if (TextOf(place / name) != text) sim::WriteFileAtomically(place / name, text);
  }
  return place;
}

}  // namespace

Strings ProgramArguments(Strings arguments, const std::function<models::Platform()>& platform) {
  Folders folders = TakeOperatorOptions(arguments);
  Strings sources;
  std::ranges::copy_if(arguments, std::back_inserter(sources), IsSource);
  const bool links = Links(arguments);

  // Whoever names more sources, or makes objects, has a build of their own.
  if (links && sources.size() == 1 && OperatorTestedBy(sources.front())) {
    std::erase(arguments, sources.front());
    const Strings recipe = UnitTestArguments(sources.front(), platform());
    arguments.insert(arguments.begin(), recipe.begin(), recipe.end());  // The user's flags win.
  } else if (folders.empty()) {
    for (const std::string& source : sources) AddOperatorsCalledBy(source, folders);
  }
  if (folders.empty()) return arguments;

  const fs::path place = WriteAclnnFiles(folders, platform());
  std::erase_if(arguments,
                [](const auto& word) { return word == "-lcust_opapi" || word == "-lopapi"; });
  arguments.insert(arguments.begin(), "-I" + place.string());
  if (links) arguments.push_back(place / aclnn::kGeneratedSource);
  return arguments;
}

}  // namespace aicsim::op
