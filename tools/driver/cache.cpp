#include "tools/driver/cache.h"

#include <fcntl.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>
#include <unistd.h>
#include <utime.h>

#include <fstream>
#include <mutex>

#include "isa/errors.h"
#include "sim/io/cache_folder.h"
#include "sim/io/compiler.h"
#include "sim/io/log.h"
#include "tools/driver/installation.h"
#include "tools/driver/link.h"

namespace aicsim::driver {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;
using llvm::sys::Process;

constexpr uint64_t kDefaultLimitMegabytes = 1024;
// Versions kept of one source with one set of flags, so that undoing an edit costs nothing.
constexpr int kVersions = 6;

std::string Variable(const char* name) { return Process::GetEnv(name).value_or(""); }

void MarkUsed(const std::string& path) { utime(path.c_str(), nullptr); }

// Waits for any other process or thread that holds the same key. Each key is a byte of one file.
// Where locks do not work, work is only repeated.
class KeyLock {
 public:
  KeyLock(const fs::path& folder, const std::string& key)
      : descriptor_(open((folder / "locks").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    struct flock byte = {};
    byte.l_type = F_WRLCK;
    byte.l_start = static_cast<off_t>(std::hash<std::string>()(key) % INT32_MAX);
    byte.l_len = 1;
    while (fcntl(descriptor_, F_OFD_SETLKW, &byte) != 0 && errno == EINTR) continue;
  }
  KeyLock(const KeyLock&) = delete;
  ~KeyLock() { close(descriptor_); }

 private:
  int descriptor_;
};

bool IsForSweep() { return !Variable(sim::kInputsFileVariable).empty(); }

void ReportInputs(const Inputs& inputs) {
  if (!IsForSweep()) return;
  static std::mutex writing;
  const std::scoped_lock lock(writing);
  std::ofstream file(Variable(sim::kInputsFileVariable), std::ios::app);
  for (const auto& [path, state] : inputs) {
    if (!path.empty()) file << fs::absolute(path).native() << '\0';
  }
}

std::string RequestKey(const std::string& source, const CompileOptions& options) {
  Strings fields = {DriverIdentity(), IncludeRoot(),     fs::current_path(),
                    source,           Variable("CPATH"), Variable("CPLUS_INCLUDE_PATH")};
  llvm::append_range(fields, options.flags);
  for (std::string& field : fields) field = options.prefix_map.Portable(field);
  for (const isa::Arch arch : options.archs) fields.push_back(std::to_string(isa::Index(arch)));
  for (const int value : {options.optimisation, int{options.debug}, int{options.auto_sync},
                          int{options.is_device_language},
                          options.default_type ? isa::Index(*options.default_type) : -1,
                          static_cast<int>(options.side)}) {
    fields.push_back(std::to_string(value));
  }
  return Digest(fields);
}

// An entry is a digest of the rest, pairs of path and state, an empty field, the warnings and the
// object, with a zero byte between fields.
std::string Encode(const Compiled& compiled, const PrefixMap& map) {
  std::string body;
  for (const auto& [path, state] : compiled.inputs) {
    if (!path.empty()) body += map.Portable(path) + '\0' + state + '\0';
  }
  body += '\0' + compiled.warnings + '\0' + compiled.object;
  return Digest(body) + '\0' + body;
}

// `seen` holds the states that were already read for other versions.
std::optional<Compiled> DecodeIfCurrent(StringRef entry, const PrefixMap& map, Inputs& seen) {
  const auto next_field = [&] {
    const auto [field, rest] = entry.split('\0');
    entry = rest;
    return field.str();
  };
  if (const std::string digest = next_field(); digest != Digest(entry)) return std::nullopt;
  Compiled compiled;
  for (std::string path; !(path = map.Local(next_field())).empty();) {
    const auto [known, is_new] = seen.try_emplace(path);
    if (is_new) known->second = ReadInput(path).state;
    if (known->second != next_field()) return std::nullopt;
    compiled.inputs.insert(*known);
  }
  compiled.warnings = next_field();
  compiled.object = entry.str();
  return compiled;
}

std::optional<Compiled> FindCurrent(const std::string& source, const Strings& versions,
                                    const PrefixMap& map) {
  Inputs seen;
  for (const std::string& file : versions) {
    if (auto compiled = DecodeIfCurrent(TryRead(file).value_or(""), map, seen)) {
      sim::Log(sim::LogLevel::kInfo, "compile cache: " + source + " is up to date");
      sim::Log(sim::LogLevel::kDebug, "compile cache: its object is in " + file);
      MarkUsed(file);
      return compiled;
    }
  }
  return std::nullopt;
}

std::string ProgramKey(const Strings& objects, const Options& options) {
  Strings fields = {DriverIdentity(), LibraryFile(), fs::current_path()};
  llvm::append_range(fields, options.link_flags);
  for (const std::string& object : objects) fields.push_back(Digest(object));
  for (const std::string& file : options.link_files) fields.push_back(ReadInput(file).state);
  // Shared libraries are read when the program starts, but archives are copied into it.
  llvm::SmallVector<StringRef> folders(options.library_folders.begin(),
                                       options.library_folders.end());
  const std::string library_path = Variable("LIBRARY_PATH") + ":/usr/local/lib";
  llvm::SplitString(library_path, folders, ":");
  for (const StringRef folder : folders) {
    for (const std::string& name : options.libraries) {
      const std::string file = name.starts_with(':') ? name.substr(1) : "lib" + name + ".a";
      fields.push_back(ReadInput(fs::path(folder.str()) / file).state);
    }
  }
  return Digest(fields);
}

}  // namespace

Cache::Cache() : folder_(sim::CacheFolder()) {
  std::error_code reported_on_write;
  fs::create_directories(folder_, reported_on_write);

  uint32_t megabytes = kDefaultLimitMegabytes;
  const std::string limit = Variable("AICSIM_CACHE_MB");
  if (!limit.empty() && (!llvm::to_integer(limit, megabytes, 10) || megabytes == 0)) {
    throw InputError("AICSIM_CACHE_MB must be a positive whole number, not '" + limit + "'");
  }
  limit_bytes_ = uint64_t{megabytes} << 20;
}

// LLVM's pruning removes only files that have this prefix.
std::string Cache::File(const std::string& name) const { return folder_ / ("llvmcache-" + name); }

// Called before a file is added, so that the newest file always survives.
void Cache::Prune() const {
  llvm::CachePruningPolicy policy;
  policy.Interval = policy.Expiration = std::chrono::seconds(0);
  policy.MaxSizePercentageOfAvailableSpace = 0;
  policy.MaxSizeBytes = limit_bytes_;
  llvm::pruneCache(folder_.string(), policy);
}

// Most recently used first. An absent file has the earliest time there is.
Strings Cache::Versions(const std::string& key) const {
  std::vector<std::pair<fs::file_time_type, std::string>> versions;
  for (int i = 0; i < kVersions; ++i) {
    const std::string file = File(key + "." + std::to_string(i));
    std::error_code absent;
    versions.emplace_back(fs::last_write_time(file, absent), file);
  }
  llvm::sort(versions, std::greater());
  const auto files = llvm::make_second_range(versions);
  return {files.begin(), files.end()};
}

void Cache::Store(const std::string& file, Compiled& compiled, const PrefixMap& map) const {
  Prune();
  try {
    Write(file, Encode(compiled, map));
  } catch (const InputError& error) {
    compiled.warnings += std::string("aicsim cc: warning: not cached: ") + error.what() + "\n";
  }
}

Compiled Cache::Object(const std::string& source, const CompileOptions& options) const {
  const std::string key = RequestKey(source, options);
  std::optional<Compiled> compiled = FindCurrent(source, Versions(key), options.prefix_map);
  if (!compiled) {
    // Whoever held the lock may have compiled it.
    const KeyLock lock(folder_, key);
    compiled = FindCurrent(source, Versions(key), options.prefix_map);
    if (!compiled) compiled = CompileAndStore(source, options, key);
  }
  ReportInputs(compiled->inputs);
  return *std::move(compiled);
}

Compiled Cache::CompileAndStore(const std::string& source, const CompileOptions& options,
                                const std::string& key) const {
  const std::string errors_file = File(key + ".errors");
  Inputs seen;
  std::optional<Compiled> failure;
  if (IsForSweep())
    failure = DecodeIfCurrent(TryRead(errors_file).value_or(""), options.prefix_map, seen);
  if (!failure) {
    try {
      sim::Log(sim::LogLevel::kInfo, "compile cache: compiling " + source);
      Compiled compiled = Compile(source, options, key);
      Store(Versions(key).back(), compiled, options.prefix_map);
      return compiled;
    } catch (const CompileError& error) {
      if (!IsForSweep() || error.inputs.empty()) throw;
      failure = {.object = {}, .warnings = error.what(), .inputs = error.inputs};
      Store(errors_file, *failure, options.prefix_map);
    }
  }
  ReportInputs(failure->inputs);
  throw CompileError(failure->warnings);
}

std::string Cache::Program(const Strings& objects, const Options& options) const {
  std::string program = File(ProgramKey(objects, options));
  const KeyLock lock(folder_, fs::path(program).filename());
  if (fs::exists(program)) {
    MarkUsed(program);
    return program;
  }
  sim::Log(sim::LogLevel::kDebug, "compile cache: linking " + program);
  const ScratchFolder scratch(folder_);
  LinkProgram(objects, options.link_flags, scratch.File("program"));
  Prune();
  fs::rename(scratch.File("program"), program);
  return program;
}

}  // namespace aicsim::driver
