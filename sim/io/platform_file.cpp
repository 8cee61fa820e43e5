#include "sim/io/platform_file.h"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "isa/errors.h"
#include "models/platform/platform_keys.h"
#include "models/platform/retired_keys.h"
#include "sim/io/install_paths.h"
#include "sim/io/log.h"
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

const std::vector<std::string>& SourceKinds() {
  static const std::vector<std::string> kinds = {"documented", "fitted", "guessed"};
  return kinds;
}

// Of `value`, `[value, kind]` or `[value, kind, note]`.
const std::string& ValueOf(const Setting& setting) {
  if (setting.is_list && (setting.values.size() < 2 || ToNumber(setting.values[1]))) {
    throw InputError(setting.key + " takes one value, or one with its source, as in [1, guessed]");
  }
  return setting.values.front();
}

struct File {
  fs::path path;
  std::vector<Setting> settings;

  const Setting* Find(std::string_view key) const {
    const auto setting = std::ranges::find(settings, key, &Setting::key);
    return setting == settings.end() ? nullptr : &*setting;
  }
};

bool SameFile(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

void CheckFormat(const Setting& format) {
  const int64_t number = ParseInteger("format", format.value(), 1, INT32_MAX);
  if (number > kPlatformFormat) {
    throw InputError(
        fmt::format("format is {}, but aicsim {} reads formats up to {}; upgrade aicsim", number,
                    Version(), kPlatformFormat));
  }
}

// Appends the file, and then those that it extends.
void ReadChain(const fs::path& path, std::vector<File>& chain) {
  const File& file = chain.emplace_back(File{path, ReadSettingsFile(path)});
  if (const Setting* format = file.Find("format")) At(format->place, [&] { CheckFormat(*format); });
  const Setting* extends = file.Find("extends");
  if (!extends) return;
  At(extends->place + ": extends", [&] {
    const fs::path base = Locate(extends->value(), path.parent_path());
    if (std::ranges::any_of(chain, [&](const File& read) { return SameFile(read.path, base); })) {
      throw InputError(fmt::format("circular: {} is already being read", base.string()));
    }
    if (chain.size() >= kLongestExtendsChain) {
      throw InputError(fmt::format("more than the limit of {} files", kLongestExtendsChain));
    }
    ReadChain(base, chain);
  });
}

// A chain that does not end in a base gets that of its architecture, so that it stays complete
// when a later release adds a key.
void AppendDefaults(std::vector<File>& chain) {
  const fs::path bases = ShareDirectory() / "configs" / "base";
  if (SameFile(chain.back().path.parent_path(), bases)) return;
  for (const File& file : chain) {
    const Setting* setting = file.Find("architecture");
    if (!setting) continue;
    const fs::path base = At(setting->place, [&] {
      const int64_t architecture = ParseInteger(setting->key, ValueOf(*setting), 0, INT32_MAX);
      models::CheckArchitecture(architecture);
      return bases / fmt::format("{}.yaml", architecture);
    });
    return ReadChain(base, chain);
  }
}

// [kind] or [kind, note]. An unquoted note falls apart at its commas.
ValueSource ParseSource(const std::vector<std::string>& words) {
  if (words.empty()) throw InputError("source has an empty list");
  return {static_cast<ValueSource::Kind>(FindName("source", words.front(), SourceKinds())),
          Join({words.begin() + 1, words.end()}, ", ")};
}

// A file's `source` entries, each of which covers the plain values of its map and the maps within.
class SharedSources {
 public:
  static bool IsEntry(const std::string& key) {
    return key == "source" || key.ends_with(".source");
  }

  explicit SharedSources(const File& file) {
    for (const Setting& setting : file.settings) {
      if (!IsEntry(setting.key)) continue;
      by_prefix_[setting.key.substr(0, setting.key.rfind('.') + 1)] =
          At(setting.place, [&] { return ParseSource(setting.values); });
    }
  }

  ValueSource Of(const Setting& setting) const {
    if (setting.is_list) return ParseSource({setting.values.begin() + 1, setting.values.end()});
    // A longer prefix sorts later, and is the nearer map.
    for (auto entry = by_prefix_.rbegin(); entry != by_prefix_.rend(); ++entry) {
      if (setting.key.starts_with(entry->first)) return entry->second;
    }
    return {.note = setting.place};
  }

 private:
  std::map<std::string, ValueSource> by_prefix_;
};

// The key that takes a value written for `name`, if any does. `opening` starts each message.
std::optional<std::string> Migrate(const std::string& name, const std::string& opening) {
  const models::RetiredKey last = models::LastSuccessor(name);
  if (!last.reason.empty()) {
    LogOnce(LogLevel::kWarning, fmt::format("{}platform key {} is retired and has no effect: {}",
                                            opening, name, last.reason));
    return std::nullopt;
  }
  if (last.name != name) {
    LogOnce(LogLevel::kInfo, fmt::format("{}platform key {} is now {}", opening, name, last.name));
  }
  return std::string(last.name);
}

class Loader {
 public:
  Loader() : keys_(models::PlatformKeys(platform_)), sources_(keys_.size()) {
    for (const models::PlatformKey& key : keys_) names_.push_back(key.name);
    names_.insert(names_.end(), {"name", "extends", "format"});
  }

  void Apply(const File& file) {
    // A file that changes a chip does not pass for that chip.
    platform_.name = file.path.stem().string();
    const SharedSources shared(file);
    // First, since a change of architecture weakens only the sources of the files below.
    if (const Setting* setting = file.Find("architecture")) {
      At(setting->place, [&] { Set(setting->key, ValueOf(*setting), {}); });
    }
    std::map<std::string, const Setting*> given;
    for (const Setting& setting : file.settings) {
      if (setting.key == "extends" || setting.key == "format") continue;
      if (SharedSources::IsEntry(setting.key)) continue;
      At(setting.place, [&] {
        const std::optional<std::string> key = Migrate(setting.key, setting.place + ": ");
        if (!key) return;
        if (const auto [earlier, is_new] = given.emplace(*key, &setting); !is_new) {
          throw InputError(fmt::format("{} and {} are one key, now named {}; give it once",
                                       earlier->second->key, setting.key, *key));
        }
        const std::string& value = ValueOf(setting);
        Set(*key, value, shared.Of(setting));
      });
    }
  }

  void Override(const std::string& name, const std::string& text) {
    if (const auto key = Migrate(name, "")) Set(*key, text, {.note = "--set"});
  }

  models::Platform Finish(ValueSources* sources) const {
    const auto missing = std::ranges::find(sources_, false, &std::optional<ValueSource>::has_value);
    if (missing != sources_.end()) {
      throw InputError(fmt::format(
          "no value for {}; start from a chip, as in 'extends: {}', or from an architecture's "
          "defaults, as in 'architecture: 2201'",
          names_[missing - sources_.begin()], kDefaultPlatform));
    }
    models::CheckConsistency(platform_);
    for (size_t i = 0; sources && i < keys_.size(); ++i) {
      (*sources)[names_[i]] = sources_[i].value_or(ValueSource{});
    }
    return platform_;
  }

 private:
  void Set(const std::string& name, const std::string& text, ValueSource source) {
    const size_t index = FindName("platform key", name, names_);
    if (names_[index] == "name") {
      platform_.name = Trim(text);
      return;
    }
    if (index >= keys_.size()) throw InputError(names_[index] + " belongs in a platform file");
    const int64_t architecture = platform_.architecture;
    const models::PlatformKey& key = keys_[index];
    if (auto* const* integer = std::get_if<int64_t*>(&key.value)) {
      const auto bound = [](double limit) { return int64_t(std::clamp(limit, -1e18, 1e18)); };
      **integer = ParseInteger(key.name, text, bound(key.least), bound(key.most));
    } else if (auto* const* number = std::get_if<double*>(&key.value)) {
      **number = ParseNumber(key.name, text, key.least, key.most);
    } else {
      *std::get<bool*>(key.value) = ParseBool(key.name, text);
    }
    if (platform_.architecture != architecture) WeakenFits(architecture);
    sources_[index] = std::move(source);
  }

  // What was fitted to one architecture is only a guess for another.
  void WeakenFits(int64_t fitted_architecture) {
    for (std::optional<ValueSource>& source : sources_) {
      if (!source || source->kind != ValueSource::Kind::kFitted) continue;
      source = {ValueSource::Kind::kGuessed, fmt::format("as fitted for {}", fitted_architecture)};
    }
  }

  models::Platform platform_;
  std::vector<models::PlatformKey> keys_;
  std::vector<std::optional<ValueSource>> sources_;  // By key; empty until it has a value.
  std::vector<std::string> names_;
};

// Fit for a comment, which a line break would end.
std::string Describe(const ValueSource& source) {
  std::string text = source.kind == ValueSource::Kind::kUnstated
                         ? "from " + source.note
                         : SourceKinds()[static_cast<size_t>(source.kind)] +
                               (source.note.empty() ? "" : ": " + source.note);
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

}  // namespace

models::Platform LoadPlatform(const std::string& name_or_file,
                              const std::vector<std::string>& overrides, ValueSources* sources) {
  std::vector<File> chain;
  ReadChain(Locate(name_or_file, {}), chain);
  AppendDefaults(chain);
  Loader loader;
  for (auto file = chain.rbegin(); file != chain.rend(); ++file) loader.Apply(*file);
  for (const std::string& text : overrides) {
    const Assignment assignment = ParseAssignment(text);
    loader.Override(assignment.key, assignment.value);
  }
  return At(name_or_file, [&] { return loader.Finish(sources); });
}

bool NamesPlatformFile(const std::string& name_or_file) {
  return name_or_file.find_first_of("./") != std::string::npos;
}

void CheckPlatformValues(const std::string& key, const std::vector<std::string>& values) {
  Loader loader;
  for (const std::string& value : values) loader.Override(key, value);
}

std::vector<std::string> ShippedPlatforms() {
  std::vector<std::string> names;
  for (const fs::path& file : ShippedFiles()) {
    const std::vector<Setting> settings = ReadSettingsFile(file);
    if (std::ranges::count(settings, "name", &Setting::key)) names.push_back(file.stem().string());
  }
  return names;
}

std::string PlatformAsYaml(models::Platform platform, const ValueSources& sources) {
  YAML::Emitter name;
  name << platform.name;
  std::string text = fmt::format("format: {}\nname: {}\n", kPlatformFormat, name.c_str());
  for (const models::PlatformKey& key : models::PlatformKeys(platform)) {
    const std::string line =
        std::visit([&](auto* value) { return fmt::format("{}: {}", key.name, *value); }, key.value);
    const auto source = sources.find(key.name);
    text +=
        fmt::format("{:<48} # {}{}{}\n", line, *key.unit ? fmt::format("[{}] ", key.unit) : "",
                    key.meaning, source == sources.end() ? "" : " | " + Describe(source->second));
  }
  return text;
}

}  // namespace aicsim::sim
