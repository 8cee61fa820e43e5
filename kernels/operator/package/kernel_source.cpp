#include "kernels/operator/package/kernel_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "kernels/operator/package/combinations.h"
#include "kernels/operator/package/quoting.h"
#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;

// As the source spells it. The function is empty where the file has none of that name.
KernelEntry EntryIn(const fs::path& file, const std::string& name) {
  const std::string code = CodeOf(file);
  KernelEntry found;
  for (const size_t place : PlacesOf("void", code)) {
    const std::string_view rest = std::string_view(code).substr(place + 4, 256);
    const std::string_view word = sim::Trim(rest.substr(0, rest.find('(')));
    if (word == name) return {file, name, NamespaceAt(code, place)};
    if (IsIdentifier(word) && Squashed(word) == Squashed(name) && word == sim::Lower(word))
      found = {file, std::string(word), NamespaceAt(code, place)};
  }
  return found;
}

std::string KernelTypeName(ge::DataType type) {
  static const std::map<ge::DataType, std::string> kIrregular = {
      {ge::DT_FLOAT, "float"},
      {ge::DT_FLOAT16, "half"},
      {ge::DT_BF16, "bfloat16_t"},
      {ge::DT_DOUBLE, "double"},
      {ge::DT_BOOL, "bool"},
      {ge::DT_INT4, "int4b_t"},
      {ge::DT_INT2, "int2b_t"},
      {ge::DT_UINT1, "uint1b_t"},
      {ge::DT_COMPLEX32, "complex32"},
      {ge::DT_COMPLEX64, "complex64"},
      {ge::DT_FLOAT8_E5M2, "fp8_e5m2_t"},
      {ge::DT_FLOAT8_E4M3FN, "fp8_e4m3fn_t"},
      {ge::DT_FLOAT8_E8M0, "fp8_e8m0_t"},
      {ge::DT_FLOAT4_E2M1, "fp4x2_e2m1_t"},
      {ge::DT_FLOAT4_E1M2, "fp4x2_e1m2_t"}};
  return kIrregular.contains(type) ? kIrregular.at(type)
                                   : sim::Lower(TypeName(type).substr(3)) + "_t";
}

std::string TensorMacros(const Definition& definition, size_t combination) {
  std::string text;
  std::set<std::string> seen;
  for (const auto* parameters : {&definition.inputs, &definition.outputs}) {
    for (const Parameter& parameter : *parameters) {
      if (!IsIdentifier(parameter.name) || combination >= parameter.types.size()) continue;
      std::string name = parameter.name;
      for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
      if (!seen.insert(name).second) name += "_REF";
      const ge::DataType type = parameter.types[combination];
      const ge::Format format =
          combination < parameter.formats.size() ? parameter.formats[combination] : ge::FORMAT_ND;
      text +=
          fmt::format("#define DTYPE_{0} {1}\n#define ORIG_DTYPE_{0} {2}\n#define FORMAT_{0} {3}\n",
                      name, KernelTypeName(type), static_cast<int>(type), static_cast<int>(format));
    }
  }
  return text;
}

void Declare(const TilingStruct& layout, std::set<std::string>& declared, std::string& text) {
  if (!declared.insert(layout.name).second) return;
  std::string fields;
  for (const TilingStruct::Field& field : layout.fields) {
    for (const TilingStruct& nested : field.nested) Declare(nested, declared, text);
    // Any gap that is wider than the field's own alignment ends at a multiple of 8.
    fields += fmt::format("  {}{} {}{};\n", field.offset % 8 == 0 ? "alignas(8) " : "",
                          field.nested.empty() ? field.type : field.nested.front().name, field.name,
                          field.count != 0 ? fmt::format("[{}]", field.count) : "");
  }
  text += fmt::format("struct alignas(8) {0} {{\n{1}}};\nstatic_assert(sizeof({0}) == {2});\n",
                      layout.name, fields, layout.bytes);
}

std::string TilingHeaderFor(const HostCode& host, const Definition& definition, uint64_t key,
                            std::string_view kernel_code) {
  const std::optional<TilingStruct> own = host.TilingStructOf(definition.type, key);
  // A kernel that gets its structure from a header of its own gets none from the host.
  if (!own && !PlacesOf("REGISTER_TILING_DEFAULT", kernel_code).empty()) return "";
  return TilingHeader(host, own) +
         (own ? "AICSIM_LIST_TILING(kDeclaredByHost, " + own->name + ");\n" : "");
}

// REGISTER_TILING_FOR_TILINGKEY has its condition in a string, which no macro can evaluate.
std::string TilingForKey(std::string_view kernel_code) {
  static const std::regex kUse(R"re(\s*"((?:[\w\s()&|<>%/*+^-]|[=!<>]=)+)"\s*,\s*([\w:]+)\s*)re");
  std::string text;
  for (const std::string& arguments : UsesOf("REGISTER_TILING_FOR_TILINGKEY", kernel_code)) {
    std::smatch parts;
    if (!std::regex_match(arguments, parts, kUse)) continue;
    text += fmt::format(
        "#if !defined(AICSIM_KEY_TILING) && ({})\n#define AICSIM_KEY_TILING {}\n#endif\n",
        parts.str(1), parts.str(2));
  }
  return text;
}

}  // namespace

std::string TilingHeader(const HostCode& host, const std::optional<TilingStruct>& usual) {
  std::string text;
  std::set<std::string> declared = {"TCubeTiling"};  // kernel_tiling.h has it.
  if (usual) {
    Declare(*usual, declared, text);
    text += "using AicsimDefaultTiling = " + usual->name + ";\n";
  }
  for (const TilingStruct& other : host.TilingStructs()) Declare(other, declared, text);
  return text;
}

KernelEntry FindKernel(const Layout& layout, const Definition& definition,
                       const std::string& declared_file, isa::Arch arch) {
  const fs::path folder = layout.folder() / "op_kernel";
  const fs::path named =
      folder / (declared_file.empty() ? definition.kernel_file + ".cpp" : declared_file);
  Paths candidates = {named};
  for (const fs::path& source : SourcesIn(folder)) {
    if (!IsForOtherChips(source.lexically_relative(folder), arch)) candidates.push_back(source);
  }
  for (const fs::path& file : candidates) {
    KernelEntry entry = EntryIn(file, definition.kernel_function);
    if (!entry.function.empty()) return entry;
  }
  // A macro or a header may hold the function.
  if (fs::is_regular_file(named) && IsIdentifier(definition.kernel_function))
    return {named, definition.kernel_function, ""};
  throw InputError(fmt::format(
      "{} has no kernel for architecture {}: there is no {}, and no other source defines {}",
      definition.type, isa::Index(arch), named.string(), definition.kernel_function));
}

std::string KernelSource(const KernelEntry& entry, const HostCode& host,
                         const Definition& definition, size_t combination, uint64_t key) {
  const std::string code = CodeOf(entry.file);
  const std::string made_global =
      entry.scope.empty() ? "" : fmt::format("using {}::{};\n", entry.scope, entry.function);
  return fmt::format(R"(#define TILING_KEY_VAR {}UL
{}{}#include "kernels/operator/package/before_kernel.h"
{}{}{}#define AICSIM_KERNEL {}
#define AICSIM_TENSORS {}
#include "kernels/operator/package/after_kernel.h"
)",
                     key, TensorMacros(definition, combination), TilingForKey(code),
                     TilingHeaderFor(host, definition, key, code), IncludeLine(entry.file),
                     made_global, entry.function,
                     definition.inputs.size() + definition.outputs.size() +
                         std::ranges::any_of(definition.outputs, &Parameter::shape_from_kernel));
}

}  // namespace aicsim::op
