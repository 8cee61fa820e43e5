#include "tools/driver/options.h"

#include <clang/Basic/MakeSupport.h>
#include <clang/Driver/Options.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

#include "isa/errors.h"
#include "sim/io/log.h"
#include "sim/program/kernel_table.h"
#include "tools/driver/chips.h"
#include "tools/driver/installation.h"
#include "tools/driver/tensor_api.h"

namespace aicsim::driver {

const char* const kUsage = R"(Usage: aicsim cc [OPTION]... FILE...
Compiles Ascend C sources (.asc .cce .cpp .cc .cxx) and links them, and any .o, .a or .so files,
into a program that runs on the simulator.

  -o FILE              Name the output (default: a.out)
  -c                   Make objects, and do not link
  --npu-arch=dav-ARCH  2201 or 3510; repeat it for both (default: AICSIM_PLATFORM's, or 2201)
  --npu-soc=CHIP       Its architecture, and its platform unless AICSIM_PLATFORM is set at the run
  --cce-auto-sync=off  Compile kernels without automatic synchronisation
  --enable-simt        Every kernel is a pure SIMT kernel (3510)
  --cached             Build into the cache, and print the program's path
  --keep-going         With --cached, link without the sources that do not compile
  --side=SIDE          host or device: compile only that side of an operator
  --log-level=LEVEL    info or debug shows what the cache does
  -O0 -g               Keep variables and statement order for a debugger (default: -O2)

Other options, such as -I, -D, -W, -l, -L and -MD, are clang's.
)";

namespace {

namespace ids = clang::driver::options;
using llvm::StringRef;

bool IsOneOf(StringRef text, std::initializer_list<StringRef> choices) {
  return llvm::is_contained(choices, text);
}

void WarnIgnored(StringRef option) {
  llvm::errs() << "aicsim cc: warning: " << option << " has no effect on the simulator\n";
}

// The options that the vendor's own projects pass for the layout of a device binary.
bool IsOfDeviceBinary(StringRef option) {
  return option == "-cce-aicore-dcci-insert-for-scalar=false" ||
         IsOneOf(option.split('=').first,
                 {"-cce-aicore-stack-size", "-cce-aicore-function-stack-size",
                  "-cce-aicore-record-overflow", "-cce-aicore-addr-transform"});
}

void AddArchitecture(StringRef name, CompileOptions& options) {
  const std::string lower = name.lower();
  std::string known;
  for (const isa::Capabilities& row : isa::kArchitectures) {
    const std::string spelling = "dav-" + std::to_string(isa::Index(row.arch));
    if (lower == spelling) {
      if (!llvm::is_contained(options.archs, row.arch)) options.archs.push_back(row.arch);
      return;
    }
    known += (known.empty() ? "" : " or ") + spelling;
  }
  throw InputError("unknown --npu-arch '" + name.str() + "'; choose " + known);
}

// `what` is where the name came from.
isa::Arch ArchitectureOfPlatform(const char* platform, const std::string& what) {
  std::string error;
  auto library = llvm::sys::DynamicLibrary::getPermanentLibrary(LibraryFile().c_str(), &error);
  const auto query = reinterpret_cast<decltype(&aicsim_platform_architecture)>(
      library.getAddressOfSymbol("aicsim_platform_architecture"));
  if (!query) throw InputError("cannot load " + LibraryFile().string() + ": " + error);
  const int architecture = query(platform);
  if (architecture == 0) throw InputError(what + " names no usable platform");
  return static_cast<isa::Arch>(architecture);
}

isa::Arch DefaultArchitecture() {
  const char* platform = std::getenv("AICSIM_PLATFORM");
  if (!platform || !*platform) return isa::kDefaultArch;
  return ArchitectureOfPlatform(platform, "AICSIM_PLATFORM");
}

void ChooseChip(StringRef chip, CompileOptions& options) {
  const std::string platform = PlatformOfChip(chip);
  const isa::Arch arch = ArchitectureOfPlatform(platform.c_str(), chip.str());
  if (!llvm::is_contained(options.archs, arch)) options.archs.push_back(arch);
  options.flags.insert(options.flags.end(), {"-DAICSIM_BUILT_FOR=\"" + platform + "\"", "-include",
                                             IncludeRoot() / "sim/program/built_for.h"});
}

// Takes the options that clang does not know, and returns the rest.
std::vector<const char*> TakeOwnOptions(const std::vector<const char*>& arguments,
                                        Options& options) {
  std::vector<const char*> rest;
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i];
    if (argument == "--cached") {
      options.goal = Goal::kCachedExecutable;
    } else if (argument == "-h" || argument == "--help") {
      options.goal = Goal::kHelp;
    } else if (argument == "--version") {
      options.goal = Goal::kVersion;
    } else if (argument == "--npu-arch" && i + 1 < arguments.size()) {
      AddArchitecture(arguments[++i], options.compile);
    } else if (argument.consume_front("--npu-arch=")) {
      AddArchitecture(argument, options.compile);
    } else if (argument.consume_front("--cce-aicore-arch=")) {
      AddArchitecture(ArchitectureOfCore(argument), options.compile);
      options.compile.default_type = KernelTypeOfCore(argument);
      options.compile.is_device_language = true;
    } else if (argument == "--cce-pto-auto-enable") {
      throw InputError(argument.str() + ": aicsim does not support PTO's automatic mode");
    } else if (argument.consume_front("--npu-soc=") ||
               argument.consume_front("--cce-soc-version=")) {
      ChooseChip(argument, options.compile);
    } else if (argument.consume_front("--launch-functions=")) {
      options.launch_stem = argument;
    } else if (argument == "--cce-build-static-lib") {
      throw InputError("--cce-build-static-lib is not supported; archive the objects with ar");
    } else if (argument == "--log-level" && i + 1 < arguments.size()) {
      sim::ExportLogLevel(arguments[++i]);
    } else if (argument.consume_front("--log-level=")) {
      sim::ExportLogLevel(argument);
    } else if (argument == "--cce-auto-sync") {
      options.compile.auto_sync = true;
    } else if (argument.consume_front("--cce-auto-sync=")) {
      if (!IsOneOf(argument, {"on", "off"})) throw InputError("--cce-auto-sync takes on or off");
      options.compile.auto_sync = argument == "on";
    } else if (argument.consume_front("--side=")) {
      if (!IsOneOf(argument, {"host", "device"})) throw InputError("--side takes host or device");
      options.compile.side = argument == "host" ? Side::kHost : Side::kDevice;
    } else if (argument == "--enable-simt") {
      options.compile.is_simt = options.compile.is_device_language = true;
      options.compile.default_type = models::KernelType::kVector;
      options.compile.flags.emplace_back("-D__NPU_COMPILER_INTERNAL_PURE_SIMT__");
    } else if (argument == "--keep-going") {
      options.keep_going = true;
    } else if (argument == "-dc") {
      rest.push_back("-c");  // Kernels can always call into other objects.
    } else if (IsOneOf(argument,
                       {"-Xhost-start", "-Xhost-end", "--sanitizer", "--cce-enable-sanitizer",
                        "--cce-enable-print", "--cce-fatobj-link", "--cce-pto-enable"}) ||
               argument.starts_with("--cce-soc-core-type=")) {
      // One parse and one object serve both sides, a kernel's code decides its cores, and the
      // hazard checker and printf are always on.
      continue;
    } else if (argument.starts_with("--cce-")) {
      WarnIgnored(argument);
    } else {
      rest.push_back(arguments[i]);
    }
  }
  return rest;
}

void AddInput(const std::string& path, bool any_extension, Options& options) {
  if (!std::filesystem::is_regular_file(path)) throw InputError("no such file: " + path);
  const std::string extension = StringRef(std::filesystem::path(path).extension().native()).lower();
  if (IsOneOf(extension, {".o", ".a", ".so"}) || StringRef(path).contains(".so.")) {
    options.link_files.push_back(std::filesystem::absolute(path));
    options.link_flags.push_back(options.link_files.back());
  } else if (any_extension || IsOneOf(extension, {".asc", ".cce", ".cpp", ".cc", ".cxx"})) {
    options.sources.push_back(path);
  } else {
    throw InputError(path + " is neither a source (.asc .cce .cpp .cc .cxx) nor a .o, .a or .so");
  }
}

// libaicsim stands in for these.
bool IsVendorLibrary(StringRef name) {
  return std::filesystem::exists(ToolkitFolder() / "lib64" / ("lib" + name.str() + ".so"));
}

// The driver has these headers itself, as system headers: the toolkit's, and those of the vendor's
// SHMEM library, whose own overload on address spaces.
bool IsToolkitInclude(const llvm::opt::Arg& argument) {
  if (!argument.getOption().matches(ids::OPT_I_Group) || argument.getNumValues() != 1) return false;
  const std::filesystem::path folder = argument.getValue();
  std::error_code absent;
  return std::filesystem::equivalent(folder, ToolkitFolder() / "include", absent) ||
         (exists(folder / "shmem.h", absent) && exists(folder / "host/shmem_host_def.h", absent));
}

// Returns whether the option named the folder of the Tensor API.
bool TakeTensorApi(const llvm::opt::Arg& argument, Options& options) {
  const llvm::opt::Option& option = argument.getOption();
  if (!option.matches(ids::OPT_I) && !option.matches(ids::OPT_isystem)) return false;
  const Strings flags = TensorApiFlags(argument.getValue());
  llvm::append_range(options.compile.flags, flags);
  return !flags.empty();
}

// Returns whether the option was one of -M and its kin.
bool TakeDepfileOption(const llvm::opt::Arg& argument, Options& options) {
  const llvm::opt::Option& option = argument.getOption();
  if (!option.matches(ids::OPT_M_Group)) return false;
  DepfileOptions& depfile = options.depfile ? *options.depfile : options.depfile.emplace();
  if (option.matches(ids::OPT_M) || option.matches(ids::OPT_MM)) {
    options.goal = Goal::kNothing;
    if (depfile.file.empty()) depfile.file = "-";
  } else if (option.matches(ids::OPT_MF)) {
    depfile.file = argument.getValue();
  } else if (option.matches(ids::OPT_MP)) {
    depfile.phony_headers = true;
  } else if (option.matches(ids::OPT_MT) || option.matches(ids::OPT_MQ)) {
    llvm::SmallString<128> target;
    if (option.matches(ids::OPT_MQ)) {
      clang::quoteMakeTarget(argument.getValue(), target);
    } else {
      target = argument.getValue();
    }
    depfile.targets += (depfile.targets.empty() ? "" : " ") + target.str().str();
  }
  return true;
}

// Returns whether the option was for the linker.
bool TakeLinkOption(const llvm::opt::Arg& argument, const Strings& words, Options& options) {
  const llvm::opt::Option& option = argument.getOption();
  if (option.matches(ids::OPT_l)) {
    if (IsVendorLibrary(argument.getValue())) return true;
    options.libraries.emplace_back(argument.getValue());
  } else if (option.matches(ids::OPT_L)) {
    options.library_folders.emplace_back(argument.getValue());
  } else if (!option.hasFlag(ids::LinkerInput) && !option.hasFlag(ids::LinkOption) &&
             !option.matches(ids::OPT_Link_Group)) {
    return false;
  }
  llvm::append_range(options.link_flags, words);
  return true;
}

void AddCompileOption(const llvm::opt::Arg& argument, const Strings& words, Options& options) {
  const llvm::opt::Option& option = argument.getOption();
  const StringRef value = argument.getNumValues() != 0 ? argument.getValue() : "";
  CompileOptions& compile = options.compile;
  if (option.matches(ids::OPT_O_Group)) {
    compile.optimisation = option.matches(ids::OPT_O0) ? 0
                           : value == "1"              ? 1
                           : value == "3"              ? 3
                                                       : 2;
    return;
  }
  if (option.matches(ids::OPT_g_Group)) {
    compile.debug = !option.matches(ids::OPT_g0);
    return;
  }
  if (option.matches(ids::OPT_std_EQ)) {
    // aicsim's headers need C++20.
    if (IsOneOf(value.take_back(4), {"++11", "++14", "++17", "++1z"})) return;
  } else if (option.matches(ids::OPT_ffile_prefix_map_EQ)) {
    compile.prefix_map = {value.split('=').first.str(), value.split('=').second.str()};
  } else if (option.matches(ids::OPT_f_Group) || option.matches(ids::OPT_pthread)) {
    llvm::append_range(options.link_flags, words);
  }
  llvm::append_range(compile.flags, words);
}

}  // namespace

Options ParseOptions(const std::vector<const char*>& arguments) {
  Options options;
  const std::vector<const char*> rest = TakeOwnOptions(arguments, options);
  if (options.goal == Goal::kHelp || options.goal == Goal::kVersion) return options;
  const bool cached = options.goal == Goal::kCachedExecutable;

  unsigned missing_at = 0;
  unsigned missing_count = 0;
  const auto parsed = clang::driver::getDriverOptTable().ParseArgs(
      rest, missing_at, missing_count, llvm::opt::Visibility(ids::ClangOption));
  if (missing_count != 0) throw InputError(std::string(rest[missing_at]) + " needs a value");

  bool language_given = false;
  for (const llvm::opt::Arg* argument : parsed) {
    const llvm::opt::Option& option = argument->getOption();
    const std::string text = argument->getAsString(parsed);
    llvm::opt::ArgStringList rendered;
    argument->render(parsed, rendered);
    const Strings words(rendered.begin(), rendered.end());
    if (option.matches(ids::OPT_INPUT)) {
      AddInput(argument->getValue(), language_given, options);
    } else if (option.matches(ids::OPT_UNKNOWN)) {
      throw InputError("unknown option " + text + "; see aicsim cc --help");
    } else if (option.matches(ids::OPT_o)) {
      options.output = argument->getValue();
    } else if (option.matches(ids::OPT_c)) {
      if (options.goal != Goal::kNothing) options.goal = Goal::kObjects;
    } else if (option.matches(ids::OPT_fsyntax_only)) {
      options.goal = Goal::kNothing;
    } else if (option.matches(ids::OPT_x)) {
      language_given = IsOneOf(argument->getValue(), {"asc", "cce", "c++"});
      if (!language_given) throw InputError(text + " is not supported; use -x asc");
      options.compile.is_device_language |= argument->getValue() == StringRef("cce");
    } else if (option.matches(ids::OPT_mllvm)) {
      if (!IsOfDeviceBinary(argument->getValue())) WarnIgnored(text);
    } else if (option.matches(ids::OPT_Action_Group)) {
      throw InputError(text + " is not supported");
    } else if (!IsToolkitInclude(*argument) && !TakeTensorApi(*argument, options) &&
               !TakeDepfileOption(*argument, options) &&
               !TakeLinkOption(*argument, words, options)) {
      AddCompileOption(*argument, words, options);
    }
  }

  if (options.sources.empty() && options.link_files.empty()) throw InputError("no input files");
  if (cached && (options.goal != Goal::kCachedExecutable || !options.output.empty())) {
    throw InputError("--cached makes a program in the cache, so it takes no -o, -c or -M");
  }
  if (options.keep_going && !cached) throw InputError("--keep-going needs --cached");
  if (options.goal == Goal::kObjects && !options.output.empty() && options.sources.size() != 1) {
    throw InputError("-c with -o takes exactly one source");
  }
  if (!options.launch_stem.empty() && options.sources.size() != 1) {
    throw InputError("--launch-functions takes exactly one source");
  }
  for (const std::string& source : options.sources) {
    std::error_code absent;
    if (std::filesystem::equivalent(source, options.output, absent)) {
      throw InputError("the output would overwrite the source " + source);
    }
  }
  if (options.compile.archs.empty()) options.compile.archs = {DefaultArchitecture()};
  for (const isa::Arch arch : options.compile.archs) {
    if (options.compile.is_simt && CapabilitiesOf(arch).vector.memory_based())
      throw InputError(
          "--enable-simt needs an architecture with SIMT: compile with --npu-arch=dav-3510, or run "
          "on an Ascend950 platform");
  }
  return options;
}

}  // namespace aicsim::driver
