#include "sim/io/sarif.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/nil_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <tuple>

#include "isa/fault_kind.h"
#include "models/diagnosis/source_sites.h"
#include "sim/io/install_paths.h"
#include "sim/io/source_text.h"
#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using models::SourceLine;

constexpr const char* kSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
constexpr const char* kRootId = "%SRCROOT%";

[[maybe_unused]] const fs::path& kTakenOnLoading = StartFolder();

struct Rule {
  const char* title;
  const char* description;
};

constexpr Rule RuleOf(isa::FaultKind kind) {
  using enum isa::FaultKind;
  switch (kind) {
    case kRace:
      return {"Data race", "Two accesses share a byte, one writes, and nothing orders them."};
    case kDeadlock:
      return {"Deadlock", "A core waits for what can never come, or outlasts its cycle budget."};
    case kOutOfBounds:
      return {"Access out of bounds", "An access lies outside its memory, allocation or tensor."};
    case kMisaligned:
      return {"Misaligned address", "An instruction is given an address that it cannot take."};
    case kCapacity:
      return {"Buffers do not fit", "Buffers exceed their memory, or a work tensor is too small."};
    case kUninitialized:
      return {"Undefined data", "Data that nothing wrote reaches the host, a load or an address."};
    case kFlag:
      return {"Misused flag", "A flag is set twice, is left set, or is out of range."};
    case kQueue:
      return {"Misused queue", "A queue has no buffers, or its tensor is in the wrong state."};
    case kParameter:
      return {"Bad parameter", "A value lies outside its field, or is silently changed."};
    case kState:
      return {"Conflicting state", "Allocators share a memory, or a mode is misused or left on."};
    case kUnsupported:
      return {"Unsupported call", "The platform lacks a call or type, or aicsim has no model."};
    case kCrash:
      return {"Crash", "Scalar or host code raised a signal or an exception."};
    case kIncomplete:
      break;
  }
  return {"Incomplete check", "The checker had to give something up, and may have missed a fault."};
}

// In a message, braces are placeholders and [text](target) is a link.
Json Message(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    if (c == '{' || c == '}') plain += c;
    if (c == '(' && plain.ends_with(']')) plain += ' ';
    plain += c;
  }
  return {{"text", plain}};
}

Json RulesJson() {
  Json rules = Json::array();
  for (int index = 0; index <= static_cast<int>(isa::FaultKind::kIncomplete); ++index) {
    const auto kind = static_cast<isa::FaultKind>(index);
    const Rule rule = RuleOf(kind);
    Json& json = rules.emplace_back();
    json["id"] = Name(kind);
    json["shortDescription"] = Message(rule.title);
    json["fullDescription"] = Message(rule.description);
    json["help"] = Message(fmt::format("{} See the kind '{}' in aicsim's docs/hazards.md.",
                                       rule.description, Name(kind)));
  }
  return rules;
}

std::string PercentEncoded(const fs::path& path) {
  constexpr std::string_view kUnreserved =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
  std::string uri;
  for (const char c : path.string()) {
    const bool is_plain = kUnreserved.find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<uint8_t>(c));
  }
  return uri;
}

// One of the places of a finding.
struct Stack {
  std::string label;
  std::vector<SourceLine> frames = {};  // Innermost first.
};

std::vector<Stack> StacksOf(const Json& finding) {
  std::vector<Stack> stacks;
  for (const Json& frame : finding.at("locations")) {
    if (stacks.empty() || frame.at("depth") == 0) stacks.push_back({frame.at("label")});
    stacks.back().frames.push_back(
        {frame.at("file"), frame.at("function"), frame.at("line"), frame.at("column")});
  }
  return stacks;
}

// What makes the findings of two runs the same. It also sorts them by place.
auto IdentityOf(const Json& finding) {
  std::vector<std::tuple<std::string, uint32_t, uint32_t>> frames;
  for (const Stack& stack : StacksOf(finding)) {
    for (const SourceLine& at : stack.frames) frames.emplace_back(at.file, at.line, at.column);
  }
  const std::string message = frames.empty() ? finding.value("message", "") : "";
  return std::tuple(frames, finding.value("kind", ""), finding.value("severity", ""),
                    finding.contains("waiver"), message);
}

class Results {
 public:
  explicit Results(fs::path root) : root_(std::move(root)) {}

  Json Of(const Json& finding) {
    const std::vector<Stack> stacks = StacksOf(finding);
    Json result;
    result["ruleId"] = finding.at("kind");
    result["level"] = finding.at("severity");
    std::string text = finding.at("message");
    if (const std::string hint = finding.at("hint"); !hint.empty()) text += "\nHint: " + hint;
    result["message"] = Message(text);
    AddPlaces(stacks, result);
    result["partialFingerprints"]["aicsim/v1"] = Fingerprint(finding.at("kind"), stacks);
    result["suppressions"] = Json::array();
    if (finding.contains("waiver")) {
      result["suppressions"].push_back(
          {{"kind", "external"}, {"justification", finding["waiver"]}});
    }
    for (const char* key : {"kernel", "core"}) result["properties"][key] = finding.at(key);
    return result;
  }

 private:
  // Empty for a file outside the root, and for aicsim's own, which are recorded as relative.
  fs::path UnderRoot(const fs::path& file) const {
    if (file.is_relative()) return {};
    std::error_code ignored;  // The result is then empty.
    for (const fs::path& relative :
         {fs::relative(file, root_, ignored), file.lexically_normal().lexically_relative(root_)}) {
      if (!relative.empty() && *relative.begin() != "..") return relative;
    }
    return {};
  }

  // A review can show only the project's own lines, so a library's line gives way to its caller.
  const SourceLine* OwnFrame(const Stack& stack) const {
    const auto own = std::ranges::find_if(
        stack.frames, [this](const SourceLine& at) { return !UnderRoot(at.file).empty(); });
    return own != stack.frames.end() ? &*own : nullptr;
  }

  Json Location(const SourceLine& at, const std::string& label = "") {
    Json location;
    Json& physical = location["physicalLocation"];
    if (const fs::path relative = UnderRoot(at.file); !relative.empty()) {
      physical["artifactLocation"] = {{"uri", PercentEncoded(relative)}, {"uriBaseId", kRootId}};
    } else {
      physical["artifactLocation"]["uri"] =
          "file://" + PercentEncoded(SourcePath(at.file).lexically_normal());
    }
    if (at.line > 0) physical["region"]["startLine"] = at.line;
    if (const auto line = sources_.Line(at.file, at.line); line && at.column > 0) {
      physical["region"]["startColumn"] =
          1 + std::ranges::count_if(line->substr(0, at.column - 1), StartsCharacter);
    }
    if (!at.function.empty()) location["logicalLocations"][0]["name"] = at.function;
    if (!label.empty()) location["message"] = Message(label);
    return location;
  }

  void AddPlaces(const std::vector<Stack>& stacks, Json& result) {
    if (stacks.empty()) {
      // GitHub refuses a whole file in which one result has no location.
      result["locations"][0]["physicalLocation"]["artifactLocation"] = {{"uri", "."},
                                                                        {"uriBaseId", kRootId}};
      return;
    }
    auto primary =
        std::ranges::find_if(stacks, [this](const Stack& s) { return OwnFrame(s) != nullptr; });
    if (primary == stacks.end()) primary = stacks.begin();
    for (const Stack& stack : stacks) {
      const SourceLine* own = OwnFrame(stack);
      Json location = Location(own != nullptr ? *own : stack.frames.front(), stack.label);
      location["id"] = &stack - stacks.data();
      result[&stack == &*primary ? "locations" : "relatedLocations"].push_back(location);

      Json calls;
      if (!stack.label.empty()) calls["message"] = Message(stack.label);
      for (const SourceLine& at : stack.frames)
        calls["frames"].emplace_back()["location"] = Location(at);
      // The schema wants them unique, and two iterations of a loop share their stack.
      Json& all = result["stacks"];
      if (std::find(all.begin(), all.end(), calls) == all.end()) all.push_back(calls);
    }
  }

  // From the text of the lines and not their numbers, so that it outlasts edits elsewhere.
  std::string Fingerprint(std::string text, const std::vector<Stack>& stacks) {
    for (const Stack& stack : stacks) {
      for (const SourceLine& at : stack.frames) {
        const fs::path relative = UnderRoot(at.file);
        const fs::path name = relative.empty() ? fs::path(at.file).filename() : relative;
        text += fmt::format("\n{}\n{}\n{}", name.string(), at.function,
                            Trim(sources_.Line(at.file, at.line).value_or("")));
      }
    }
    const boost::uuids::name_generator_sha1 digest(boost::uuids::nil_uuid());
    return fmt::format("{}:{}", to_string(digest(text)), ++alike_[text]);
  }

  fs::path root_;
  SourceText sources_;
  std::map<std::string, int> alike_;
};

}  // namespace

const fs::path& StartFolder() {
  std::error_code ignored;  // Without a working folder, all paths stay absolute.
  static const auto* folder = new fs::path(fs::current_path(ignored));  // Read at exit.
  return *folder;
}

std::string SarifJson(const std::vector<std::string>& summaries, const fs::path& root) {
  std::map<decltype(IdentityOf(Json())), Json> findings;
  Json invocation = {{"executionSuccessful", true}};
  for (const std::string& text : summaries) {
    const Json summary = Json::parse(text);
    for (const char* list : {"findings", "waived"}) {
      for (const Json& finding : summary.at(list)) findings.emplace(IdentityOf(finding), finding);
    }
    if (const Json& cause = summary.at("cut_short_by"); !cause.is_null()) {
      invocation["executionSuccessful"] = false;
      invocation["toolExecutionNotifications"].push_back(
          {{"level", "error"}, {"message", Message("Cut short by " + cause.get<std::string>())}});
    }
  }

  Json run;
  run["tool"]["driver"] = {{"name", "aicsim"}, {"version", Version()}, {"rules", RulesJson()}};
  run["invocations"].push_back(invocation);
  if (!root.empty())
    run["originalUriBaseIds"][kRootId]["uri"] = "file://" + PercentEncoded(root / "");
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = Json::array();
  Results results(root);
  for (const auto& [identity, finding] : findings) run["results"].push_back(results.Of(finding));

  Json log = {{"$schema", kSchema}, {"version", "2.1.0"}};
  log["runs"].push_back(run);
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace aicsim::sim
