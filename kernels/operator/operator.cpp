#include "kernels/operator/operator.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "kernels/operator/package/combinations.h"
#include "kernels/operator/package/generated_files.h"
#include "kernels/operator/package/host_build.h"
#include "kernels/operator/package/inference.h"
#include "kernels/operator/package/kernel_source.h"
#include "kernels/operator/package/launch.h"
#include "kernels/operator/package/shared_library.h"
#include "kernels/operator/package/tiling_fields.h"
#include "models/platform/platform.h"
#include "sim/io/log.h"
#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

std::string Choose(const Strings& types, const std::string& name, const Layout& layout) {
  if (types.empty())
    throw InputError(layout.folder().string() + " defines no operator with OP_ADD");
  const std::string wanted = Squashed(name.empty() ? layout.folder().filename().string() : name);
  const auto found = std::ranges::find(types, wanted, Squashed);
  if (found != types.end()) return *found;
  if (!name.empty()) return types[sim::FindName("operator", name, types)];
  if (types.size() == 1) return types.front();
  throw InputError(fmt::format("{} defines several operators; name one of {}",
                               layout.folder().string(), sim::Join(types, ", ")));
}

// Empty where only the compiled code can tell.
std::string TypeFromText(const Layout& layout, const std::string& name) {
  const Strings types = layout.Types();
  return types.empty() ? "" : Choose(types, name, layout);
}

std::string FirstError(const std::string& errors) {
  for (const std::string& line : sim::Split(errors, "\n")) {
    if (line.find("error: ") != std::string::npos) return line;
  }
  return errors;
}

// Where the wrapper cannot call the kernel, the compiler's errors are about the wrapper.
std::string ExplainKernelErrors(const std::string& errors, const KernelEntry& entry,
                                const Definition& definition) {
  const Strings lines = sim::Split(errors, "\n");
  const auto has = [](const std::string& line, const char* text) {
    return line.find(text) != std::string::npos;
  };
  const std::string first = FirstError(errors);
  if (!has(first, "/after_kernel.h:") || !has(first, "no matching function"))
    return std::string(sim::Trim(errors));
  Strings names;
  for (const auto* parameters : {&definition.inputs, &definition.outputs}) {
    for (const Parameter& parameter : *parameters) names.push_back(parameter.name);
  }
  if (std::ranges::any_of(definition.outputs, &Parameter::shape_from_kernel))
    names.emplace_back("the outputs' shapes");
  std::string text = fmt::format("{} must take a GM_ADDR for each of: {}, workspace, tiling",
                                 entry.function, sim::Join(names, ", "));
  for (const std::string& line : lines) {
    if (has(line, "note: candidate") && !has(line, "/after_kernel.h:")) text += "\n" + line;
  }
  return text;
}

// Empty unless the errors miss a header.
std::string AboutMissingHeader(const std::string& errors, const Layout& layout) {
  const size_t end = errors.find("' file not found");
  if (end == std::string::npos) return "";
  const size_t start = errors.rfind('\'', end - 1) + 1;
  std::string text = fmt::format(
      "\nneither the operator's folders nor aicsim have {}; if it is a dependency's, give that "
      "one's include folder with -I",
      errors.substr(start, end - start));
  for (const std::filesystem::path& submodule : layout.AbsentSubmodules())
    text += fmt::format("\nthe submodule {} is not checked out", submodule.string());
  return text;
}

// A board's runtime then neither tiles nor launches.
bool HasNothingToDo(const Definition& definition, const Call& call) {
  const auto outputs = call.outputs | std::views::join;
  const auto is_empty = [](const Tensor& tensor) { return ElementCount(tensor) == 0; };
  return !definition.launches_without_output && outputs.begin() != outputs.end() &&
         std::ranges::all_of(outputs, is_empty);
}

// Returns the call's combination.
size_t Complete(const Definition& definition, Call& call) {
  CheckInputs(definition, call);
  const size_t combination = CombinationOf(definition, call);
  ApplyCombination(definition, combination, call);
  return combination;
}

}  // namespace

struct Operator::State {
  State(const std::filesystem::path& folder, const std::string& name, const models::Platform& chip,
        const Strings& flags)
      : platform(chip),
        layout(folder, flags),
        type(TypeFromText(layout, name)),
        library(BuildHostLibrary(layout, type, platform.arch())) {
    Explaining([&] {
      host.emplace(library.file);
      if (!library.left_out.empty() && !type.empty() &&
          std::ranges::count(host->operators(), type) == 0)
        throw InputError("the definition of " + type + " cannot be built");
      definition =
          host->Define(type.empty() ? Choose(host->operators(), name, layout) : type, platform);
    });
    definition.skips_absent_tensors = layout.HasOwnLauncher();
    // Such a source may hold one of several tilings, and another would then be taken unnoticed.
    for (const auto& [source, why] : library.left_out) {
      sim::LogOnce(
          sim::LogLevel::kWarning,
          fmt::format("{} is left out, since it does not compile: {}", source, FirstError(why)));
    }
  }

  // What is missing from the host code is the likeliest cause of its failure.
  template <class Step>
  void Explaining(const Step& step) const try {
    step();
  } catch (const InputError& error) {
    std::string message = error.what();
    for (const auto& [source, why] : library.left_out)
      message += fmt::format("\n{} does not compile:\n{}", source, sim::Trim(why));
    throw InputError(message + AboutMissingHeader(message, layout));
  }

  CompiledKernel Compile(size_t combination, uint64_t key) const {
    const KernelOptions options = layout.OptionsOf(definition.type, definition.chip);
    const KernelEntry entry = FindKernel(layout, definition, options.file, platform.arch());
    Strings arguments = layout.KernelIncludeFlags();
    arguments.insert(arguments.end(), options.flags.begin(), options.flags.end());
    arguments.insert(
        arguments.end(),
        {"--side=device",
         GeneratedSource("kernel", KernelSource(entry, *host, definition, combination, key))});
    const auto [file, errors] = CompileShared(layout, arguments, platform.arch());
    if (!file) {
      throw InputError(fmt::format(
          "{} does not compile for tiling key {}:\n{}{}", entry.file.string(), key,
          ExplainKernelErrors(errors, entry, definition), AboutMissingHeader(errors, layout)));
    }
    // Never closed: findings point to its names and lines.
    void* handle = dlopen(file->c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!handle)
      throw InputError(fmt::format("cannot load the kernel of {}: {}", definition.type, dlerror()));
    return reinterpret_cast<CompiledKernel (*)()>(dlsym(handle, kCompiledKernelSymbol))();
  }

  const CompiledKernel& Kernel(const Plan& plan) {
    const std::pair variant(plan.combination, plan.tiling.key);
    if (!kernels.contains(variant))
      kernels.emplace(variant, Compile(variant.first, variant.second));
    return kernels.at(variant);
  }

  models::Platform platform;
  Layout layout;
  std::string type;
  HostLibrary library;
  std::optional<HostCode> host;
  Definition definition;
  std::map<std::pair<size_t, uint64_t>, CompiledKernel> kernels;
};

Operator::Operator(const std::filesystem::path& folder, const std::string& name,
                   const models::Platform& platform, const Strings& flags)
    : state_(std::make_unique<State>(folder, name, platform, flags)) {}

Operator::~Operator() = default;

const Definition& Operator::definition() const { return state_->definition; }

void Operator::Infer(Call& call) const {
  CheckInputs(definition(), call);
  CombinationOf(definition(), call);
  state_->Explaining([&] { InferOutputs(*state_->host, definition(), call); });
}

void Operator::Check(const Call& call) const {
  Call whole = call;
  Complete(definition(), whole);
}

Tiling Operator::Tile(const Call& call) const {
  Call whole = call;
  Complete(definition(), whole);
  Tiling tiling;
  state_->Explaining([&] { tiling = state_->host->Tile(definition(), whole, state_->platform); });
  return tiling;
}

Plan Operator::Prepare(const Call& call) {
  Call whole = call;
  Plan plan{.combination = Complete(definition(), whole)};
  if (HasNothingToDo(definition(), whole)) return plan;
  plan.tiling = Tile(call);
  const CompiledKernel& kernel = state_->Kernel(plan);
  plan.fields = FieldsOf(kernel, plan.tiling);
  if (plan.tiling.data.empty() && kernel.tiling_types) {
    sim::LogOnce(sim::LogLevel::kWarning,
                 "the tiling of " + definition().type +
                     " gives no data, so its kernel reads zeros; is SetDataSize missing?");
  }
  return plan;
}

std::vector<Tensors> Operator::Launch(const Plan& plan, const Call& call, void* workspace,
                                      const void* stream) {
  if (HasNothingToDo(definition(), call)) return call.outputs;
  return LaunchKernel(state_->Kernel(plan), definition(), call, plan, workspace, stream);
}

std::string Operator::TilingHeader() const {
  // No key is this high, so the structure is the one for all keys.
  return op::TilingHeader(*state_->host,
                          state_->host->TilingStructOf(definition().type, UINT64_MAX));
}

}  // namespace aicsim::op
