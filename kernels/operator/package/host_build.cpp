#include "kernels/operator/package/host_build.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "kernels/operator/host/host_library.h"
#include "kernels/operator/package/generated_files.h"
#include "kernels/operator/package/opbase.h"
#include "kernels/operator/package/shared_library.h"
#include "kernels/operator/package/symbols.h"
#include "sim/io/atomic_file.h"
#include "sim/io/compiler.h"
#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;

bool Contains(std::string_view code, std::string_view text) { return code.find(text) != code.npos; }

// Whether some macro takes the operator as its first argument, as IMPL_OP_OPTILING(RmsNorm) does.
bool Registers(std::string_view code, const std::string& type) {
  const std::string wanted = Squashed(type);
  for (size_t open = code.find('(', 1); open != code.npos; open = code.find('(', open + 1)) {
    if (std::isupper(static_cast<unsigned char>(code[open - 1])) == 0) continue;
    std::string first(code.substr(open + 1, code.find_first_of(",)", open) - open - 1));
    const size_t start = code.find_last_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", open - 1) + 1;
    std::erase(first, '"');
    if (Squashed(sim::Trim(first)) == wanted && !Contains(code.substr(start, open - start), "LOG"))
      return true;
  }
  return false;
}

// Start-up code adds to these.
bool IsOfRegistry(const std::string& symbol) { return Contains(symbol, "Regist"); }

// The loader would refuse a missing table, and end the process at a call from start-up code. These
// are weak, so that a source that comes to compile wins. Registrations chain, so they return
// `this`.
std::string StandIns(const std::set<std::string>& symbols) {
  std::string text = "namespace aicsim::op { void CallMissing(const char*); }\n";
  int count = 0;
  for (const std::string& symbol : symbols) {
    const bool is_table = symbol.starts_with("_ZTV") || symbol.starts_with("_ZTI");
    text += fmt::format(
        fmt::runtime(
            is_table ? "static void f{0}() {{ aicsim::op::CallMissing(\"{1}\"); }}\n"
                       "[[gnu::weak]] void (*t{0}[128])() asm(\"{1}\") = {{[0 ... 127] = f{0}}};\n"
                     : "[[gnu::weak]] void* f{0}(void*) asm(\"{1}\");\n"
                       "void* f{0}(void* p) {{ aicsim::op::CallMissing(\"{1}\"); return p; }}\n"),
        count++, symbol);
  }
  return text;
}

class Builder {
 public:
  Builder(const Layout& layout, const std::string& type, isa::Arch arch)
      : layout_(layout), arch_(arch) {
    own_ = SourcesOf({layout.folder()});
    related_ = SourcesOf(layout.dependencies());
    for (const fs::path& folder : layout.CommonHostFolders()) AddSources(folder, related_);
    for (const fs::path& path : AtvossSources(layout, arch)) related_.push_back({path});
    const std::string name = type.empty() ? layout.folder().filename().string() : type;
    for (const Source& source : own_) {
      const std::string& code = Code(source);
      const bool is_anothers =
          !TypesDefinedIn(code).empty() && !type.empty() && !Registers(code, type);
      if (!is_anothers && Contains(code, "HcclGroup"))
        throw InputError(name + " communicates between cards, and aicsim does not support HCCL");
      // The hand-written aclnn layer may lie among the rest.
      const bool is_aclnn = Contains(code, "op_executor.h\"") && !Registers(code, name);
      if (!source.is_for_other_chips && !is_anothers && !is_aclnn) Use(source.path);
    }
    for (const Source& source : related_) {
      if (!source.is_for_other_chips && Registers(Code(source), name)) Use(source.path);
    }
    UseAnyChipsIfLacking({"InferShape("});
    UseAnyChipsIfLacking({"IMPL_OP_OPTILING(", ".SetTiling("});
    if (used_.empty()) throw InputError(layout.folder().string() + "/op_host has no C++ source");
  }

  HostLibrary Build() {
    const fs::path note = NoteFile();
    const std::string remembered = TextOf(note);
    for (const std::string& line : sim::Split(remembered, "\n")) {
      if (line.starts_with('/') && fs::exists(line)) Use(line);
      if (line.starts_with('+') && !IsLoaded(line.substr(1))) stood_in_.insert(line.substr(1));
    }
    HostLibrary library = Link();
    while (Supply(MissingSymbols(library.file))) library = Link();

    std::string found;
    for (const std::string& source : used_) found += source + '\n';
    for (const std::string& symbol : stood_in_) found += '+' + symbol + '\n';

    if (found != remembered) sim::WriteFileAtomically(note, found);
    return library;
  }

 private:
  struct Source {
    fs::path path;
    bool is_for_other_chips = false;
  };
  using Sources = std::vector<Source>;

  void AddSources(const fs::path& folder, Sources& sources) const {
    for (const fs::path& path : SourcesIn(folder))
      sources.push_back({path, IsForOtherChips(path.lexically_relative(folder), arch_)});
  }

  Sources SourcesOf(const Paths& packages) const {
    Sources sources;
    for (const fs::path& package : packages) {
      AddSources(package / "op_host", sources);
      // Some keep their inference of types beside the graph's passes.
      for (const fs::path& path : SourcesIn(package / "op_graph")) {
        if (Contains(path.filename().native(), "infer")) sources.push_back({path, false});
      }
    }
    return sources;
  }

  const std::string& Code(const Source& source) {
    const auto [known, is_new] = code_.try_emplace(source.path);
    if (is_new) known->second = CodeOf(source.path);
    return known->second;
  }

  bool Use(const std::string& source) {
    if (std::ranges::count(used_, source) != 0) return false;
    used_.push_back(source);
    return true;
  }

  // One inference or tiling may serve all chips from a file that is named after the latest.
  void UseAnyChipsIfLacking(const Strings& marks) {
    const auto has_mark = [&](const fs::path& path) {
      return std::ranges::any_of(marks,
                                 [&](const auto& mark) { return Contains(Code({path}), mark); });
    };
    if (std::ranges::any_of(used_, has_mark)) return;
    for (const Source& source : own_) {
      if (source.is_for_other_chips && has_mark(source.path)) Use(source.path);
    }
  }

  // Holds what the last search ended with, so that a later run needs one call of the driver.
  fs::path NoteFile() const {
    std::string key = sim::Join(used_, "\n") + std::to_string(isa::Index(arch_));
    for (const Sources* sources : {&own_, &related_}) {
      for (const Source& source : *sources) key += source.path.string() + TextOf(source.path);
    }
    return CachePlace("sources", key);
  }

  HostLibrary Link() const {
    Strings arguments = layout_.HostIncludeFlags();
    arguments.insert(
        arguments.end(),
        {"--side=host", "--keep-going", "-O0", "-Wl,--allow-multiple-definition",
         "-DAICSIM_OPERATOR_HOST", "-DLOG_CPP", "-DOPS_UTILS_LOG_SUB_MOD_NAME=\"OP_TILING\"",
         "-DOPS_UTILS_LOG_PACKAGE_TYPE=\"\"", "-DBUILD_OPEN_PROJECT"});
    // As in the open build: the closed library of tuned tilings is looked for, and not linked.
    arguments.emplace_back("-DNN_ENABLE_DLOPEN_LEGACY");
    arguments.insert(arguments.end(), used_.begin(), used_.end());
    if (!stood_in_.empty()) arguments.push_back(GeneratedSource("missing", StandIns(stood_in_)));
    const auto [file, errors] = CompileShared(layout_, arguments, arch_);
    if (!file) throw InputError("the operator's host code does not compile:\n" + errors);

    HostLibrary library{*file};
    std::string* why = nullptr;
    for (const std::string& line : sim::Split(errors, "\n")) {
      if (line.starts_with(sim::kLeftOutMark)) {
        why = &library.left_out[line.substr(std::string_view(sim::kLeftOutMark).size())];
      } else if (why) {
        *why += line + '\n';
      }
    }
    return library;
  }

  // Returns whether that has changed anything. Stand-ins come last, since a source that is added
  // for one symbol may bring others.
  bool Supply(const Strings& missing) {
    bool added = false;
    for (const std::string& symbol : missing) {
      // Code for other chips is not run, but its variables may be read.
      for (const Source& source : Definers(symbol))
        added |= (!source.is_for_other_chips || !IsCode(symbol)) && Use(source.path);
    }
    if (added) return true;
    for (const std::string& symbol : missing) {
      if (IsCode(symbol) && IsIdentifier(symbol)) added |= stood_in_.insert(symbol).second;
    }
    return added;
  }

  Sources Definers(const std::string& symbol) {
    const auto defines = [&](const Source& source) { return SeemsToDefine(Code(source), symbol); };
    Sources found;
    for (const Sources* sources : {&own_, &related_}) {
      std::ranges::copy_if(*sources, std::back_inserter(found), defines);
      if (!found.empty()) return found;
    }
    // Some libraries declare no dependencies.
    if (layout_.root().empty()) return {};
    if (all_.empty()) all_ = SourcesOf(layout_.neighbours());
    const auto nearest = std::ranges::find_if(all_, defines);
    return nearest == all_.end() ? Sources{} : Sources{*nearest};
  }

  const Layout& layout_;
  isa::Arch arch_;
  Sources own_;
  Sources related_;
  Sources all_;
  std::map<fs::path, std::string> code_;
  Strings used_;

  std::set<std::string> stood_in_;
};

}  // namespace

HostLibrary BuildHostLibrary(const Layout& layout, const std::string& type, isa::Arch arch) {
  RequireAtvossIfUsed(layout, arch);
  return Builder(layout, type, arch).Build();
}

void CallMissing(const char* symbol) {
  // Such as that of tuned tilings. Nothing is lost, since a later look into it fails here.
  if (IsOfRegistry(symbol) && IsLoadingHostLibrary()) return;
  throw InputError("the operator's host code needs " + Demangled(symbol) +
                   ", which is neither in aicsim nor in a source for this chip that compiles");
}

}  // namespace aicsim::op
