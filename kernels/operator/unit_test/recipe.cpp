#include "kernels/operator/unit_test/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernels/operator/host/chip_definition.h"
#include "kernels/operator/operator.h"
#include "kernels/operator/package/generated_files.h"
#include "kernels/operator/package/layout.h"
#include "kernels/operator/package/patterns.h"
#include "kernels/operator/package/quoting.h"
#include "models/platform/platform.h"
#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTestFolder = "tests/ut/op_kernel";
constexpr std::string_view kTilingHeaderEnd = "_tiling_def.h";

void Append(Strings& to, const Strings& more) { to.insert(to.end(), more.begin(), more.end()); }

// The functions that are marked __global__, and whether the code has their bodies.
std::vector<std::pair<std::string, bool>> KernelsIn(const std::string& code) {
  static const std::regex kName(R"(\bvoid\s+(\w+)\s*\()");
  std::vector<std::pair<std::string, bool>> kernels;
  for (const size_t place : PlacesOf("__global__", code)) {
    const size_t end = code.find_first_of(";{", place);
    const Strings names = Matches(code.substr(place, end - place), kName);
    if (end != std::string::npos && !names.empty())
      kernels.emplace_back(names[0], code[end] == '{');
  }
  return kernels;
}

class Recipe {
 public:
  Recipe(const fs::path& source, const models::Platform& platform)
      : source_(fs::canonical(source)),
        platform_(platform),
        unit_(UsualChipName(platform)),
        layout_(*OperatorTestedBy(source)),
        tests_(layout_.folder() / kTestFolder),
        root_(layout_.root().empty() ? layout_.folder().parent_path() : layout_.root()),
        code_(CodeOf(source_)),
        includes_(IncludesOf(code_)) {}

  Strings Arguments() const {
    if (IsForOtherChips(source_.lexically_relative(tests_), platform_.arch())) {
      throw InputError(fmt::format("by its name, {} is a test for another architecture than {}'s",
                                   source_.filename().string(), platform_.name));
    }
    const Strings types = layout_.Types();
    const KernelOptions options = layout_.OptionsOf(types.empty() ? "" : types[0], unit_);
    const fs::path helpers = HelperFolder();
    const auto kernel = KernelSource(options.file);
    const std::string opening = Opening(kernel ? CodeOf(*kernel) : "");

    Strings arguments = Flags(options, helpers);
    const auto add = [&](const std::string& text) {
      arguments.push_back(GeneratedSource("test", text));
    };
    // Optimising GoogleTest's macros would take longer than everything else.
    const std::string plain = "#pragma clang optimize off\n";
    add((HasKernelCode() ? "" : plain) + opening + IncludeLine(source_) + Scratch(helpers));
    if (kernel) add(opening + IncludeLine(*kernel));
    for (const fs::path& file : EntriesOf(helpers)) {
      if (file.extension() == ".cpp" && UsesOf("main", CodeOf(file)).empty())
        add(plain + IncludeLine(file));
    }
    Append(arguments, {"-lgtest_main", "-lgtest"});
    return arguments;
  }

 private:
  Strings Flags(const KernelOptions& options, const fs::path& helpers) const {
    // The tests are written for g++, in a build where their macros come before the API's.
    Strings flags = {"-DASCENDC_CPU_DEBUG=1",
                     "-DKERNELUT=1",
                     "-DUT_SOC_VERSION=" + Quoted(platform_.name),
                     "-w",
                     "-Wno-c++11-narrowing",
                     "-Wno-reserved-user-defined-literal"};
    std::ranges::copy_if(options.flags, std::back_inserter(flags), [](const std::string& flag) {
      return flag.starts_with("--cce-auto-sync");
    });
    Append(flags, DeclaredTestFlags(layout_.folder(), tests_, unit_));
    flags.push_back("-I" + sim::SourcePath("kernels/operator/unit_test/include").string());
    Append(flags, layout_.KernelIncludeFlags());
    for (const fs::path& folder : {tests_, helpers, helpers.parent_path() / "common"})
      flags.push_back("-I" + folder.string());
    Append(flags, layout_.HostIncludeFlags());
    return flags;
  }

  // The library's own tests/ut/op_kernel, which may lie a folder deeper.
  fs::path HelperFolder() const {
    const fs::path usual = root_ / kTestFolder;
    if (fs::is_directory(usual)) return usual;
    for (const fs::path& folder : EntriesOf(usual.parent_path())) {
      if (fs::is_directory(folder / usual.filename())) return folder / usual.filename();
    }
    return usual;
  }

  // A family of operators shares one header, beside the others that its tests include.
  std::optional<fs::path> OwnTilingHeader() const {
    Paths folders = {tests_};
    for (const std::string& include : includes_)
      folders.push_back((source_.parent_path() / include).lexically_normal().parent_path());
    for (const fs::path& folder : folders) {
      if (const auto owner = OperatorAbove(folder); owner && folder == *owner / kTestFolder) {
        const fs::path header = (folder / owner->filename()).concat(kTilingHeaderEnd);
        if (fs::is_regular_file(header)) return header;
      }
    }
    return std::nullopt;
  }

  // What the test and the kernel are compiled after.
  std::string Opening(const std::string& kernel_code) const {
    std::string text = IncludeLine("kernels/operator/unit_test/prelude.h");
    if (const auto header = OwnTilingHeader()) {
      return text + IncludeLine("kernels/operator/unit_test/before_own_tiling.h") +
             IncludeLine(*header) + IncludeLine("kernels/operator/unit_test/after_own_tiling.h");
    }
    // A kernel that names its own structure needs none from the host code.
    if (!UsesOf("REGISTER_TILING_DEFAULT", kernel_code).empty()) return text;
    return text + Operator(layout_.folder(), "", platform_).TilingHeader();
  }

  bool IncludesKernel() const {
    return std::ranges::any_of(includes_, [](const auto& name) { return name.ends_with(".cpp"); });
  }

  bool HasKernelCode() const {
    return IncludesKernel() ||
           std::ranges::any_of(KernelsIn(code_), [](const auto& kernel) { return kernel.second; });
  }

  // The likeliest source that defines a kernel which the test names, and does not include.
  std::optional<fs::path> KernelSource(const std::string& declared) const {
    if (IncludesKernel()) return std::nullopt;
    const fs::path folder = layout_.folder() / "op_kernel";
    const std::string stem = source_.stem();
    Paths candidates = {folder / (stem.substr(stem.find('_') + 1) + ".cpp"),
                        (folder / declared).replace_extension(".cpp"),
                        (folder / layout_.folder().filename()).concat(".cpp")};
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
      if (file.extension() == ".cpp" &&
          !IsForOtherChips(file.lexically_relative(folder), platform_.arch()))
        candidates.push_back(file);
    }
    std::sort(candidates.begin() + 3, candidates.end());
    for (const fs::path& file : candidates) {
      for (const auto& [name, has_body] : KernelsIn(CodeOf(file))) {
        if (has_body && !PlacesOf(name, code_).empty()) return file;
      }
    }
    if (HasKernelCode()) return std::nullopt;
    // A macro or a header may hide the kernel's name.
    const auto existing = std::ranges::find_if(
        candidates, [](const fs::path& file) { return fs::is_regular_file(file); });
    if (existing == candidates.end()) throw InputError(folder.string() + " has no kernel source");
    return *existing;
  }

  // The operator's tests, and whatever else of the library the test names by its path.
  std::string Scratch(const fs::path& helpers) const {
    static const std::regex kPath(R"(["\s](?:\.\./)*(\w[-\w]*(?:/\w[-\w.]*){2,}))");
    std::set<std::string> parts = {
        Quoted((layout_.folder() / "tests/ut").lexically_relative(root_))};
    for (const std::string& path : Matches(code_, kPath)) {
      std::error_code too_long;
      if (fs::exists(root_ / path, too_long)) parts.insert(Quoted(path));
    }
    return fmt::format("static const aicsim::op::TestScratch aicsim_scratch({}, {}, {{{}}}, {});\n",
                       Quoted(layout_.folder()), Quoted(root_), fmt::join(parts, ", "),
                       Quoted("build" / helpers.lexically_relative(root_)));
  }

  fs::path source_;
  const models::Platform& platform_;
  std::string unit_;
  Layout layout_;
  fs::path tests_;
  fs::path root_;
  std::string code_;
  Strings includes_;
};

}  // namespace

std::optional<fs::path> OperatorTestedBy(const fs::path& source) {
  const auto folder = OperatorAbove(source);
  if (!folder || !fs::canonical(source).native().starts_with((*folder / kTestFolder / "").native()))
    return std::nullopt;
  const std::string code = CodeOf(source);
  for (const char* macro : {"TEST", "TEST_F", "TEST_P", "TYPED_TEST"}) {
    if (!UsesOf(macro, code).empty()) return folder;
  }
  return std::nullopt;
}

Strings UnitTestArguments(const fs::path& source, const models::Platform& platform) {
  return Recipe(source, platform).Arguments();
}

}  // namespace aicsim::op
