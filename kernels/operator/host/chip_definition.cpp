#include "kernels/operator/host/chip_definition.h"

#include <fmt/format.h>

#include <cctype>

#include "isa/errors.h"
#include "tiling/platform/platform_ascendc.h"

namespace aicsim::op {
namespace {

using platform_ascendc::SocVersion;
using Said = ops::OpParamDef::Said;
using Choices = ops::OpParamDef::Choices;

constexpr size_t kMostCombinations = 1 << 16;

// What AddConfig calls the chips of each family. Those of one family run the same kernels.
constexpr std::pair<SocVersion, std::string_view> kConfigNames[] = {
    {SocVersion::ASCEND910B, "ascend910b"},
    {SocVersion::ASCEND910B, "ascend910_93"},
    {SocVersion::ASCEND950, "ascend950"},
    {SocVersion::ASCEND950, "ascend910_95"},
};

char Lower(char letter) { return static_cast<char>(std::tolower(letter)); }

SocVersion FamilyOf(const models::Platform& platform) {
  return static_cast<SocVersion>(isa::CapabilitiesOf(platform.arch()).library.soc_version);
}

std::string ConfigFor(const std::string& type, const ops::OpDef& written,
                      const models::Platform& platform) {
  const auto& configs = written.said.core.said.configs;
  std::string chip = platform.name;
  std::ranges::transform(chip, chip.begin(), Lower);

  std::string best;
  std::vector<std::string_view> wanted;
  for (const auto& [version, name] : kConfigNames) {
    if (version != FamilyOf(platform)) continue;
    wanted.push_back(name);
    if (configs.contains(std::string(name)) && (best.empty() || chip.starts_with(name)))
      best = name;
  }
  if (!best.empty()) return best;

  std::vector<std::string_view> offered;
  for (const auto& [name, config] : configs) offered.push_back(name);
  if (offered.empty()) offered.push_back("no chip");
  throw InputError(fmt::format("{} is not defined for {}: it calls AddConfig for {}, not for {}",
                               type, platform.name, fmt::join(offered, ", "),
                               fmt::join(wanted, " or ")));
}

// A chip's parameter replaces the common one, but keeps what it is silent about.
void Merge(const std::vector<ops::OpParamDef>& common, const std::vector<ops::OpParamDef>& chips,
           std::vector<Said>& merged) {
  for (const ops::OpParamDef& parameter : common) merged.push_back(parameter.said);
  for (const ops::OpParamDef& parameter : chips) {
    Said own = parameter.said;
    const auto old = std::ranges::find(merged, own.name, &Said::name);
    if (old == merged.end()) {
      merged.push_back(own);
      continue;
    }
    for (Choices Said::* kind : {&Said::types, &Said::formats}) {
      if ((own.*kind).values.empty() && (own.*kind).follows.empty()) own.*kind = (*old).*kind;
    }
    own.value_dependent |= old->value_dependent;
    *old = own;
  }
}

// The types or the formats of one parameter.
struct Column {
  const Said* parameter;
  Choices choices;
  std::vector<int> values = {};  // For each combination.
};

// The inputs' and then the outputs' types and formats, in turn.
std::vector<Column> ColumnsOf(const std::string& type, const std::vector<Said>& parameters) {
  std::vector<Column> columns;
  for (const Said& parameter : parameters) {
    if (parameter.types.values.empty() && parameter.types.follows.empty()) {
      throw InputError(fmt::format("{} gives '{}' no type", type, parameter.name));
    }
    const bool is_plain = parameter.scalar || parameter.scalar_list || parameter.value_dependent ||
                          (parameter.formats.values.empty() && parameter.formats.follows.empty());
    columns.push_back({&parameter, parameter.types});
    columns.push_back({&parameter, is_plain ? Choices{{ge::FORMAT_ND}, true} : parameter.formats});
  }
  return columns;
}

// How many entries DataType and Format have, which must be the same everywhere.
size_t RowsOf(const std::string& type, const std::vector<Column>& columns) {
  const Column* first = nullptr;
  for (const Column& column : columns) {
    if (column.choices.is_list || !column.choices.follows.empty()) continue;
    if (first == nullptr) first = &column;
    if (column.choices.values.size() != first->choices.values.size()) {
      throw InputError(
          fmt::format("{} needs equally many entries in each DataType and Format, but '{}' has {} "
                      "and '{}' has {}",
                      type, first->parameter->name, first->choices.values.size(),
                      column.parameter->name, column.choices.values.size()));
    }
  }
  return first != nullptr ? first->choices.values.size() : 1;
}

// Each row meets every choice from each list; a later list changes faster.
void Combine(const std::string& type, std::vector<Column>& columns) {
  const size_t rows = RowsOf(type, columns);
  size_t per_row = 1;
  for (const Column& column : columns) {
    if (column.choices.is_list && column.choices.follows.empty())
      per_row *= column.choices.values.size();
    if (rows * per_row > kMostCombinations) {
      throw InputError(fmt::format("{} has more than {} combinations of types and formats", type,
                                   kMostCombinations));
    }
  }
  size_t period = per_row;
  for (Column& column : columns) {
    const auto& [values, is_list, follows] = column.choices;
    if (!follows.empty()) continue;
    if (is_list) period /= values.size();
    for (size_t i = 0; i < rows * per_row; ++i) {
      column.values.push_back(values[is_list ? i / period % values.size() : i / per_row]);
    }
  }
}

// The column that `index` takes its values from, through any chain of Follows.
const Column& SourceOf(const std::string& type, const std::vector<Column>& columns, size_t index) {
  const Column& start = columns[index];
  for (size_t steps = 0; steps < columns.size() && index < columns.size(); ++steps) {
    const std::string& follows = columns[index].choices.follows;
    if (follows.empty()) return columns[index];
    index %= 2;
    while (index < columns.size() && columns[index].parameter->name != follows) index += 2;
  }
  throw InputError(
      fmt::format("{} lets '{}' follow '{}', which is no parameter with types of its own", type,
                  start.parameter->name, start.choices.follows));
}

Parameter ParameterOf(const Said& said, const Column& types, const Column& formats) {
  Parameter parameter{.name = said.name,
                      .presence = said.presence == ops::REQUIRED  ? Presence::kRequired
                                  : said.presence == ops::DYNAMIC ? Presence::kList
                                                                  : Presence::kOptional,
                      .value_dependent = said.value_dependent,
                      .scalar = said.scalar,
                      .scalar_list = said.scalar_list,
                      .converts_scalar = said.converts_scalar,
                      .shape_from_kernel = said.shape_from_kernel,
                      .version = said.version};
  const size_t combinations = types.values.size();
  for (size_t i = 0; i < combinations; ++i) {
    parameter.types.push_back(static_cast<ge::DataType>(types.values[i]));
    parameter.formats.push_back(static_cast<ge::Format>(formats.values[i]));
    // There is one value for all, or one for each row.
    if (!said.initial_values.empty()) {
      parameter.initial_values.push_back(
          said.initial_values[i * said.initial_values.size() / combinations]);
    }
  }
  return parameter;
}

}  // namespace

std::string UsualChipName(const models::Platform& platform) {
  for (const auto& [version, name] : kConfigNames) {
    if (version == FamilyOf(platform)) return std::string(name);
  }
  return {};
}

std::string SnakeCase(const std::string& name) {
  std::string result;
  for (size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && std::isupper(name[i]) && name[i - 1] != '_' &&
        (!std::isupper(name[i - 1]) || std::islower(name[i + 1]))) {
      result += '_';
    }
    result += Lower(name[i]);
  }
  return result;
}

Definition DefinitionFor(const std::string& type, const ops::OpDef& written,
                         const models::Platform& platform) {
  if (written.said.communicates) {
    throw InputError(fmt::format(
        "{} communicates between chips (its definition calls MC2), and aicsim has no HCCL", type));
  }
  const ops::OpAICoreConfig::Said& common = written.said.every_chip.said;
  const std::string chip = ConfigFor(type, written, platform);
  const ops::OpAICoreConfig::Said& config = written.said.core.said.configs.at(chip).said;
  const auto or_default = [&](const std::string& name) {
    return name.empty() ? SnakeCase(type) : name;
  };
  Definition definition{.type = type,
                        .chip = chip,
                        .kernel_file = or_default(config.kernel_file),
                        .kernel_function = or_default(config.kernel_function),
                        .launches_without_output = written.said.core.said.launches_without_output};
  for (const ops::OpAttrDef& attribute : written.said.attributes) {
    definition.attributes.push_back(*attribute.said);
  }

  std::vector<Said> parameters, outputs;
  Merge(common.inputs, config.inputs, parameters);
  Merge(common.outputs, config.outputs, outputs);
  const size_t inputs = parameters.size();
  parameters.insert(parameters.end(), outputs.begin(), outputs.end());

  std::vector<Column> columns = ColumnsOf(type, parameters);
  Combine(type, columns);
  for (size_t i = 0; i < parameters.size(); ++i) {
    (i < inputs ? definition.inputs : definition.outputs)
        .push_back(ParameterOf(parameters[i], SourceOf(type, columns, 2 * i),
                               SourceOf(type, columns, 2 * i + 1)));
  }
  return definition;
}

}  // namespace aicsim::op
