#include "tools/validate/measurement_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "isa/errors.h"
#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"

namespace aicsim::validate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCases = "cases.";
constexpr double kLeastMicroseconds = 1e-6;
constexpr double kMostMicroseconds = 1e12;
constexpr std::array kConditions = {"profiled", "repeated", "cold"};

[[noreturn]] void Fail(const std::string& place, const std::string& message) {
  throw InputError(place + ": " + message);
}

size_t FindAt(const std::string& place, const char* what, std::string_view name,
              const std::vector<std::string>& names) {
  try {
    return sim::FindName(what, name, names);
  } catch (const InputError& error) {
    Fail(place, error.what());
  }
}

void AddMeasurement(Case& entry, std::string_view name, const sim::Setting& setting) {
  std::vector<std::string> names;
  for (const Figure& figure : Figures()) names.emplace_back(figure.name);
  const Figure& figure = Figures()[FindAt(setting.place, "figure", name, names)];
  entry.measured.push_back(
      {&figure, sim::ParseNumber(fmt::format("{}: {}", setting.place, name), setting.value(),
                                 kLeastMicroseconds, kMostMicroseconds)});
  std::ranges::sort(entry.measured, {}, &Measurement::figure);
}

// `field` is the setting's key within its case.
void Apply(Case& entry, const std::string& field, const sim::Setting& setting) {
  const size_t dot = field.find('.');
  const std::string head = field.substr(0, dot);
  const std::string rest = dot == std::string::npos ? "" : field.substr(dot + 1);
  const std::string what = setting.place + ": " + field;
  if (head == "params" || head == "measured" || head == "set") {
    if (rest.empty()) Fail(setting.place, head + " holds a map, such as {key: value}");
    if (head == "measured") return AddMeasurement(entry, rest, setting);
    if (head == "set") entry.platform_keys[rest] = setting.value();
    if (head == "params") entry.params[rest] = setting;
    return;
  }
  const std::map<std::string, std::string*> texts = {
      {"family", &entry.family},   {"platform", &entry.platform}, {"source", &entry.source},
      {"problem", &entry.problem}, {"note", &entry.note},         {"left_out", &entry.left_out}};
  std::vector<std::string> names = {"like",   "params",    "measured", "set",  "condition",
                                    "fitted", "set_aside", "scored",   "scale"};
  for (const auto& text : texts) names.push_back(text.first);
  FindAt(setting.place, "field", field, names);
  if (field == "condition") {
    entry.condition = static_cast<Condition>(FindAt(setting.place, "condition", setting.value(),
                                                    {kConditions.begin(), kConditions.end()}));
  }
  if (field == "set_aside") entry.set_aside = sim::ParseBool(what, setting.value());
  if (field == "fitted") entry.fitted = sim::ParseBool(what, setting.value());
  if (field == "scored") entry.scored = sim::ParseBool(what, setting.value());
  if (field == "scale") entry.scale = sim::ParseNumber(what, setting.value(), 1, 1e9);
  if (texts.contains(field)) *texts.at(field) = setting.value();
}

class Reader {
 public:
  void Read(const fs::path& file) {
    std::vector<std::string> ids;
    std::map<std::string, Fields> by_id;
    for (sim::Setting& setting : sim::ReadSettingsFile(file)) {
      if (setting.key == "format") {
        if (setting.value() != "1") Fail(setting.place, "this release reads only format 1");
        continue;
      }
      const size_t dot = setting.key.find('.', kCases.size());
      if (!setting.key.starts_with(kCases) || dot == std::string::npos) {
        Fail(setting.place, fmt::format("unexpected '{}'; the file holds 'format' and 'cases', "
                                        "a map from each case's name to its fields",
                                        setting.key));
      }
      const std::string id = setting.key.substr(kCases.size(), dot - kCases.size());
      if (!by_id.contains(id)) ids.push_back(id);
      std::string field = setting.key.substr(dot + 1);
      by_id[id].emplace_back(std::move(field), std::move(setting));
    }
    if (ids.empty()) Fail(file.string(), "no cases");
    for (const std::string& id : ids) Add(id, by_id[id]);
  }

  std::vector<Case> Take() { return std::move(cases_); }

 private:
  using Fields = std::vector<std::pair<std::string, sim::Setting>>;

  // A case takes over how another one is run, but nothing that was found out about it.
  // Kernels are set aside whole.
  Case Like(const sim::Setting& like) const {
    const auto found = index_.find(sim::Lower(sim::Trim(like.value())));
    if (found == index_.end()) {
      Fail(like.place, fmt::format("like: no earlier case is named '{}'", like.value()));
    }
    const Case& base = cases_[found->second];
    return {.family = base.family,
            .platform = base.platform,
            .platform_keys = base.platform_keys,
            .condition = base.condition,
            .source = base.source,
            .problem = base.problem,
            .set_aside = base.set_aside,
            .params = base.params};
  }

  void Add(const std::string& id, const Fields& fields) {
    const auto like = std::ranges::find(fields, "like", &Fields::value_type::first);
    Case entry = like == fields.end() ? Case{} : Like(like->second);
    entry.id = id;
    entry.place = fields.front().second.place;
    for (const auto& [field, setting] : fields) Apply(entry, field, setting);
    entry.family = sim::Lower(sim::Trim(entry.family));

    const auto require = [&](bool given, const char* field) {
      if (!given) Fail(entry.place, fmt::format("case {} has no '{}'", id, field));
    };
    if (entry.left_out.empty()) {
      require(!entry.family.empty(), "family");
      require(!entry.platform.empty(), "platform");
      require(!entry.measured.empty(), "measured");
    }
    if (entry.fitted && entry.set_aside) {
      Fail(entry.place, fmt::format("case {} is set aside, so it cannot be fitted", id));
    }
    const auto [earlier, is_new] = index_.emplace(id, cases_.size());
    if (!is_new) {
      Fail(entry.place, fmt::format("case {} is also at {}", id, cases_[earlier->second].place));
    }
    cases_.push_back(std::move(entry));
  }

  std::vector<Case> cases_;
  std::map<std::string, size_t> index_;
};

}  // namespace

const char* Name(Condition condition) { return kConditions.at(static_cast<size_t>(condition)); }

std::vector<Case> ReadMeasurements(const std::vector<fs::path>& files) {
  Reader reader;
  for (const fs::path& file : files) reader.Read(file);
  return reader.Take();
}

std::vector<fs::path> ShippedMeasurements() {
  const fs::path folder = sim::ShareDirectory() / "measurements";
  std::vector<fs::path> files;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".yaml") files.push_back(entry.path());
  }
  if (error) throw InputError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  std::ranges::sort(files);
  return files;
}

}  // namespace aicsim::validate
