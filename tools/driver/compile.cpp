#include "tools/driver/compile.h"

#include <future>
#include <optional>

#include "tools/driver/backend.h"
#include "tools/driver/frontend.h"
#include "tools/driver/gm_tables.h"
#include "tools/driver/host_pointers.h"
#include "tools/driver/instrument.h"
#include "tools/driver/interface.h"
#include "tools/driver/link.h"
#include "tools/driver/loop_iterations.h"
#include "tools/driver/on_chip_pointers.h"
#include "tools/driver/split.h"
#include "tools/driver/thread_code.h"
#include "tools/driver/unrolling.h"

namespace aicsim::driver {
namespace {

using isa::CoreKind;

// A parse, and what it says about its kernels.
struct Copy {
  Part part;
  KernelEvidence kernels;
  bool exports_helpers = llvm::any_of(*part.module, IsExportedHelper);

  bool MayRunOn(CoreKind kind) const { return exports_helpers || MayNeed(kernels, kind); }
};

class Compilation {
 public:
  Compilation(const std::string& source, const CompileOptions& options, const std::string& unit)
      : source_(source), options_(options), unit_(unit), frontend_(source, options) {}

  Compiled Run() try {
    if (options_.side == Side::kHost) {
      Part host = frontend_.ParseForHost(options_.archs.front());
      return Finish(host, {HostObject(host)});
    }
    // This parse shows which others are needed. Unless the source can tell the two apart, it also
    // gives the host's code.
    const bool for_cube = options_.default_type == models::KernelType::kCube;
    Copy first = Parse({options_.archs.front(), for_cube ? CoreKind::kCube : CoreKind::kVector});
    std::optional<Part> host;
    if (!first.part.asks_for_its_side || options_.side == Side::kDevice)
      host.emplace(Clone(first.part));
    const CoreKind likely = first.MayRunOn(CoreKind::kVector) || first.kernels.empty()
                                ? CoreKind::kVector
                                : CoreKind::kCube;
    std::vector<std::future<Strings>> jobs;
    jobs.push_back(std::async(std::launch::async, [&] { return DeviceObjects(first); }));
    for (const isa::Arch arch : llvm::drop_begin(options_.archs)) {
      jobs.push_back(std::async(std::launch::async, [=, this] {
        Copy copy = Parse({arch, likely});
        return DeviceObjects(copy);
      }));
    }
    if (!host) host.emplace(frontend_.ParseForHost(options_.archs.front()));
    // The host's comes first, so that its definitions of shared variables win.
    Strings objects = {HostObject(*host)};
    for (auto& job : jobs) llvm::append_range(objects, job.get());
    return Finish(*host, std::move(objects));
  } catch (CompileError& error) {
    error.inputs = frontend_.inputs();
    throw;
  }

 private:
  Copy Parse(Core core) {
    Part part = frontend_.Parse(core);
    KernelEvidence kernels = GatherEvidence(part, options_.default_type);
    return {std::move(part), std::move(kernels)};
  }

  Compiled Finish(Part& host, Strings objects) const {
    const Inputs inputs = WithDriverContracts(frontend_.inputs());
    objects.push_back(InterfaceCheckObject(host, source_, inputs));
    return {MergeObjects(objects), frontend_.warnings(), inputs};
  }

  std::string HostObject(Part& part) const {
    KeepHostCode(part, options_, unit_);
    DropOnChipMarks(*part.module);
    DropUnusedCode(part);
    Optimise(part, options_.optimisation, /*vectorise=*/true);
    return EmitObject(part, options_.optimisation);
  }

  // For both cores of one architecture, given the parse for either.
  Strings DeviceObjects(Copy& known) {
    const bool is_cube = known.part.core.kind == CoreKind::kCube;
    const CoreKind other_kind = is_cube ? CoreKind::kVector : CoreKind::kCube;
    if (!known.MayRunOn(other_kind)) {
      return ObjectIfUsed(
          known, is_cube ? DecideTypes(known.kernels, {}) : DecideTypes({}, known.kernels));
    }
    Copy other = Parse({known.part.core.arch, other_kind});
    const KernelTypes types = is_cube ? DecideTypes(known.kernels, other.kernels)
                                      : DecideTypes(other.kernels, known.kernels);
    auto job = std::async(std::launch::async, [&] { return ObjectIfUsed(other, types); });
    Strings objects = ObjectIfUsed(known, types);
    llvm::append_range(objects, job.get());
    return objects;
  }

  Strings ObjectIfUsed(Copy& copy, const KernelTypes& types) const {
    Part& part = copy.part;
    const auto runs_here = [&](auto type) { return CoresPerBlock(type, part.core.kind) != 0; };
    if (!copy.exports_helpers && llvm::none_of(llvm::make_second_range(types), runs_here))
      return {};
    // Every optimising level gives kernels the same code, and so the same cycles.
    const int level = options_.optimisation == 0 ? 0 : 2;
    part.has_on_chip_pointers =
        copy.exports_helpers || llvm::any_of(*part.module, IsImportedHelper);
    KeepDeviceCode(part, types, options_, unit_);
    DropUnusedCode(part);
    IsolateThreadCode(part, options_.is_simt);
    MoveTablesToGm(part);
    CountLoopIterations(part);
    UnrollOnlyInnermostOnRequest(part);
    PrepareDeviceCode(part);
    Optimise(part, level, /*vectorise=*/false);
    if (TraceOnChipPointers(part) && level != 0) FoldConstants(part);
    InstrumentDeviceCode(part);
    AdmitIncomingPointers(part);
    return {EmitObject(part, level)};
  }

  const std::string& source_;
  const CompileOptions& options_;
  const std::string& unit_;
  Frontend frontend_;
};

}  // namespace

Compiled Compile(const std::string& source, const CompileOptions& options,
                 const std::string& unit) {
  return Compilation(source, options, unit).Run();
}

}  // namespace aicsim::driver
