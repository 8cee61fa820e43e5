#include "sim/io/settings_file.h"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

#include <deque>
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

// One YAML document. yaml-cpp's own tree takes longer to build, and cannot tell whether a second
// document follows without a second pass.
class Document : public YAML::EventHandler {
 public:
  enum class Kind { kNull, kScalar, kList, kMap };
  struct Node {
    Kind kind;
    YAML::Mark mark;
    std::string text = {};
    std::vector<const Node*> children = {};  // For a map, keys and values by turns.
  };

  const std::deque<Node>& nodes() const { return nodes_; }  // The root first.

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Add({Kind::kNull, mark}, anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                const std::string& text) override {
    Add({Kind::kScalar, mark, text}, anchor);
  }
  void OnAlias(const YAML::Mark&, YAML::anchor_t anchor) override { Attach(anchors_.at(anchor)); }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open_.push_back(Add({Kind::kList, mark}, anchor));
  }
  void OnSequenceEnd() override { open_.pop_back(); }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open_.push_back(Add({Kind::kMap, mark}, anchor));
  }
  void OnMapEnd() override { open_.pop_back(); }

 private:
  Node* Add(Node node, YAML::anchor_t anchor) {
    Node* added = &nodes_.emplace_back(std::move(node));
    if (anchor != YAML::NullAnchor) anchors_[anchor] = added;
    Attach(added);
    return added;
  }
  void Attach(const Node* node) {
    if (!open_.empty()) open_.back()->children.push_back(node);
  }

  std::deque<Node> nodes_;
  std::vector<Node*> open_;
  std::map<YAML::anchor_t, const Node*> anchors_;
};

class Flattener {
 public:
  explicit Flattener(const std::filesystem::path& path) : file_(path.string()) {}

  std::vector<Setting> Read(const std::string& text) {
    Document wanted, extra;
    try {
      // Two documents at most: on a stray comma, yaml-cpp 0.7 finds empty ones without end.
      std::istringstream stream(text);
      YAML::Parser parser(stream);
      parser.HandleNextDocument(wanted);
      parser.HandleNextDocument(extra);
    } catch (const YAML::DeepRecursion& error) {
      FailTooDeep(error.mark);
    } catch (const YAML::Exception& error) {
      Fail(error.mark, "not valid YAML: " + error.msg + Quoted(text, error.mark));
    }
    const Node nothing{Kind::kNull, YAML::Mark::null_mark()};
    const Node& root = wanted.nodes().empty() ? nothing : wanted.nodes().front();
    if (root.kind != Kind::kMap) Fail(root.mark, "expected lines of the form 'key: value'");
    AddMap(root, "", 1);
    for (const Node& node : extra.nodes()) {
      if (node.kind == Kind::kScalar)
        Fail(node.mark, "a second YAML document; the file may hold one");
    }
    return std::move(settings_);
  }

 private:
  using Kind = Document::Kind;
  using Node = Document::Node;

  void AddMap(const Node& map, const std::string& prefix, int depth) {
    if (depth > kMaxSettingsDepth) FailTooDeep(map.mark);
    for (size_t i = 0; i + 1 < map.children.size(); i += 2) {
      const Node& name = *map.children[i];
      const Node& value = *map.children[i + 1];
      const YAML::Mark mark = name.mark;
      const std::string spelling = prefix + std::string(Trim(Scalar(name, mark, "a key")));
      const std::string key = Lower(spelling);
      if (key.size() > kLongestKey) Fail(mark, fmt::format("a key of over {} bytes", kLongestKey));
      const auto [earlier, is_new] = lines_.emplace(key, mark.line + 1);
      if (!is_new) {
        Fail(mark, fmt::format("{} is given twice (first on line {})", key, earlier->second));
      }
      if (value.kind == Kind::kMap) {
        AddMap(value, spelling + ".", depth + 1);
        continue;
      }
      Setting setting{.key = key,
                      .is_list = value.kind == Kind::kList,
                      .place = Place(mark),
                      .spelling = spelling};
      if (setting.is_list) {
        for (const Node* item : value.children) setting.values.push_back(Scalar(*item, mark, key));
      } else {
        setting.values.push_back(Scalar(value, mark, key));
      }
      settings_.push_back(std::move(setting));
    }
  }

  const std::string& Scalar(const Node& node, const YAML::Mark& mark, const std::string& what) {
    if (node.kind == Kind::kNull) Fail(mark, what + " has no value");
    if (node.kind != Kind::kScalar) {
      Fail(mark, what + " holds a list or map where a plain value belongs");
    }
    if (node.text.size() > kLongestValue) {
      Fail(mark, fmt::format("{} is longer than {} bytes", what, kLongestValue));
    }
    if (++scalars_ > kMaxSettingsValues) {
      Fail(mark, fmt::format("more than the limit of {} keys and values", kMaxSettingsValues));
    }
    return node.text;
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
