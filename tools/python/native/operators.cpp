#include "tools/python/native/operators.h"

#include <pybind11/stl.h>

#include <cstring>

#include "isa/errors.h"
#include "tools/operators/run.h"

namespace aicsim::python {
namespace {

namespace py = pybind11;
using operators::HostTensor;
// NumPy's name of the type, the shape, and the address.
using Tensor = std::tuple<std::string, builtin::Shape, uintptr_t>;
using Given = std::vector<std::pair<std::string, std::variant<std::string, Tensor>>>;

// It outlives the session in which it was made.
struct Operator {
  Operator(models::Platform chip, const std::string& folder, const std::string& name,
           const std::vector<std::string>& flags)
      : platform(std::move(chip)), package(folder, name, platform, flags) {}

  models::Platform platform;
  op::Operator package;
};

HostTensor Copy(const std::string& key, const Tensor& given) {
  const auto& [name, shape, address] = given;
  const std::optional<ge::DataType> type = operators::TypeNamed(name);
  if (!type) throw InputError(key + " holds " + name + ", which aicsim cannot pass to an operator");
  HostTensor tensor(*type, shape);
  std::copy_n(reinterpret_cast<const uint8_t*>(address), tensor.bytes().size(),
              tensor.bytes().begin());
  return tensor;
}

py::tuple ForNumpy(const HostTensor& tensor) {
  if (tensor.type() == ge::DT_INT4) return ForNumpy(tensor.ConvertedTo(ge::DT_INT8));
  if (IsNarrowFloat(tensor.array().type)) return ForNumpy(tensor.ConvertedTo(ge::DT_FLOAT));
  const std::span<const uint8_t> bytes = tensor.bytes();
  return py::make_tuple(operators::NumpyName(tensor.type()), tensor.shape(),
                        py::bytearray(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

py::list Run(Operator& self, sim::Session& session, const Given& given) {
  std::vector<operators::Argument> arguments;
  for (const auto& [key, value] : given) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      arguments.push_back({key, *text});
    } else {
      arguments.push_back({key, Copy(key, std::get<Tensor>(value))});
    }
  }
  std::vector<operators::Result> results;
  {
    const py::gil_scoped_release others_may_run;
    results = RunOperator(self.package, std::move(arguments), session);
  }
  py::list returned;
  for (const operators::Result& result : results) {
    py::list tensors;
    for (const HostTensor& tensor : result.tensors) tensors.append(ForNumpy(tensor));
    returned.append(py::make_tuple(result.name, result.is_list, tensors));
  }
  return returned;
}

py::list NamesOf(const auto& parameters) {
  py::list names;
  for (const auto& parameter : parameters) names.append(parameter.name);
  return names;
}

}  // namespace

void DefineOperator(py::module_& module, sim::Session& (*session_of)(py::handle)) {
  module.def("is_operator_folder",
             [](const std::string& folder) { return op::IsOperatorFolder(folder); });
  py::class_<Operator>(module, "Operator")
      .def(py::init([=](py::handle session, const std::string& folder, const std::string& name,
                        const std::vector<std::string>& flags) {
        return std::make_unique<Operator>(session_of(session).device().platform(), folder, name,
                                          flags);
      }))
      .def("names",
           [](const Operator& self) {
             const op::Definition& definition = self.package.definition();
             return py::make_tuple(NamesOf(definition.inputs), NamesOf(definition.attributes),
                                   NamesOf(definition.outputs));
           })
      .def("run", [=](Operator& self, py::handle session, const Given& given) {
        return Run(self, session_of(session), given);
      });
}

}  // namespace aicsim::python
