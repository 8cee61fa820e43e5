// The registry of built-ins.
#include "kernels/builtin/builtin.h"

#include <algorithm>

#include "isa/errors.h"
#include "sim/io/user_text.h"

namespace aicsim::builtin {
namespace {

std::vector<Builtin>& Registry() {
  static std::vector<Builtin> builtins;
  return builtins;
}

}  // namespace

Registration::Registration(Builtin builtin) {
  builtin.keys.push_back({"seed", "0", "Seed of the random inputs"});
  const auto place = std::ranges::upper_bound(Registry(), builtin.name, {}, &Builtin::name);
  Registry().insert(place, std::move(builtin));
}

const std::vector<Builtin>& Builtins() { return Registry(); }

bool IsBuiltin(const std::string& name) {
  return std::ranges::count(Builtins(), sim::Lower(name), &Builtin::name) != 0;
}

const Builtin& FindBuiltin(const std::string& name) {
  std::vector<std::string> names;
  for (const Builtin& builtin : Builtins()) names.push_back(builtin.name);
  return Builtins()[sim::FindName("kernel", name, names)];
}

std::map<std::string, Array> RunBuiltin(const Builtin& builtin, const Request& request,
                                        sim::Session& session) {
  sim::RunRecord& record = session.record();
  record = {.title = builtin.name};
  for (const std::string& assignment : request.assignments) record.title += " " + assignment;
  Run run(builtin.keys, request, session);
  try {
    builtin.run(run);
  } catch (const KernelFault&) {
    return {};
  }
  for (const auto& [name, array] : run.outputs()) {
    session.device().NoteHostRead(array.data, array.bytes());
    if (!run.timing_only()) record.outputs.push_back(name);
  }
  return run.timing_only() ? std::map<std::string, Array>() : run.outputs();
}

}  // namespace aicsim::builtin
