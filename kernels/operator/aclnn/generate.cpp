#include "kernels/operator/aclnn/generate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernels/operator/aclnn/hand_written.h"
#include "kernels/operator/host/chip_definition.h"
#include "kernels/operator/package/quoting.h"
#include "kernels/operator/package/source_text.h"
#include "sim/io/user_text.h"

namespace aicsim::aclnn {
namespace {

namespace fs = std::filesystem;
using op::Quoted;

// A first phase. The second is named after the one whose values are not tensors.
struct Entry {
  std::string name;
  std::string header;
  std::string type = {};
  Variant variant = {};
  std::vector<Slot> slots = {};
  std::string refusal = {};
  std::string note = {};
  bool has_second_phase = true;
};

Entry Generated(const op::Definition& definition, const std::string& prefix, Variant variant) {
  const auto numbered = [&](const char* mark) {
    return variant.version == 0 ? "" : mark + std::to_string(variant.version);
  };
  Entry entry{.name = prefix + definition.type + numbered("V") +
                      (variant.values_as_tensors ? "Tensor" : ""),
              .header = prefix + "_" + op::SnakeCase(definition.type) + numbered("_v") + ".h",
              .type = definition.type,
              .variant = variant,
              .has_second_phase = !variant.values_as_tensors};
  try {
    entry.slots = Signature(definition, variant);
  } catch (const InputError& error) {
    entry.refusal = error.what();
  }
  return entry;
}

std::vector<Variant> VariantsOf(const op::Definition& definition) {
  std::set<uint32_t> versions = {0};
  for (const op::Parameter& input : definition.inputs) versions.insert(input.version);
  for (const op::Attribute& attribute : definition.attributes) versions.insert(attribute.version);
  std::vector<Variant> variants;
  for (const uint32_t version : versions) {
    variants.push_back({version, false});
    if (std::ranges::any_of(definition.inputs, &op::Parameter::value_dependent))
      variants.push_back({version, true});
  }
  return variants;
}

Entry FromHandWritten(const Declared& declared, const std::vector<Entry>& generated) {
  const std::string others = sim::Join(declared.other_operators, ", ");
  const std::string name = sim::Lower(declared.name);
  for (const Entry& entry : generated) {
    const bool is_namesake =
        sim::Lower(entry.name) == name + (entry.has_second_phase ? "" : "tensor");
    const auto slots = declared.Adopt(entry.slots);
    if (!is_namesake || !slots || !entry.refusal.empty()) continue;
    const std::string note =
        fmt::format("{} is generated from the definition; its hand-written layer is left out{}",
                    declared.name, others.empty() ? "" : ", and with it " + others);
    return {declared.name, declared.header.filename(), entry.type, entry.variant, *slots, "", note};
  }
  const auto inner = std::ranges::find_if(
      generated, [](const Entry& entry) { return entry.name.starts_with("aclnnInner"); });
  return {
      .name = declared.name,
      .header = declared.header.filename(),
      .refusal = fmt::format("aicsim cannot run this hand-written function, which {}; {} in {} "
                             "calls the operator itself",
                             others.empty() ? "differs from the definition's" : "needs " + others,
                             inner->name, inner->header)};
}

std::vector<Entry> EntriesOf(const fs::path& folder,
                             const std::vector<op::Definition>& definitions) {
  std::vector<Entry> generated;
  for (const op::Definition& definition : definitions) {
    if (!op::IsIdentifier(definition.type))
      throw InputError("no function can be named after the operator " + Quoted(definition.type));
    // The vendor's build gives the second prefix to operators that have a layer of their own.
    for (const char* prefix : {"aclnn", "aclnnInner"}) {
      for (const Variant variant : VariantsOf(definition))
        generated.push_back(Generated(definition, prefix, variant));
    }
  }
  if (generated.empty()) return {};
  std::vector<Entry> entries = generated;
  for (const Declared& declared : HandWritten(folder, definitions)) {
    std::erase_if(entries, [&](const Entry& entry) { return entry.name == declared.name; });
    entries.push_back(FromHandWritten(declared, generated));
  }
  return entries;
}

// Parameters are numbered, since a definition's names may be keywords or macros.
std::string FirstPhase(const Entry& entry) {
  std::string text = fmt::format("aclnnStatus {}GetWorkspaceSize(\n", entry.name);
  for (int i = 0; const Slot& slot : entry.slots) {
    text += fmt::format("    {}{} a{},  // {}\n", slot.is_const ? "const " : "",
                        Spelling(slot.kind), i++, slot.name);
  }
  return text + "    uint64_t* workspaceSize, aclOpExecutor** executor)";
}

std::string SecondPhase(const Entry& entry) {
  return fmt::format(
      "aclnnStatus {}(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, "
      "aclrtStream stream)",
      entry.name);
}

std::string Declarations(const Entry& entry) {
  const std::string first =
      entry.refusal.empty()
          ? FirstPhase(entry)
          : fmt::format("__attribute__((unavailable({})))\naclnnStatus {}GetWorkspaceSize(...)",
                        Quoted(entry.refusal), entry.name);
  std::string text = fmt::format("\nextern \"C\" {};\n", first);
  if (entry.has_second_phase) text += fmt::format("extern \"C\" {};\n", SecondPhase(entry));
  return text;
}

// Without line tables, so that a finding names the caller's line.
std::string Definitions(const Entry& entry, const fs::path& folder) {
  if (!entry.refusal.empty()) return "";
  constexpr const char* kOpening = "\nextern \"C\" __attribute__((nodebug))";
  std::string arguments;
  for (size_t i = 0; i < entry.slots.size(); ++i) arguments += fmt::format("a{}, ", i);
  std::string text = fmt::format(
      "{} {} {{\n  return aicsim::aclnn::GetWorkspaceSize(\n      {{__func__, {}, {}, {{{}, {}}}, "
      "{}}},\n"
      "      {{{}}}, workspaceSize, executor);\n}}\n",
      kOpening, FirstPhase(entry), Quoted(folder.string()), Quoted(entry.type),
      entry.variant.version, entry.variant.values_as_tensors, Quoted(entry.note), arguments);
  if (!entry.has_second_phase) return text;
  return text +
         fmt::format(
             "{} {} {{\n  return aicsim::aclnn::Run(__func__, workspace, workspaceSize, executor, "
             "stream,\n                            __builtin_return_address(0));\n}}\n",
             kOpening, SecondPhase(entry));
}

}  // namespace

std::map<std::string, std::string> Generate(const DefinitionsByFolder& operators) {
  std::string source = "#include \"kernels/operator/aclnn/entry.h\"\n";
  std::map<std::string, std::string> headers;
  std::map<std::string, fs::path> owners;
  for (const auto& [folder, definitions] : operators) {
    for (const Entry& entry : EntriesOf(folder, definitions)) {
      if (const auto [owner, is_new] = owners.emplace(entry.name, folder); !is_new) {
        throw InputError(fmt::format("{} comes from both {} and {}", entry.name,
                                     owner->second.string(), folder.string()));
      }
      headers[entry.header] += Declarations(entry);
      source += Definitions(entry, folder);
    }
  }
  std::map<std::string, std::string> files = {{kGeneratedSource, source}};
  for (const auto& [name, declarations] : headers) {
    // Programs name a header in all three ways. Declarations may be repeated, so none has a guard.
    for (const char* folder : {"", "aclnnop/", "aclnnop/level2/"})
      files[folder + name] = "#include \"aclnn/aclnn_base.h\"\n" + declarations;
  }
  return files;
}

}  // namespace aicsim::aclnn
