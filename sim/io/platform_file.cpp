#include "sim/io/platform_file.h"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <filesystem>

#include "isa/errors.h"
#include "models/platform/platform_keys.h"
#include "sim/io/install_paths.h"
#include "sim/io/settings_file.h"
#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLongestExtendsChain = 16;

std::vector<fs::path> ShippedFiles() {
  std::vector<fs::path> files;
  std::error_code error;
  const fs::path folder = ShareDirectory() / "configs";
  for (const auto& entry : fs::recursive_directory_iterator(folder, error)) {
    if (entry.path().extension() == ".yaml") files.push_back(entry.path());
  }
  if (error) throw InputError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  std::ranges::sort(files);
  return files;
}

fs::path Locate(const std::string& name, const fs::path& relative_to) {
  if (NamesPlatformFile(name)) return relative_to / name;
  for (const fs::path& file : ShippedFiles()) {
    if (Lower(file.stem().string()) == Lower(Trim(name))) return file;
  }
  const std::vector<std::string> names = ShippedPlatforms();
  return Locate(names[FindName("platform", name, names)], relative_to);
}

class Loader {
 public:
  Loader() : keys_(models::PlatformKeys(platform_)), given_(keys_.size()) {
    for (const models::PlatformKey& key : keys_) names_.push_back(key.name);
    names_.insert(names_.end(), {"name", "extends"});
  }

  void ApplyFile(const fs::path& file) {
    const std::vector<Setting> settings = ReadSettingsFile(file);
    chain_.push_back(file);
    const auto extends = std::ranges::find(settings, "extends", &Setting::key);
    if (extends != settings.end()) ApplyBase(*extends, file);
    // A file that changes a chip does not pass for that chip.
    platform_.name = file.stem().string();
    for (const Setting& setting : settings) {
      if (setting.key == "extends") continue;
      At(setting.place, [&] { Set(setting.key, setting.value()); });
    }
  }

  void Set(const std::string& name, const std::string& text) {
    const size_t index = FindName("platform key", name, names_);
    if (names_[index] == "extends") throw InputError("extends belongs in a platform file");
    if (names_[index] == "name") {
      platform_.name = Trim(text);
      return;
    }
    const models::PlatformKey& key = keys_[index];
    if (auto* const* integer = std::get_if<int64_t*>(&key.value)) {
      const auto bound = [](double limit) { return int64_t(std::clamp(limit, -1e18, 1e18)); };
      **integer = ParseInteger(key.name, text, bound(key.least), bound(key.most));
    } else if (auto* const* number = std::get_if<double*>(&key.value)) {
      **number = ParseNumber(key.name, text, key.least, key.most);
    } else {
      *std::get<bool*>(key.value) = ParseBool(key.name, text);
    }
    given_[index] = true;
  }

  models::Platform Finish() const {
    if (const auto missing = std::ranges::count(given_, false)) {
      const size_t first = std::ranges::find(given_, false) - given_.begin();
      throw InputError(fmt::format(
          "no value for {}{}; give every key, or start from a chip with 'extends: {}'",
          names_[first], missing > 1 ? fmt::format(" and {} more keys", missing - 1) : "",
          kDefaultPlatform));
    }
    models::CheckConsistency(platform_);
    return platform_;
  }

 private:
  void ApplyBase(const Setting& extends, const fs::path& file) {
    At(extends.place + ": extends", [&] {
      const fs::path base = Locate(extends.value(), file.parent_path());
      for (const fs::path& earlier : chain_) {
        std::error_code error;
        if (fs::equivalent(earlier, base, error)) {
          throw InputError(fmt::format("circular: {} is already being read", base.string()));
        }
      }
      if (chain_.size() >= kLongestExtendsChain) {
        throw InputError(fmt::format("more than the limit of {} files", kLongestExtendsChain));
      }
      ApplyFile(base);
    });
  }

  models::Platform platform_;
  std::vector<models::PlatformKey> keys_;
  std::vector<bool> given_;
  std::vector<std::string> names_;
  std::vector<fs::path> chain_;
};

}  // namespace

models::Platform LoadPlatform(const std::string& name_or_file,
                              const std::vector<std::string>& overrides) {
  Loader loader;
  loader.ApplyFile(Locate(name_or_file, {}));
  for (const std::string& text : overrides) {
    const Assignment assignment = ParseAssignment(text);
    loader.Set(assignment.key, assignment.value);
  }
  return At(name_or_file, [&] { return loader.Finish(); });
}

bool NamesPlatformFile(const std::string& name_or_file) {
  return name_or_file.find_first_of("./") != std::string::npos;
}

void CheckPlatformValues(const std::string& key, const std::vector<std::string>& values) {
  Loader loader;
  for (const std::string& value : values) loader.Set(key, value);
}

std::vector<std::string> ShippedPlatforms() {
  std::vector<std::string> names;
  for (const fs::path& file : ShippedFiles()) {
    const std::vector<Setting> settings = ReadSettingsFile(file);
    if (std::ranges::count(settings, "name", &Setting::key)) names.push_back(file.stem().string());
  }
  return names;
}

std::string PlatformAsYaml(models::Platform platform) {
  YAML::Emitter name;
  name << platform.name;
  std::string text = fmt::format("name: {}\n", name.c_str());
  for (const models::PlatformKey& key : models::PlatformKeys(platform)) {
    const std::string line =
        std::visit([&](auto* value) { return fmt::format("{}: {}", key.name, *value); }, key.value);
    text += fmt::format("{:<48} # {}{}\n", line, *key.unit ? fmt::format("[{}] ", key.unit) : "",
                        key.meaning);
  }
  return text;
}

}  // namespace aicsim::sim
