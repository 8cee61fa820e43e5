#include "kernels/operator/package/layout.h"

#include <algorithm>
#include <map>
#include <regex>

#include "kernels/operator/operator.h"
#include "kernels/operator/package/generated_files.h"
#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;

// From the root to an operator, as in experimental/math/abs.
constexpr int kMaxDepth = 3;
// Empty folders, from which as many ".." lead to the staged ones.
constexpr const char* kAnchors[] = {".1", ".1/.2", ".1/.2/.3", ".1/.2/.3/.4"};

bool IsFolder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

fs::path RootOf(const fs::path& folder) {
  // A category has a common folder too, but no cmake folder, and seldom shared headers.
  for (const bool needs_cmake : {true, false}) {
    fs::path above = folder;
    for (int depth = 0; depth < kMaxDepth && above != above.parent_path(); ++depth) {
      above = above.parent_path();
      const bool has_headers = IsFolder(above / "common/inc") || IsFolder(above / "common/include");
      if (needs_cmake ? IsFolder(above / "common") && IsFolder(above / "cmake") : has_headers)
        return above;
    }
  }
  return {};
}

void FindPackages(const fs::path& folder, int depth, Paths& found) {
  for (const fs::directory_entry& entry : EntriesOf(folder)) {
    const fs::path& path = entry.path();
    if (IsFolder(path / "op_host") || IsFolder(path / "op_kernel")) {
      found.push_back(path);
    } else if (depth > 1) {
      FindPackages(path, depth - 1, found);
    }
  }
}

// Steps up, then steps down.
std::pair<ptrdiff_t, ptrdiff_t> Distance(const fs::path& from, const fs::path& to) {
  const auto [up, down] = std::mismatch(from.begin(), from.end(), to.begin(), to.end());
  return {std::distance(up, from.end()), std::distance(down, to.end())};
}

void AddIncludes(const Paths& folders, Strings& flags) {
  for (const fs::path& folder : folders) flags.push_back("-I" + folder.string());
}

// The compiler runs in the operator's folder, and not in the user's.
Strings CheckedFlags(const Strings& given) {
  Strings flags;
  for (auto word = given.begin(); word != given.end(); ++word) {
    const std::string option = word->substr(0, 2);
    if (option != "-I" && option != "-D")
      throw InputError("an operator takes only the compiler flags -I and -D, not '" + *word + "'");
    const std::string value =
        *word == option && word + 1 != given.end() ? *++word : word->substr(2);
    if (value.empty()) throw InputError(option + " needs a value");
    if (option == "-I" && !IsFolder(value)) throw InputError("-I: no folder '" + value + "'");
    flags.push_back(option + (option == "-I" ? fs::canonical(value).string() : value));
  }
  return flags;
}

}  // namespace

bool IsOperatorFolder(const fs::path& folder) {
  return IsFolder(folder / "op_host") && IsFolder(folder / "op_kernel");
}

std::optional<fs::path> OperatorAbove(const fs::path& path) {
  std::error_code absent;
  for (fs::path above = fs::canonical(path, absent); above.has_relative_path();
       above = above.parent_path()) {
    // An operator's tests/ut mirrors its layout.
    if (IsOperatorFolder(above) && !above.native().ends_with("/tests/ut")) return above;
  }
  return std::nullopt;
}

bool IsForOtherChips(const fs::path& relative, isa::Arch arch) {
  // "archNN" has an architecture's first two digits. The other words are older or looser names.
  static const std::map<std::string, std::string> kSynonyms = {
      {"arch32", "arch22"}, {"regbase", "arch35"}, {"simt", "arch35"}, {"apt", "arch35"}};
  static const std::regex kMark("arch[0-9]{2}");
  const std::string own = "arch" + std::to_string(isa::Index(arch) / 100);
  for (std::string word : sim::Split(relative.native(), "/_.")) {
    if (kSynonyms.contains(word)) word = kSynonyms.at(word);
    if (word != own && std::regex_match(word, kMark)) return true;
  }
  return false;
}

Paths SourcesIn(const fs::path& folder) {
  static const std::regex kOtherLayer(
      "op_api|framework|tests?|CMakeFiles|tiling_sink|aclnn_.*|fallback.*|.*_plugin(\\..*)?");
  Paths sources;
  for (const fs::directory_entry& entry : EntriesOf(folder)) {
    const fs::path& path = entry.path();
    if (std::regex_match(path.filename().native(), kOtherLayer)) continue;
    if (path.extension() == ".cpp" || path.extension() == ".cc") {
      sources.push_back(path);
    } else if (!entry.is_symlink()) {
      std::ranges::move(SourcesIn(path), std::back_inserter(sources));
    }
  }
  return sources;
}

Strings TypesDefinedIn(std::string_view code) {
  Strings types;
  for (const std::string& arguments : UsesOf("OP_ADD", code)) {
    const std::string type(sim::Trim(arguments.substr(0, arguments.find(','))));
    if (IsIdentifier(type)) types.push_back(type);
  }
  return types;
}

Layout::Layout(const fs::path& folder, const Strings& user_flags)
    : user_flags_(CheckedFlags(user_flags)) {
  if (!IsOperatorFolder(folder))
    throw InputError(folder.string() + " is no operator's folder: that has op_host and op_kernel");
  folder_ = fs::canonical(folder);
  root_ = RootOf(folder_);
  FindPackages(root_.empty() ? folder_.parent_path() : root_, root_.empty() ? 1 : kMaxDepth,
               neighbours_);
  std::ranges::sort(neighbours_, {}, [&](const fs::path& other) {
    return std::pair(Distance(folder_, other), other.native());
  });
  AddDependenciesOf(folder_);
}

Paths Layout::AbsentSubmodules() const {
  fs::path above = folder_;
  std::error_code unreadable;
  while (!fs::exists(above / ".gitmodules", unreadable)) {
    if (!above.has_relative_path()) return {};
    above = above.parent_path();
  }
  Paths absent;
  for (const std::string& line : sim::Split(TextOf(above / ".gitmodules"), "\n")) {
    const size_t equals = line.find('=');
    if (equals == std::string::npos || sim::Trim(line.substr(0, equals)) != "path") continue;
    const fs::path path = above / sim::Trim(line.substr(equals + 1));
    if (!IsFolder(path) || fs::is_empty(path, unreadable)) absent.push_back(path);
  }
  return absent;
}

void Layout::AddDependenciesOf(const fs::path& folder) {
  for (const std::string& name : DeclaredDependencies(folder)) {
    const auto found = std::ranges::find_if(
        neighbours_, [&](const fs::path& other) { return other.native().ends_with("/" + name); });
    if (found == neighbours_.end() || *found == folder_ ||
        std::ranges::count(dependencies_, *found) != 0)
      continue;
    dependencies_.push_back(*found);
    AddDependenciesOf(*found);
  }
}

bool Layout::HasOwnLauncher() const {
  for (const char* layer : {"op_api", "op_host/op_api"}) {
    for (const fs::path& source : SourcesIn(folder_ / layer)) {
      if (!UsesOf("ADD_TO_LAUNCHER_LIST_AICORE", CodeOf(source)).empty()) return true;
    }
  }
  return false;
}

Strings Layout::Types() const {
  Strings types;
  for (const fs::path& source : SourcesIn(folder_ / "op_host")) {
    for (const std::string& type : TypesDefinedIn(CodeOf(source))) {
      if (std::ranges::count(types, type) == 0) types.push_back(type);
    }
  }
  return types;
}

Paths Layout::Shared(std::initializer_list<const char*> names) const {
  Paths folders;
  for (fs::path above = folder_; !root_.empty() && above != root_;) {
    above = above.parent_path();
    for (const std::string_view name : names) {
      if (IsFolder(above / name)) folders.push_back(name.empty() ? above : above / name);
    }
  }
  return folders;
}

Paths Layout::CommonHostFolders() const {
  return Shared({"common/op_host", "common/src", "common/stub/op_tiling", "utils/src"});
}

Strings Layout::HostIncludeFlags() const {
  Strings flags;
  AddIncludes({folder_ / "op_host"}, flags);
  AddIncludes(Shared({"", "common/inc", "common/inc/op_host", "common/include", "common/inc/op_api",
                      "common/stub/op_tiling", "utils/inc"}),
              flags);
  for (const fs::path& dependency : dependencies_) AddIncludes({dependency / "op_host"}, flags);
  AddIncludes({folder_ / "op_kernel"}, flags);
  return flags;
}

// The vendor's build copies each op_kernel to a folder with its operator's name. Links do as well,
// and findings then name the real files.
fs::path Layout::StageKernels() const {
  std::map<std::string, fs::path> links = {{folder_.filename(), folder_ / "op_kernel"}};
  for (const fs::path& shared : Shared({"common/inc/op_kernel"})) links.emplace("inc", shared);
  for (const fs::path& other : neighbours_) {
    if (IsFolder(other / "op_kernel")) links.emplace(other.filename(), other / "op_kernel");
  }
  std::string key;
  for (const auto& [name, target] : links) key += target.string() + '\n';
  const fs::path stage = CachePlace("kernels", key);
  const fs::path last_anchor = stage / std::end(kAnchors)[-1];
  if (IsFolder(last_anchor)) return stage;

  // Runs may make the same links at the same time. The anchors come last, and so mark the end.
  try {
    fs::create_directories(stage);
    for (const auto& [name, target] : links) {
      std::error_code error;
      fs::create_directory_symlink(target, stage / name, error);
      if (error && error != std::errc::file_exists) throw fs::filesystem_error("", error);
    }
    fs::create_directories(last_anchor);
  } catch (const fs::filesystem_error& error) {
    throw InputError("cannot write " + stage.string() + ": " + error.code().message());
  }
  return stage;
}

Strings Layout::KernelIncludeFlags() const {
  Strings flags;
  AddIncludes({folder_ / "op_kernel"}, flags);
  AddIncludes(Shared({"common/op_kernel", "common/include/kernel", "utils/inc/kernel"}), flags);
  AddIncludes(Shared({"common"}), flags);
  const fs::path stage = StageKernels();
  for (const char* anchor : kAnchors) flags.push_back("-iquote" + (stage / anchor).string());
  return flags;
}

KernelOptions Layout::OptionsOf(const std::string& type, const std::string& compute_unit) const {
  Strings others = Types();
  std::erase(others, type);
  return DeclaredKernelOptions({folder_, root_, type, others, compute_unit});
}

}  // namespace aicsim::op
