#include "sim/io/settings_file.h"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <sstream>

#include "isa/errors.h"
#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

constexpr size_t kLongestKey = 256;
constexpr size_t kLongestValue = 4096;

// With escapes, since the cause is often a tab or a no-break space.
std::string Quoted(const std::string& text, const YAML::Mark& mark) {
  const std::vector<std::string> lines = Split(text, "\n");
  if (mark.is_null() || static_cast<size_t>(mark.line) >= lines.size()) return "";
  return fmt::format(", in {:?}", lines[mark.line].substr(0, 80));
}

class Flattener {
 public:
  explicit Flattener(const std::filesystem::path& path) : file_(path.string()) {}

  std::vector<Setting> Read(const std::string& text) {
    try {
      // Document by document: yaml-cpp 0.7's LoadAll never ends on a stray comma.
      std::istringstream stream(text);
      const YAML::Node root = YAML::Load(stream);
      if (!root.IsMap()) Fail(root.Mark(), "expected lines of the form 'key: value'");
      AddMap(root, "", 1);
      RefuseSecondDocument(text);
    } catch (const YAML::DeepRecursion& error) {
      FailTooDeep(error.mark);
    } catch (const YAML::Exception& error) {
      Fail(error.mark, "not valid YAML: " + error.msg + Quoted(text, error.mark));
    }
    return std::move(settings_);
  }

 private:
  // Notes where a document's first scalar is, and nothing else.
  struct ScalarFinder : YAML::EventHandler {
    YAML::Mark first = YAML::Mark::null_mark();

    void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                  const std::string&) override {
      if (first.is_null()) first = mark;
    }
    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
    void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
    void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                         YAML::EmitterStyle::value) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                    YAML::EmitterStyle::value) override {}
    void OnMapEnd() override {}
  };

  void RefuseSecondDocument(const std::string& text) const {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    ScalarFinder wanted, extra;
    parser.HandleNextDocument(wanted);
    parser.HandleNextDocument(extra);
    if (!extra.first.is_null()) Fail(extra.first, "a second YAML document; the file may hold one");
  }

  void AddMap(const YAML::Node& map, const std::string& prefix, int depth) {
    if (depth > kMaxSettingsDepth) FailTooDeep(map.Mark());
    for (const auto& entry : map) {
      const YAML::Mark mark = entry.first.Mark();
      const std::string key = prefix + Lower(Trim(Scalar(entry.first, mark, "a key")));
      if (key.size() > kLongestKey) Fail(mark, fmt::format("a key of over {} bytes", kLongestKey));
      const auto [earlier, is_new] = lines_.emplace(key, mark.line + 1);
      if (!is_new) {
        Fail(mark, fmt::format("{} is given twice (first on line {})", key, earlier->second));
      }
      if (entry.second.IsMap()) {
        AddMap(entry.second, key + ".", depth + 1);
        continue;
      }
      Setting setting{.key = key, .is_list = entry.second.IsSequence(), .place = Place(mark)};
      if (setting.is_list) {
        for (const auto& item : entry.second) setting.values.push_back(Scalar(item, mark, key));
      } else {
        setting.values.push_back(Scalar(entry.second, mark, key));
      }
      settings_.push_back(std::move(setting));
    }
  }

  std::string Scalar(const YAML::Node& node, const YAML::Mark& mark, const std::string& what) {
    if (node.IsNull()) Fail(mark, what + " has no value");
    if (!node.IsScalar()) Fail(mark, what + " holds a list or map where a plain value belongs");
    if (node.Scalar().size() > kLongestValue) {
      Fail(mark, fmt::format("{} is longer than {} bytes", what, kLongestValue));
    }
    if (++scalars_ > kMaxSettingsValues) {
      Fail(mark, fmt::format("more than the limit of {} keys and values", kMaxSettingsValues));
    }
    return node.Scalar();
  }

  std::string Place(const YAML::Mark& mark) const {
    return mark.is_null() ? file_ : fmt::format("{}:{}", file_, mark.line + 1);
  }
  [[noreturn]] void Fail(const YAML::Mark& mark, const std::string& message) const {
    throw InputError(Place(mark) + ": " + message);
  }
  [[noreturn]] void FailTooDeep(const YAML::Mark& mark) const {
    Fail(mark, fmt::format("nested deeper than the limit of {} levels", kMaxSettingsDepth));
  }

  std::string file_;
  std::vector<Setting> settings_;
  std::map<std::string, int> lines_;
  size_t scalars_ = 0;
};

}  // namespace

const std::string& Setting::value() const {
  if (is_list) throw InputError(key + " takes one value, not a list");
  return values.front();
}

std::vector<Setting> ReadSettingsFile(const std::filesystem::path& path) {
  return Flattener(path).Read(ReadFile(path, kMaxSettingsBytes));
}

}  // namespace aicsim::sim
