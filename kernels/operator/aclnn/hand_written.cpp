#include "kernels/operator/aclnn/hand_written.h"

#include <algorithm>
#include <regex>
#include <set>

#include "kernels/operator/package/patterns.h"
#include "sim/io/user_text.h"

namespace aicsim::aclnn {
namespace {

namespace fs = std::filesystem;

Declared::Parameter ParseParameter(const std::string& text) {
  Declared::Parameter parameter;
  std::vector<std::string> words = op::Matches(text, std::regex(R"((\w+|\S))"));
  parameter.is_const = std::erase(words, "const") != 0;
  if (words.size() > 1 && words.back() != "*") {
    parameter.name = words.back();
    words.pop_back();
  }
  parameter.type = sim::Join(words, "");
  return parameter;
}

// What is left of a parameter's name without its conventions.
std::string Stem(const std::string& name) {
  static const std::regex kMarks("_|(ref|out)?(optional)?$");
  return std::regex_replace(sim::Lower(name), kMarks, "");
}

std::vector<std::string> OtherOperators(const fs::path& source,
                                        const std::vector<op::Definition>& definitions) {
  if (!fs::is_regular_file(source)) return {};
  std::set<std::string> own = {"contiguous", "viewcopy"};
  for (const op::Definition& definition : definitions) own.insert(sim::Lower(definition.type));
  std::vector<std::string> others;
  for (const std::string& name : op::Matches(op::CodeOf(source), std::regex(R"(l0op::(\w+))"))) {
    if (own.insert(sim::Lower(name)).second) others.push_back("l0op::" + name);
  }
  return others;
}

std::set<fs::path> Headers(const fs::path& folder) {
  std::set<fs::path> headers;
  for (const char* part : {"op_host", "op_api"}) {
    std::error_code absent;
    for (const fs::path& file : fs::recursive_directory_iterator(folder / part, absent)) {
      if (file.filename().string().starts_with("acl") && file.extension() == ".h")
        headers.insert(file);
    }
  }
  return headers;
}

}  // namespace

std::optional<std::vector<Slot>> Declared::Adopt(std::vector<Slot> slots) const {
  if (slots.size() != parameters.size()) return std::nullopt;
  for (size_t i = 0; i < slots.size(); ++i) {
    const std::string stem = Stem(parameters[i].name);
    const auto has_stem = [&](const Slot& slot) { return Stem(slot.name) == stem; };
    const bool is_moved =
        !stem.empty() && !has_stem(slots[i]) && std::ranges::any_of(slots, has_stem);
    if (is_moved || parameters[i].type != Spelling(slots[i].kind)) return std::nullopt;
    slots[i].is_const = parameters[i].is_const;
  }
  return slots;
}

std::vector<Declared> HandWritten(const fs::path& folder,
                                  const std::vector<op::Definition>& definitions) {
  static const std::regex kFirstPhase(R"(aclnnStatus\s+(acl\w+)GetWorkspaceSize\s*\()");
  std::vector<Declared> all;
  for (const fs::path& header : Headers(folder)) {
    const std::string code = op::CodeOf(header);
    const auto others = OtherOperators(fs::path(header).replace_extension(".cpp"), definitions);
    for (std::sregex_iterator match(code.begin(), code.end(), kFirstPhase), end; match != end;
         ++match) {
      const size_t begin = match->position() + match->length();
      std::vector<Declared::Parameter> parameters;
      for (const std::string& text :
           sim::Split(code.substr(begin, code.find(')', begin) - begin), ","))
        parameters.push_back(ParseParameter(text));
      parameters.resize(std::max<size_t>(parameters.size(), 2) - 2);
      all.push_back({match->str(1), header, parameters, others});
    }
  }
  return all;
}

}  // namespace aicsim::aclnn
