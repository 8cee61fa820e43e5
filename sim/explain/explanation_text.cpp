#include <fmt/core.h>

#include <utility>

#include "sim/explain/explanation.h"
#include "sim/timeline/operation.h"
#include "sim/user_text.h"

namespace aicsim::explain {

namespace {

constexpr size_t kRowsShown = 3;
constexpr double kSmallestShare = 0.02;
constexpr size_t kLabelWidth = 15;
constexpr size_t kTextWidth = 82;

class Lines {
 public:
  void Begin(const char* label) { label_ = label; }

  // Wraps at spaces. The section's label stands before its first line.
  void Add(const std::string& opening, std::string_view text = "") {
    std::string prefix = opening;
    do {
      size_t length = text.size();
      if (prefix.size() + length > kTextWidth) {
        length =
            std::min(length, text.rfind(' ', kTextWidth - std::min(kTextWidth, prefix.size())));
      }
      const std::string line = fmt::format("  {:{}}{}{}", std::exchange(label_, ""), kLabelWidth,
                                           prefix, text.substr(0, length));
      text_ += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
      text.remove_prefix(std::min(length + 1, text.size()));
      prefix.assign(prefix.size(), ' ');
    } while (!text.empty());
  }

  const std::string& text() const { return text_; }

 private:
  const char* label_ = "";
  std::string text_;
};

}  // namespace

std::string AsText(const Explanation& explanation, double clock_mhz) {
  const auto percent = [&](Cycles cycles) { return 100 * cycles / explanation.cycles; };
  const auto matters = [&](Cycles cycles) { return cycles >= kSmallestShare * explanation.cycles; };
  const auto amount = [&](Cycles cycles) {
    return fmt::format("{:8.2f} us {:3.0f}%  ", cycles / clock_mhz, percent(cycles));
  };
  const auto list = [&](const std::vector<Share>& shares, size_t most) {
    std::vector<std::string> parts;
    for (const Share& share : shares) {
      if (!matters(share.cycles) || parts.size() == most) break;
      parts.push_back(fmt::format("{} {:.0f}%", share.name, percent(share.cycles)));
    }
    return sim::Join(parts, ", ");
  };

  Lines lines;
  lines.Begin("critical path");
  lines.Add("", list(explanation.critical_units, SIZE_MAX));
  size_t rows = 0;
  for (const PathPart& part : explanation.critical_path) {
    if (part.unit == "launch") continue;
    if (!matters(part.cycles) || rows++ == kRowsShown) break;
    lines.Add(amount(part.cycles),
              fmt::format("{:8}{}  {}", part.unit, part.what, timeline::ShortPlace(part.site)));
  }

  lines.Begin("idle, for");
  const bool mixed =
      !explanation.pipes.empty() && explanation.pipes.front().core != explanation.pipes.back().core;
  for (const PipeTime& pipe : explanation.pipes) {
    std::vector<Share> waits = pipe.idle;
    std::erase_if(waits, [](const Share& share) { return share.name == "launch"; });
    const std::string text = list(waits, kRowsShown);
    if (pipe.pipe == isa::Pipe::kScalar || text.empty()) continue;
    const char* core = !mixed ? "" : pipe.core == isa::CoreKind::kCube ? "aic " : "aiv ";
    lines.Add(fmt::format("{}{:9}", core, fmt::format("{}:", Name(pipe.pipe))), text);
  }

  lines.Begin("lost per core");
  rows = 0;
  for (const Loss& loss : explanation.losses) {
    if (!matters(loss.cycles) || rows++ == kRowsShown) break;
    lines.Add(amount(loss.cycles),
              fmt::format("{}  {}", loss.kind, timeline::ShortPlace(loss.site)));
  }

  lines.Begin("would gain");
  rows = 0;
  for (const Change& change : explanation.changes) {
    if (rows++ == kRowsShown) break;
    std::vector<std::string> places;
    for (const SiteId site : change.sites) {
      if (places.size() < kRowsShown) places.push_back(timeline::ShortPlace(site));
    }
    const std::string opening = amount(change.gain);
    lines.Add(opening, fmt::format("{}  {}", change.kind, sim::Join(places, ", ")));
    lines.Add(std::string(opening.size(), ' '), change.advice);
  }

  lines.Begin("note");
  for (const std::string& note : explanation.notes) lines.Add("", note);
  return lines.text();
}

}  // namespace aicsim::explain
