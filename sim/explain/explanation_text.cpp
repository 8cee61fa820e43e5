#include <fmt/core.h>

#include "models/diagnosis/source_places.h"
#include "sim/explain/explanation.h"
#include "sim/io/user_text.h"

namespace aicsim::explain {

namespace {

constexpr size_t kRowsShown = 3;
constexpr double kSmallestShare = 0.02;
constexpr size_t kLineWidth = 96;

// `opening`, then `text` broken at spaces and indented as far.
std::string Wrapped(std::string opening, std::string_view text) {
  const size_t width = kLineWidth - opening.size();
  std::string lines;
  while (!text.empty()) {
    const size_t length =
        text.size() <= width ? text.size() : std::min(text.size(), text.rfind(' ', width));
    lines += fmt::format("{}{}\n", opening, sim::Trim(text.substr(0, length)));
    text.remove_prefix(std::min(length + 1, text.size()));
    opening.assign(opening.size(), ' ');
  }
  return lines;
}

std::string Section(const char* heading, const std::string& rows) {
  return rows.empty() ? "" : fmt::format("  {}\n{}", heading, rows);
}

class Printer {
 public:
  Printer(const Explanation& explanation, double clock_mhz)
      : explanation_(explanation), clock_mhz_(clock_mhz) {}

  std::string CriticalPath() const {
    std::string text =
        fmt::format("  critical path: {}\n", List(explanation_.critical_units, SIZE_MAX));
    size_t rows = 0;
    for (const PathPart& part : explanation_.critical_path) {
      if (part.unit == "launch") continue;
      if (!Matters(part.cycles) || rows++ == kRowsShown) break;
      text += Row(part.cycles, fmt::format("{} {}", part.unit, part.what), {part.site});
    }
    return text;
  }

  std::string IdleTime() const {
    const std::vector<PipeTime>& pipes = explanation_.pipes;
    std::string text;
    for (const PipeTime& pipe : pipes) {
      if (pipe.pipe == isa::Pipe::kScalar) continue;
      std::vector<Share> waits = pipe.idle;
      std::erase_if(waits, [](const Share& share) { return share.name == "launch"; });
      const bool mixed = pipes.front().core != pipes.back().core;
      const std::string core = mixed ? fmt::format("{} core", Name(pipe.core)) : "";
      text += Wrapped(fmt::format("    {:{}}{:10}", core, mixed ? 13 : 0, Name(pipe.pipe)),
                      List(waits, kRowsShown));
    }
    return Section("idle time, by what each pipe waited for", text);
  }

  std::string Losses() const {
    std::string text;
    size_t rows = 0;
    for (const Loss& loss : explanation_.losses) {
      if (!Matters(loss.cycles) || rows++ == kRowsShown) break;
      text += Row(loss.cycles, loss.kind, {loss.site});
    }
    return Section("time lost, per core", text);
  }

  std::string VectorLoops() const {
    std::string text;
    size_t rows = 0;
    for (const VectorLoop& loop : explanation_.vector_loops) {
      if (!Matters(loop.cycles) || rows++ == kRowsShown) break;
      const std::string pace =
          loop.turns == 0 ? ""
                          : fmt::format("{:.1f} cycles a turn, where the ports allow {:.1f}. ",
                                        loop.cycles / loop.turns, loop.least_cycles / loop.turns);
      text += Row(loop.cycles, loop.bound, {loop.site});
      text += Wrapped(std::string(Amount(loop.cycles).size(), ' '), pace + loop.advice);
    }
    return Section("what bounds the loops of vector functions, per core", text);
  }

  std::string Changes() const {
    std::string text;
    size_t rows = 0;
    for (const Change& change : explanation_.changes) {
      if (rows++ == kRowsShown) break;
      text += Row(change.gain, change.kind, change.sites);
      text += Wrapped(std::string(Amount(change.gain).size(), ' '), change.advice);
    }
    return Section("what to change, with the predicted gain of each alone", text);
  }

 private:
  bool Matters(Cycles cycles) const { return cycles >= kSmallestShare * explanation_.cycles; }
  double Percent(Cycles cycles) const { return 100 * cycles / explanation_.cycles; }
  std::string Amount(Cycles cycles) const {
    return fmt::format("  {:9.2f} us {:3.0f}%  ", cycles / clock_mhz_, Percent(cycles));
  }

  std::string Row(Cycles cycles, const std::string& what, const std::vector<SiteId>& sites) const {
    std::vector<std::string> places;
    for (const SiteId site : sites) {
      if (site != models::kUnknownSite && places.size() < kRowsShown)
        places.push_back(models::ShortPlace(site));
    }
    return Amount(cycles) + what + (places.empty() ? "" : " at " + sim::Join(places, ", ")) + "\n";
  }

  std::string List(const std::vector<Share>& shares, size_t most) const {
    std::vector<std::string> parts;
    for (const Share& share : shares) {
      if (!Matters(share.cycles) || parts.size() == most) break;
      parts.push_back(fmt::format("{} {:.0f}%", share.name, Percent(share.cycles)));
    }
    return sim::Join(parts, ", ");
  }

  const Explanation& explanation_;
  double clock_mhz_;
};

}  // namespace

std::string AsText(const Explanation& explanation, double clock_mhz) {
  const Printer printer(explanation, clock_mhz);
  std::string text = printer.CriticalPath() + printer.IdleTime() + printer.Losses() +
                     printer.VectorLoops() + printer.Changes();
  for (const std::string& note : explanation.notes) text += Wrapped("  note        ", note);
  return text;
}

}  // namespace aicsim::explain
