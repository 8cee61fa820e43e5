// The driver's command line.
#pragma once

#include <optional>

#include "isa/target.h"
#include "models/kernel_type.h"
#include "tools/driver/files.h"

namespace aicsim::driver {

enum class Goal : uint8_t { kExecutable, kCachedExecutable, kObjects, kNothing, kHelp, kVersion };

// An operator's host code and its kernel are compiled apart, and each sees only its own macros.
enum class Side : uint8_t { kBoth, kHost, kDevice };

// All that decides what a source compiles to.
struct CompileOptions {
  Strings flags;                 // For clang.
  std::vector<isa::Arch> archs;  // Host code sees the first.
  int optimisation = 2;
  bool debug = false;
  bool auto_sync = true;
  bool is_device_language = false;                 // The flags say so, whatever the source holds.
  std::optional<models::KernelType> default_type;  // Of a kernel that declares none.
  bool is_simt = false;                            // Its kernels are run by threads.
  Side side = Side::kBoth;
  PrefixMap prefix_map;
};

struct DepfileOptions {
  std::string file;  // Empty: named after the output.
  std::string targets;
  bool phony_headers = false;
};

struct Options {
  Goal goal = Goal::kExecutable;
  Strings sources;
  bool keep_going = false;  // Link without the sources that do not compile.
  std::string output;
  CompileOptions compile;
  std::optional<DepfileOptions> depfile;
  Strings link_flags;       // With objects and libraries, in the order given.
  Strings library_folders;  // From -L.
  Strings libraries;        // From -l.
  Strings link_files;
  std::string launch_stem;  // If not empty, see WriteLaunchFunctions.
};

extern const char* const kUsage;

// Throws InputError.
Options ParseOptions(const std::vector<const char*>& arguments);

}  // namespace aicsim::driver
