// aicsim._native: sessions and asctile programs, in plain values. Addresses travel as integers.
// aicsim/_native.pyi describes it.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <span>

#include "kernels/asctile/kernel.h"
#include "kernels/builtin/builtin.h"
#include "sim/io/atomic_file.h"
#include "sim/io/install_paths.h"
#include "sim/io/log.h"
#include "sim/io/sarif.h"
#include "sim/io/summary.h"
#include "sim/io/user_text.h"
#include "sim/program/interface.h"
#include "sim/program/launch_function.h"
#include "sim/program/launch_items.h"
#include "sim/runtime/session_environment.h"
#include "tools/python/native/operators.h"

namespace aicsim::python {
namespace {

namespace py = pybind11;
using Strings = std::vector<std::string>;
using Ids = std::vector<size_t>;
// The element type, the shape, whether it is column-major, and the address.
using Array = std::tuple<std::string, builtin::Shape, bool, uintptr_t>;

template <class Enum>
Enum Named(const char* what, const std::string& name, int count) {
  Strings names;
  for (int i = 0; i < count; ++i) names.emplace_back(Name(static_cast<Enum>(i)));
  return static_cast<Enum>(sim::FindName(what, name, names));
}

isa::ElementType TypeNamed(const std::string& name) {
  return Named<isa::ElementType>("type", name, isa::kElementTypeCount);
}

// Each frame is a file, a function, a line and a column; the outermost comes first.
using Stack = std::vector<std::tuple<std::string, std::string, uint32_t, uint32_t>>;

size_t AddNode(asctile::Program& program, std::optional<size_t> parent, bool otherwise,
               const Stack& stack, const std::string& op, const py::dict& fields) {
  asctile::Node node{.op = asctile::OpNamed(op)};
  for (const auto& [file, function, line, column] : stack)
    node.site = asctile::InternLine(file, function, line, column, node.site);
  const auto nodes = [&](py::handle ids) {
    asctile::Block block;
    for (const size_t id : ids.cast<Ids>()) block.push_back(&program.at(id));
    return block;
  };
  if (fields.contains("type")) node.type = TypeNamed(fields["type"].cast<std::string>());
  for (const auto& [key, value] : fields) {
    const auto name = key.cast<std::string>();
    if (value.is_none() || name == "type") continue;
    if (name == "shape") {
      node.shape = value.cast<asctile::Shape>();
    } else if (name == "location") {
      node.location = Named<isa::Memory>("memory", value.cast<std::string>(), isa::kMemoryCount);
    } else if (name == "inputs") {
      node.in = nodes(value);
    } else if (name == "offsets") {
      node.offsets = nodes(value);
    } else if (name == "limits") {
      node.limits = nodes(value);
    } else if (name == "function") {
      node.function = asctile::FunctionNamed(value.cast<std::string>());
    } else if (name == "constant") {
      node.constant = IsFloat(node.type)
                          ? asctile::Scalar::Real(node.type, value.cast<double>())
                          : asctile::Scalar::Integer(node.type, value.cast<int64_t>());
    } else if (name == "number") {
      node.number = value.cast<int64_t>();
    } else if (name == "flag") {
      node.flag = value.cast<bool>();
    } else if (name == "axes") {
      node.axes = value.cast<asctile::Shape>();
    } else if (name == "texts") {
      node.texts = value.cast<Strings>();
    } else if (name == "rounding") {
      node.rounding = static_cast<isa::vector::Rounding>(value.cast<int>());
    } else if (name == "distribution") {
      node.distribution = static_cast<asctile::Distribution>(value.cast<int>());
    } else if (name == "strategy") {
      node.strategy = value.cast<int>();
    } else {
      throw std::logic_error("a node has no field " + name);
    }
  }
  asctile::Node* added = program.Add(std::move(node));
  asctile::Node* holder = parent ? &program.at(*parent) : nullptr;
  if (added->op != asctile::Op::kVariable)
    (!holder ? program.body() : otherwise ? holder->otherwise : holder->body).push_back(added);
  return added->id;
}

// Python cannot say when an object is destroyed, and the next session needs this one's device gone.
struct Session {
  std::unique_ptr<sim::Session> open;

  sim::Session& get() const {
    if (!open) throw InputError("the session is closed");
    return *open;
  }
  sim::Device& device() const { return get().device(); }

  auto LaunchesFrom(size_t first) const { return std::span(device().launches()).subspan(first); }

  // Returns the duration of what it launched. A fault is among the findings, so it is not thrown.
  double Launch(const std::function<void()>& launch) const {
    const py::gil_scoped_release others_may_run;
    const size_t first = device().launches().size();
    try {
      launch();
    } catch (const KernelFault&) {
    }
    double duration_us = 0;
    for (const sim::LaunchProfile& profile : LaunchesFrom(first)) {
      if (get().record().title.empty()) get().record().title = profile.kernel;
      duration_us += profile.duration_us;
    }
    return duration_us;
  }
};

// `stage` is aicsim_python_stage of entry.asc.
void Stage(uintptr_t stage, const std::vector<uint64_t>& arguments) {
  reinterpret_cast<void (*)(const uint64_t*)>(stage)(arguments.data());
}

// Calls a host function, and waits for what it queued, as its arrays are about to be freed.
void CallHostFunction(const Session& session, const std::string& name, uintptr_t stage,
                      const std::vector<uint64_t>& arguments) {
  const auto finish = [&] {
    sim::CurrentRuntime()->Synchronize(session.device());
    return program::Withdraw();
  };
  program::Configure(0);  // Without it, the call of a kernel would end the interpreter.
  try {
    Stage(stage, arguments);
  } catch (...) {
    finish();
    throw;
  }
  if (finish()) throw InputError(name + " is a kernel; launch it as kernel[blocks](arguments...)");
}

Session Open(const std::string& platform, const Strings& overrides, const std::string& out,
             bool timing_only, const std::string& start, int threads,
             std::optional<double> cycle_budget, const Strings& waive,
             const std::string& waiver_file, std::optional<bool> warnings_as_errors) {
  sim::SessionOptions options{platform, overrides, out};
  if (const char* text = std::getenv("AICSIM_WARNINGS_AS_ERRORS");
      !warnings_as_errors && text && *text)
    warnings_as_errors = sim::ParseBool("AICSIM_WARNINGS_AS_ERRORS", text);
  options.findings = {waive, waiver_file, warnings_as_errors.value_or(false)};
  options.device.timing_only = timing_only;
  if (!start.empty()) options.device.start = sim::ParseStart("start", start);
  options.device.threads = threads;
  options.device.cycle_budget = cycle_budget.value_or(options.device.cycle_budget);
  return {std::make_unique<sim::Session>(options)};
}

std::map<std::string, Array> RunBuiltin(const Session& session, const std::string& name,
                                        const Strings& assignments,
                                        const std::map<std::string, Array>& inputs, bool check) {
  builtin::Request request{.assignments = assignments, .check = check};
  for (const auto& [key, array] : inputs) {
    const auto& [type, shape, column_major, address] = array;
    request.arrays[key] = {TypeNamed(type), shape, static_cast<builtin::Order>(column_major),
                           reinterpret_cast<uint8_t*>(address)};
  }
  const py::gil_scoped_release others_may_run;
  std::map<std::string, Array> outputs;
  for (const auto& [key, array] :
       builtin::RunBuiltin(builtin::FindBuiltin(name), request, session.get()))
    outputs[key] = {Name(array.type), array.shape, false, reinterpret_cast<uintptr_t>(array.data)};
  return outputs;
}

void Raise(const char* name, const std::exception& error) {
  PyErr_SetString(py::module_::import("aicsim.errors").attr(name).ptr(), error.what());
}

void Translate(std::exception_ptr thrown) try {
  std::rethrow_exception(std::move(thrown));
} catch (const asctile::CapacityError& error) {
  Raise("MemoryOverflowError", error);
} catch (const InputError& error) {
  Raise("InputError", error);
}

void DefineSession(py::module_& module) {
  const auto pointer = [](uintptr_t address) { return reinterpret_cast<void*>(address); };
  py::class_<Session>(module, "Session")
      .def(py::init(&Open))
      .def("close", [](Session& self) { self.open.reset(); })
      .def("architecture",
           [](const Session& self) { return self.device().platform().architecture; })
      .def("ai_cores", [](const Session& self) { return self.device().platform().cube_cores; })
      .def("upload",
           [=](const Session& self, uintptr_t host, size_t bytes) {
             void* device = self.device().Allocate(std::max<size_t>(bytes, 1));
             self.device().CopyToDevice(device, pointer(host), bytes);
             return reinterpret_cast<uintptr_t>(device);
           })
      .def("note_read", [=](const Session& self, uintptr_t address,
                            size_t bytes) { self.device().NoteHostRead(pointer(address), bytes); })
      .def("free",
           [=](const Session& self, uintptr_t address) { self.device().Free(pointer(address)); })
      .def("run_builtin", &RunBuiltin)
      .def(
          "compile",
          [](const Session& self, asctile::Program& program, int cv_ratio, int reuse,
             bool insert_sync, const std::string& cores, bool fuses) {
            return std::make_unique<asctile::CompiledKernel>(
                program, self.device().platform(),
                asctile::Options{cv_ratio, static_cast<asctile::Reuse>(reuse), insert_sync, cores,
                                 fuses});
          },
          py::keep_alive<0, 2>())
      .def(
          "launch",
          [](const Session& self, const asctile::CompiledKernel& kernel, const std::string& name,
             uint32_t blocks, const std::vector<uint64_t>& arguments) {
            return self.Launch([&] { self.device().Launch(kernel.Bind(name, arguments), blocks); });
          })
      .def("launch_ascendc",
           [](const Session& self, uintptr_t stage, uint32_t blocks,
              const std::vector<uint64_t>& arguments) {
             return self.Launch([&] {
               program::Configure(blocks);
               Stage(stage, arguments);
               program::Submit();
             });
           })
      .def("launch_threads",
           [](const Session& self, uintptr_t stage, std::array<uint32_t, 3> grid,
              std::array<uint32_t, 3> block, uint64_t ub_bytes,
              const std::vector<uint64_t>& arguments) {
             return self.Launch([&] {
               program::ConfigureThreads(
                   {ub_bytes, {grid[0], grid[1], grid[2]}, {block[0], block[1], block[2]}});
               Stage(stage, arguments);
               program::Submit();
             });
           })
      .def("call_host_function",
           [](const Session& self, const std::string& name, uintptr_t stage,
              const std::vector<uint64_t>& arguments) {
             return self.Launch([&] { CallHostFunction(self, name, stage, arguments); });
           })
      .def("findings",
           [](const Session& self) {
             py::list findings;
             for (const models::Finding& finding : self.get().verdict().findings) {
               findings.append(py::make_tuple(Name(finding.severity), Name(finding.kind),
                                              finding.count,
                                              py::bytes(sim::FindingsText({finding}))));
             }
             return findings;
           })
      .def("launch_count", [](const Session& self) { return self.device().launches().size(); })
      .def("completed_from",
           [](const Session& self, size_t first) {
             return std::ranges::all_of(self.LaunchesFrom(first), &sim::LaunchProfile::completed);
           })
      .def("failed_check",
           [](const Session& self) {
             const std::optional<sim::Check>& check = self.get().record().check;
             return check && !check->passed ? std::optional(check->detail) : std::nullopt;
           })
      .def("summary_json", [](const Session& self) { return sim::SummaryJson(self.get()); })
      .def("summary_text",
           [](const Session& self) { return py::bytes(sim::SummaryText(self.get())); })
      .def("write_outputs", [](const Session& self) { self.get().WriteOutputs(); });
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  py::register_local_exception_translator(Translate);
  module.attr("version") = sim::Version();
  module.attr("default_platform") = sim::kDefaultPlatform;
  module.attr("prefix") = sim::InstallPrefix().string();
  module.def("platforms", &sim::ShippedPlatforms);
  module.def("check_platform", [](const std::string& platform, const Strings& overrides) {
    sim::LoadPlatform(platform, overrides);
  });
  module.def("exchange_log_level", [](const std::string& name) {
    const sim::LogLevel earlier = sim::CurrentLogLevel();
    sim::SetLogLevel(sim::ParseLogLevel(name));
    return Name(earlier);
  });
  module.def("load_library", &program::LoadLibrary);
  module.def("require_writable", [](const std::string& path) { sim::RequireWritable(path); });
  module.def("write_file", [](const std::string& path, const std::string& text) {
    sim::WriteFileAtomically(path, text);
  });
  module.def("sarif", [](const Strings& summaries, const std::string& root) {
    return sim::SarifJson(summaries, root);
  });
  py::class_<asctile::Program>(module, "Program").def(py::init()).def("add", &AddNode);
  const py::class_<asctile::CompiledKernel> opaque(module, "CompiledKernel");
  DefineSession(module);
  DefineOperator(module, [](py::handle session) -> sim::Session& {
    return session.cast<const Session&>().get();
  });
}

}  // namespace aicsim::python
