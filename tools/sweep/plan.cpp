#include "tools/sweep/plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/errors.h"
#include "kernels/builtin/builtin.h"
#include "models/platform/retired_keys.h"
#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;

// Changes whenever the file does.
std::string Stamp(const fs::path& file) {
  std::error_code error;
  return fmt::format("{} {}", fs::file_size(file, error),
                     fs::last_write_time(file, error).time_since_epoch().count());
}

const std::string& SimulatorStamp() {
  static const std::string stamp = Stamp(sim::InstallPrefix() / "lib" / "libaicsim.so") +
                                   Stamp(sim::InstallPrefix() / "lib" / "libaicsim_builtin.so");
  return stamp;
}

const sim::Setting* Find(const std::vector<sim::Setting>& settings, const char* key) {
  const auto setting = std::ranges::find(settings, key, &sim::Setting::key);
  return setting == settings.end() ? nullptr : &*setting;
}

// A retired platform key and its successor make the same axis, and the same points.
std::string KeyOfToday(const std::string& name) {
  return std::string(models::LastSuccessor(name).name);
}

}  // namespace

Plan::Plan(const fs::path& file) : file_(file) {
  const std::vector<sim::Setting> settings = sim::ReadSettingsFile(file);
  axes_.push_back({Axis::Kind::kPlatform, "platform", {sim::kDefaultPlatform}, file.string()});
  const sim::Setting* kernel = Find(settings, "kernel");
  if (!kernel) throw InputError(file.string() + ": name a built-in, as in 'kernel: matmul'");
  kernel_ = sim::At(kernel->place, [&] { return builtin::FindBuiltin(kernel->value()).name; });
  for (const sim::Setting& setting : settings) sim::At(setting.place, [&] { Read(setting); });
  ReadPlatforms();
  ChoosePlotAxis(settings);
}

void Plan::Read(const sim::Setting& setting) {
  if (setting.values.empty()) throw InputError(setting.key + " has an empty list");
  size_ *= setting.values.size();
  if (size_ > kMaxPoints) {
    throw InputError(
        fmt::format("{} takes the grid past the limit of {} points", setting.key, kMaxPoints));
  }
  const std::string& key = setting.key;
  if (key.starts_with("keys.")) return AddKernelKey(key.substr(key.find('.') + 1), setting);
  if (key.starts_with("set.")) return AddPlatformKey(key.substr(key.find('.') + 1), setting);
  sim::FindName("key", key,
                {"kernel", "platform", "check", "start", "plot.x", "plot.y", "keys.<kernel key>",
                 "set.<platform key>"});
  if (key == "platform")
    axes_.front() = {Axis::Kind::kPlatform, key, setting.values, setting.place};
  if (key == "start") start_ = sim::ParseStart(key, setting.value());
  if (key == "check") check_ = sim::ParseBool(key, setting.value());
  if (key == "plot.y") plot_metric_ = sim::FindName(key, setting.value(), MetricNames());
}

void Plan::AddKernelKey(const std::string& name, const sim::Setting& setting) {
  const builtin::Key& key = builtin::FindKey(builtin::FindBuiltin(kernel_).keys, name);
  const bool is_input = key.fallback == "random";
  axes_.push_back({is_input ? Axis::Kind::kInputFile : Axis::Kind::kKernelKey, key.name,
                   setting.values, setting.place});
  if (!is_input) return;
  for (const std::string& value : setting.values) contents_[Beside(value)] = Stamp(Beside(value));
}

void Plan::AddPlatformKey(const std::string& name, const sim::Setting& setting) {
  sim::CheckPlatformValues(name, setting.values);
  for (const Axis& axis : axes_) {
    if (axis.kind == Axis::Kind::kPlatformKey && KeyOfToday(axis.name) == KeyOfToday(name)) {
      throw InputError(fmt::format("{} and {} are one key; give it once", axis.name, name));
    }
  }
  axes_.push_back({Axis::Kind::kPlatformKey, name, setting.values, setting.place});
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

void Plan::ChoosePlotAxis(const std::vector<sim::Setting>& settings) {
  std::vector<std::string> names;
  for (const Axis& axis : axes_) names.push_back(KeyOfToday(axis.name));
  if (const sim::Setting* x = Find(settings, "plot.x")) {
    plot_axis_ = sim::At(x->place, [&] {
      return sim::FindName("plot.x", KeyOfToday(sim::Lower(x->value())), names);
    });
  } else {
    const auto length = [](const Axis& axis) { return axis.values.size(); };
    plot_axis_ = std::ranges::max_element(axes_, {}, length) - axes_.begin();
  }
}

std::string Plan::Beside(const std::string& name) const {
  return name == "random" ? name : fs::absolute(file_.parent_path() / name).string();
}

std::vector<size_t> Plan::Coordinates(size_t index) const {
  std::vector<size_t> coordinates(axes_.size());
  for (size_t axis = axes_.size(); axis-- > 0;) {
    coordinates[axis] = index % axes_[axis].values.size();
    index /= axes_[axis].values.size();
  }
  return coordinates;
}

Point Plan::PointAt(size_t index) const {
  const std::vector<size_t> coordinates = Coordinates(index);
  Point point{.kernel = kernel_,
              .platform = platforms_[coordinates.front()],
              .check = check_,
              .start = start_};
  std::vector<std::string> identity;
  for (size_t i = 1; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    const std::string& value = axis.values[coordinates[i]];
    if (axis.kind == Axis::Kind::kInputFile) {
      point.keys.push_back(axis.name + "=" + Beside(value));
      identity.push_back(axis.name + contents_.at(Beside(value)));
    } else {
      (axis.kind == Axis::Kind::kKernelKey ? point.keys : point.set)
          .push_back(axis.name + "=" + value);
    }
    identity.push_back(KeyOfToday(axis.name) + "=" + value);
  }
  std::ranges::sort(identity);
  identity.insert(identity.end(), {kernel_, contents_.at(point.platform), SimulatorStamp(),
                                   check_ ? "check" : "timing", Name(start_)});
  point.id = fmt::format("{:016x}", std::hash<std::string>()(sim::Join(identity, "\n")));
  return point;
}

}  // namespace aicsim::sweep
