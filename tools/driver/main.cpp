// aicsim-cc: compiles Ascend C programs for the simulator.
#include <clang/Basic/Version.h>
#include <llvm/Support/ThreadPool.h>
#include <llvm/Support/raw_ostream.h>

#include "sim/io/compiler.h"
#include "sim/io/log.h"
#include "tools/driver/cache.h"
#include "tools/driver/launch_functions.h"
#include "tools/driver/link.h"
#include "tools/sweep/file_hook/request.h"

namespace aicsim::driver {
namespace {

constexpr int kExitBadInput = 2;

std::string OutputOf(const std::string& source, const Options& options) {
  if (!options.output.empty()) return options.output;
  if (options.goal == Goal::kExecutable) return "a.out";
  return std::filesystem::path(source).filename().replace_extension(".o");
}

void WriteDepfiles(const std::vector<Compiled>& compiled, const Options& options) {
  std::map<std::string, std::string> depfiles;
  for (const auto& [source, result] : llvm::zip(options.sources, compiled)) {
    const std::string output = OutputOf(source, options);
    std::string file = options.depfile->file;
    if (file.empty()) file = std::filesystem::path(output).replace_extension(".d");
    depfiles[file] += DepfileRule(*options.depfile, output, source, result.inputs);
  }
  for (const auto& [file, rules] : depfiles) Write(file, rules);
}

std::vector<Compiled> CompileSources(const Options& options, const Cache& cache) {
  llvm::DefaultThreadPool pool;
  std::vector<std::shared_future<Compiled>> jobs;
  for (const std::string& source : options.sources) {
    jobs.push_back(pool.async([&]() -> Compiled {
      try {
        if (options.launch_stem.empty()) return cache.Object(source, options.compile);
        return cache.Object(WriteLaunchFunctions(source, options.compile, options.launch_stem),
                            options.compile);
      } catch (const CompileError& error) {
        if (!options.keep_going) throw;
        return {.warnings = sim::kLeftOutMark + source + "\n" + error.what()};
      }
    }));
  }
  std::vector<Compiled> compiled;
  for (const auto& job : jobs) {
    compiled.push_back(job.get());
    llvm::errs() << compiled.back().warnings;
  }
  return compiled;
}

void Run(const Options& options) {
  if (options.goal == Goal::kHelp) {
    llvm::outs() << kUsage;
    return;
  }
  if (options.goal == Goal::kVersion) {
    llvm::outs() << "aicsim cc, on " << clang::getClangFullVersion() << "\n";
    return;
  }
  sim::CurrentLogLevel();  // A bad level must throw here, and not in a thread of the pool.
  const Cache cache;
  std::vector<Compiled> compiled = CompileSources(options, cache);
  if (options.depfile) WriteDepfiles(compiled, options);
  Strings objects;
  for (Compiled& result : compiled) {
    if (!result.object.empty()) objects.push_back(std::move(result.object));
  }

  if (options.goal == Goal::kObjects) {
    for (const auto& [source, object] : llvm::zip(options.sources, objects)) {
      Write(OutputOf(source, options), object);
    }
  } else if (options.goal == Goal::kExecutable) {
    LinkProgram(objects, options.link_flags, OutputOf({}, options));
  } else if (options.goal == Goal::kCachedExecutable) {
    llvm::outs() << cache.Program(objects, options) << "\n";
  }
}

}  // namespace
}  // namespace aicsim::driver

int main(int argc, const char** argv) {
  using namespace aicsim::driver;
  // To wait for a sweep's folder while holding a lock of the cache could deadlock.
  unsetenv(aicsim::sweep::kFileWatchVariable);
  try {
    Run(ParseOptions({argv + 1, argv + argc}));
    return 0;
  } catch (const CompileError& error) {
    llvm::errs() << error.what();
  } catch (const std::runtime_error& error) {
    llvm::errs() << "aicsim cc: error: " << error.what() << "\n";
  }
  return kExitBadInput;
}
