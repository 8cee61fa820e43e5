#include "tools/sweep/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "isa/errors.h"
#include "kernels/builtin/builtin.h"
#include "kernels/operator/operator.h"
#include "models/platform/retired_keys.h"
#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"
#include "tools/cli/compiler_options.h"
#include "tools/operators/host_tensor.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDigits = "0123456789";

// Changes whenever the file does.
std::string Stamp(const fs::path& file) {
  std::error_code error;
  return fmt::format("{} {}", fs::file_size(file, error),
                     fs::last_write_time(file, error).time_since_epoch().count());
}

const std::string& SimulatorStamp() {
  static const std::string stamp = Stamp(sim::InstallPrefix() / "lib" / "libaicsim.so") +
                                   Stamp(sim::InstallPrefix() / "lib" / "libaicsim_builtin.so") +
                                   Stamp(sim::InstallPrefix() / "bin" / "aicsim-cc");
  return stamp;
}

// A retired platform key and its successor make the same axis, and the same points.
std::string KeyOfToday(const std::string& name) {
  return std::string(models::LastSuccessor(name).name);
}

bool NamesTarget(const sim::Setting& setting) {
  return setting.key == "kernel" || setting.key == "source" || setting.key == "operator";
}

Strings KeysFor(Target target) {
  Strings keys = {"platform", "check", "start",    "plot.x",     "plot.y",
                  "choose",   "each",  "together", "keys.<key>", "set.<platform key>"};
  if (target == Target::kBuiltin) return keys;
  keys.insert(keys.end(), {"define.<macro>", "reference.<axis>", "flags", "timeout", "waive",
                           "waivers", "warnings_as_errors"});
  if (target == Target::kProgram) keys.insert(keys.end(), {"args.<name>", "compare"});
  if (target == Target::kOperator) keys.emplace_back("op");
  return keys;
}

// "x.0" and "x.1" are the tensors of the list x.
std::string WithoutIndex(const std::string& key) {
  const size_t last = key.find_last_not_of(kDigits);
  return last != std::string::npos && last + 1 < key.size() && key[last] == '.'
             ? key.substr(0, last)
             : key;
}

// "--tile" goes before its value, "tile=" is joined to it, and any other key only names it.
void AddArgument(const std::string& key, const std::string& value, Strings& arguments) {
  if (key.starts_with('-') && !key.ends_with('=')) arguments.push_back(key);
  arguments.push_back(key.ends_with('=') ? key + value : value);
}

std::string ColumnOf(const Axis& axis) {
  if (axis.kind != Axis::Kind::kArgument) return axis.key;
  const size_t first = axis.key.find_first_not_of("-=");
  if (first == std::string::npos) return "arg";
  return axis.key.substr(first, axis.key.find_last_not_of('=') + 1 - first);
}

// With what separates lists, so that no word can pass for one of the next.
void AddIdentity(const Point& point, Strings& identity) {
  const UserCode& code = point.code;
  for (const Strings* list :
       {&point.keys, &code.files, &code.flags, &code.arguments, &code.waive}) {
    identity.push_back(std::to_string(list->size()));
    identity.insert(identity.end(), list->begin(), list->end());
  }
  identity.insert(identity.end(), {code.folder, code.op, code.waivers,
                                   code.warnings_as_errors ? "errors" : "warnings"});
}

}  // namespace

Plan::Plan(const Description& description, bool checks_builtins) : folder_(description.folder) {
  axes_.push_back({Axis::Kind::kPlatform, "platform", {sim::kDefaultPlatform}, description.origin});
  ReadTarget(description);
  common_.check = checks_builtins || target() != Target::kBuiltin;
  const std::vector<sim::Setting>& settings = description.settings;
  for (const sim::Setting& setting : settings) sim::At(setting.place, [&] { Read(setting); });
  NameAxes();
  for (const sim::Setting& setting : settings) sim::At(setting.place, [&] { Relate(setting); });
  // What steps with a problem's axis is part of the problem.
  for (const Axis& axis : axes_) axes_[axis.leader].is_chosen &= axis.is_chosen;
  for (Axis& axis : axes_) axis.is_chosen = axes_[axis.leader].is_chosen;
  CountPoints();
  ReadPlatforms();
}

void Plan::ReadTarget(const Description& description) {
  const auto end = description.settings.end();
  const auto named = std::ranges::find_if(description.settings, NamesTarget);
  if (named == end) {
    throw InputError(description.origin +
                     ": name a built-in, as in 'kernel: matmul', or a 'source' or an 'operator'");
  }
  if (const auto other = std::find_if(named + 1, end, NamesTarget); other != end)
    throw InputError(
        fmt::format("{}: give {} or {}, not both", other->place, named->key, other->key));
  sim::At(named->place, [&] {
    if (named->key == "kernel") {
      common_.kernel = builtin::FindBuiltin(named->value()).name;
      return;
    }
    common_.code.folder = folder_;
    std::error_code error;
    if (named->key == "operator") {
      const fs::path folder = fs::canonical(folder_ / named->value(), error);
      if (error || !op::IsOperatorFolder(folder))
        throw InputError(named->value() + " is not a folder with op_host and op_kernel");
      common_.target = Target::kOperator;
      common_.kernel = folder.filename();
    } else {
      common_.target = Target::kProgram;
      common_.kernel = named->values.empty() ? "" : fs::path(named->values.front()).stem();
    }
    for (const std::string& file : named->values) {
      if (target() == Target::kProgram && !fs::is_regular_file(folder_ / file, error))
        throw InputError(fmt::format("no file '{}'", file));
      // Neither `aicsim run` nor the compiler may take it for something else.
      const bool is_ambiguous = file.starts_with('-') || builtin::IsBuiltin(file);
      common_.code.files.push_back(is_ambiguous ? "./" + file : file);
    }
  });
}

void Plan::Read(const sim::Setting& setting) {
  const std::string& key = setting.key;
  if (setting.values.empty()) throw InputError(key + " has an empty list");
  if (NamesTarget(setting)) return;
  const Strings known = KeysFor(target());
  const size_t prefix = key.find('.') + 1;
  const auto has_prefix = [&](const std::string& name) {
    return name.starts_with(key.substr(0, prefix) + "<");
  };
  if (prefix == 0 || std::ranges::none_of(known, has_prefix)) sim::FindName("key", key, known);

  const std::string name = setting.spelling.substr(prefix);
  if (key.starts_with("keys.")) AddKernelKey(name, setting);
  if (key.starts_with("set.")) AddPlatformKey(sim::Lower(name), setting);
  if (key.starts_with("define.")) AddMacro(name, setting);
  if (key.starts_with("args."))
    axes_.push_back({Axis::Kind::kArgument, name, setting.values, setting.place});
  if (key == "platform")
    axes_.front() = {Axis::Kind::kPlatform, key, setting.values, setting.place};
  if (key == "start") common_.start = sim::ParseStart(key, setting.value());
  if (key == "check") common_.check = sim::ParseBool(key, setting.value());
  if (key == "plot.y") plot_metric_ = sim::FindName(key, setting.value(), MetricNames());
  ReadUserCode(setting);
}

void Plan::ReadUserCode(const sim::Setting& setting) {
  const std::string& key = setting.key;
  UserCode& code = common_.code;
  if (key == "op") code.op = setting.value();
  if (key == "timeout") code.timeout_seconds = sim::ParseNumber(key, setting.value(), 0.001, 1e7);
  if (key == "warnings_as_errors") code.warnings_as_errors = sim::ParseBool(key, setting.value());
  if (key == "waive") sim::LoadWaivers({.waive = code.waive = setting.values});
  if (key == "waivers")
    sim::LoadWaivers({.waiver_file = folder_ / (code.waivers = setting.value())});
  if (key == "flags")
    std::ranges::transform(setting.values, std::back_inserter(code.flags), cli::AsOption);
  if (key == "compare") {
    output_type_ = setting.value();
    if (!operators::TypeNamed(output_type_))
      throw InputError(
          fmt::format("compare takes a type, such as f16 or f32, not '{}'", output_type_));
  }
}

void Plan::AddKernelKey(const std::string& name, const sim::Setting& setting) {
  Axis axis{Axis::Kind::kKernelKey, name, setting.values, setting.place};
  if (target() == Target::kBuiltin) {
    const builtin::Key& key =
        builtin::FindKey(builtin::FindBuiltin(kernel()).keys, sim::Lower(name));
    axis.key = key.name;
    if (key.fallback == "random") axis.kind = Axis::Kind::kInputFile;
  } else if (sim::Lower(name) == "rtol" || sim::Lower(name) == "atol") {
    for (const std::string& value : axis.values) sim::ParseNumber(name, value, 0, 1e30);
  } else if (target() == Target::kProgram) {
    throw InputError(fmt::format(
        "a program has no key '{}'; its own arguments go after '--', or under args in a file",
        name));
  }
  axes_.push_back(axis);
  if (axis.kind != Axis::Kind::kInputFile) return;
  for (const std::string& value : setting.values) contents_[Beside(value)] = Stamp(Beside(value));
}

void Plan::AddPlatformKey(const std::string& name, const sim::Setting& setting) {
  sim::CheckPlatformValues(name, setting.values);
  for (const Axis& axis : axes_) {
    if (axis.kind == Axis::Kind::kPlatformKey && KeyOfToday(axis.key) == KeyOfToday(name)) {
      throw InputError(fmt::format("{} and {} are one key; give it once", axis.key, name));
    }
  }
  axes_.push_back({Axis::Kind::kPlatformKey, name, setting.values, setting.place});
}

void Plan::AddMacro(const std::string& name, const sim::Setting& setting) {
  if (name.empty() ||
      (std::isalpha(static_cast<unsigned char>(name.front())) == 0 && name.front() != '_'))
    throw InputError(fmt::format("'{}' is not the name of a macro", name));
  for (const Axis& axis : axes_) {
    if (axis.kind == Axis::Kind::kMacro && axis.key == name)
      throw InputError(name + " is given twice; put commas between its values");
  }
  axes_.push_back({Axis::Kind::kMacro, name, setting.values, setting.place});
}

void Plan::NameAxes() {
  std::set<std::string> taken(MetricNames().begin(), MetricNames().end());
  taken.insert({"kernel", "status", "message", "rank", "command"});
  for (size_t i = 0; i < axes_.size(); ++i) {
    Axis& axis = axes_[i];
    axis.name = ColumnOf(axis);
    for (int copy = 2; !taken.insert(axis.name).second; ++copy)
      axis.name = fmt::format("{}_{}", ColumnOf(axis), copy);
    axis.leader = i;
    axis.is_chosen = axis.kind == Axis::Kind::kMacro;
    if (axis.values.size() > axes_[plot_axis_].values.size()) plot_axis_ = i;
  }
}

size_t Plan::FindAxis(const std::string& what, const std::string& name) const {
  const auto exact = std::ranges::find(axes_, sim::Trim(name), &Axis::name);
  if (exact != axes_.end()) return exact - axes_.begin();
  Strings names;
  for (const Axis& axis : axes_) names.push_back(KeyOfToday(axis.name));
  return sim::FindName(what, KeyOfToday(sim::Lower(name)), names);
}

// The keys that name axes.
void Plan::Relate(const sim::Setting& setting) {
  const std::string& key = setting.key;
  if (key == "plot.x") plot_axis_ = FindAxis(key, setting.value());
  if (key.starts_with("reference."))
    SetReference(setting.spelling.substr(key.find('.') + 1), setting.value());
  const Strings names = sim::Split(sim::Join(setting.values, ","), ",");
  if (key == "choose" || key == "each") {
    for (const std::string& name : names) axes_[FindAxis("axis", name)].is_chosen = key == "choose";
  }
  if (key != "together") return;
  if (names.size() == setting.values.size()) return StepTogether(names);
  for (const std::string& group : setting.values) StepTogether(sim::Split(group, ","));
}

void Plan::SetReference(const std::string& name, const std::string& value) {
  Axis& axis = axes_[FindAxis("axis", name)];
  const auto place = std::ranges::find(axis.values, value);
  if (place == axis.values.end()) {
    throw InputError(fmt::format("the reference {}={} is not in the grid, which has {}", axis.name,
                                 value, sim::Join(axis.values, ", ")));
  }
  axis.reference = place - axis.values.begin();
}

void Plan::StepTogether(const Strings& names) {
  const Axis& first = axes_[FindAxis("axis", names.front())];
  for (const std::string& name : names) {
    const Axis& other = axes_[FindAxis("axis", name)];
    if (other.values.size() != first.values.size()) {
      throw InputError(fmt::format("{} has {} values and {} has {}, so they cannot step together",
                                   first.name, first.values.size(), other.name,
                                   other.values.size()));
    }
    const size_t earlier = std::min(first.leader, other.leader);
    const size_t later = std::max(first.leader, other.leader);
    for (Axis& axis : axes_) {
      if (axis.leader == later) axis.leader = earlier;
    }
  }
}

void Plan::CountPoints() {
  for (size_t i = 0; i < axes_.size(); ++i) {
    if (axes_[i].leader == i) size_ *= axes_[i].values.size();
    if (size_ > kMaxPoints) {
      throw InputError(fmt::format("{}: {} takes the grid past the limit of {} points",
                                   axes_[i].place, axes_[i].name, kMaxPoints));
    }
  }
}

void Plan::ReadPlatforms() {
  for (const std::string& value : axes_.front().values) {
    const std::string& platform =
        platforms_.emplace_back(sim::NamesPlatformFile(value) ? Beside(value) : value);
    if (contents_.contains(platform)) continue;
    contents_[platform] = sim::At(axes_.front().place, [&] {
      return std::to_string(
          std::hash<std::string>()(sim::PlatformAsYaml(sim::LoadPlatform(platform))));
    });
  }
}

std::string Plan::Beside(const std::string& name) const {
  return name == "random" ? name : (folder_ / name).string();
}

bool Plan::has_choice() const {
  return std::ranges::any_of(
      axes_, [](const Axis& axis) { return axis.is_chosen && axis.values.size() > 1; });
}

// A program may size its problem by the chip, which an operator cannot.
bool Plan::KeepsOutputs(const Axis& axis) const {
  return axis.is_chosen || (target() == Target::kOperator && axis.kind == Axis::Kind::kPlatformKey);
}

bool Plan::compares() const {
  return common_.check && target() != Target::kBuiltin &&
         std::ranges::any_of(
             axes_, [&](const Axis& axis) { return KeepsOutputs(axis) && axis.values.size() > 1; });
}

bool Plan::IsReference(size_t index) const {
  return std::ranges::equal(axes_, Coordinates(index), [](const Axis& axis, size_t place) {
    return axis.reference.value_or(place) == place;
  });
}

std::vector<size_t> Plan::Coordinates(size_t index) const {
  std::vector<size_t> coordinates(axes_.size());
  for (size_t axis = axes_.size(); axis-- > 0;) {
    if (axes_[axis].leader != axis) continue;
    coordinates[axis] = index % axes_[axis].values.size();
    index /= axes_[axis].values.size();
  }
  for (size_t axis = 0; axis < axes_.size(); ++axis)
    coordinates[axis] = coordinates[axes_[axis].leader];
  return coordinates;
}

Point Plan::PointAt(size_t index) const {
  const std::vector<size_t> coordinates = Coordinates(index);
  Point point = common_;
  point.platform = platforms_[coordinates.front()];
  Strings identity;
  for (size_t i = 1; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    const std::string& value = axis.values[coordinates[i]];
    if (axis.kind == Axis::Kind::kInputFile) {
      point.keys.push_back(axis.key + "=" + Beside(value));
      identity.push_back(axis.key + contents_.at(Beside(value)));
    }
    if (axis.kind == Axis::Kind::kKernelKey)
      point.keys.push_back(WithoutIndex(axis.key) + "=" + value);
    if (axis.kind == Axis::Kind::kPlatformKey) point.set.push_back(axis.key + "=" + value);
    if (axis.kind == Axis::Kind::kMacro) point.code.flags.push_back("-D" + axis.key + "=" + value);
    if (axis.kind == Axis::Kind::kArgument) AddArgument(axis.key, value, point.code.arguments);
    identity.push_back(KeyOfToday(axis.key) + "=" + value);
  }
  std::ranges::sort(identity);
  identity.insert(identity.end(), {kernel(), contents_.at(point.platform), SimulatorStamp(),
                                   point.check ? "check" : "timing", Name(point.start)});
  if (target() != Target::kBuiltin) AddIdentity(point, identity);
  point.id = fmt::format("{:016x}", std::hash<std::string>()(sim::Join(identity, "\n")));
  return point;
}

std::string Plan::Label(size_t index, const AxisFilter& filter) const {
  const std::vector<size_t> coordinates = Coordinates(index);
  Strings parts;
  for (size_t i = 0; i < coordinates.size(); ++i) {
    const Axis& axis = axes_[i];
    if (axis.values.size() > 1 && (!filter || filter(axis)))
      parts.push_back(axis.name + "=" + axis.values[coordinates[i]]);
  }
  return sim::Join(parts, " ");
}

std::vector<std::vector<size_t>> Plan::Groups(const AxisFilter& filter) const {
  std::vector<std::vector<size_t>> groups;
  std::map<std::string, size_t> places;
  for (size_t index = 0; index < size_; ++index) {
    const auto [place, is_new] = places.emplace(Label(index, filter), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(index);
  }
  return groups;
}

}  // namespace aicsim::sweep
