#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "models/diagnosis/source_places.h"
#include "sim/explain/explanation.h"
#include "sim/io/user_text.h"

namespace aicsim::explain {

namespace {

constexpr size_t kRowsShown = 3;
constexpr double kSmallestShare = 0.02;
constexpr double kSmallestPercentPrinted = 0.5;  // Any less would read as 0%.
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

// `opening`, then as many places as fit, with a library's line beneath the user's.
std::string WithPlaces(std::string opening, std::vector<SiteId> sites) {
  constexpr std::string_view kInside = "in ";
  constexpr size_t kRoomForTheRest = sizeof(" and 10 more");
  std::erase(sites, models::kUnknownSite);
  std::string beneath;
  size_t shown = 0;
  for (const SiteId site : sites) {
    const std::string innermost = models::ShortPlace(models::CallStack(site)[0]);
    const models::SourceLine* caller = models::LibraryCaller(site);
    const std::string place = caller == nullptr ? innermost : models::ShortPlace(*caller);
    std::string longer = opening + (shown == 0 ? " at " : ", ");
    longer.resize(std::max(longer.size(), beneath.size() + 1 + kInside.size()), ' ');
    const size_t column = longer.size();
    const size_t width =
        std::max(place.size(), innermost.size()) + (shown + 1 < sites.size() ? kRoomForTheRest : 0);
    if (shown == kRowsShown || (shown > 0 && column + width > kLineWidth)) break;
    opening = longer + place;
    if (caller != nullptr)
      beneath = fmt::format("{:{}}{}{}", beneath, column - kInside.size(), kInside, innermost);
    ++shown;
  }
  if (shown < sites.size()) opening += fmt::format(" and {} more", sites.size() - shown);
  return opening + "\n" + (beneath.empty() ? "" : beneath + "\n");
}

class Printer {
 public:
  Printer(const Explanation& explanation, double clock_mhz)
      : explanation_(explanation), clock_mhz_(clock_mhz) {}

  std::string CriticalPath() const {
    return fmt::format("  critical path: {}\n", List(explanation_.critical_units, SIZE_MAX)) +
           TopRows(explanation_.critical_path, [&](const PathPart& part) {
             const bool names_unit = part.what.starts_with(part.unit);
             return Row(part.cycles, names_unit ? part.what : part.unit + " " + part.what,
                        {part.site});
           });
  }

  std::string IdleTime() const {
    const std::vector<PipeTime>& pipes = explanation_.pipes;
    std::string text;
    for (const PipeTime& pipe : pipes) {
      if (pipe.pipe == isa::Pipe::kScalar) continue;
      const bool mixed = pipes.front().core != pipes.back().core;
      const std::string core = mixed ? fmt::format("{} core", Name(pipe.core)) : "";
      text += Wrapped(fmt::format("    {:{}}{:10}", core, mixed ? 13 : 0, Name(pipe.pipe)),
                      List(pipe.idle, kRowsShown));
    }
    return Section("idle time, by what each pipe waited for", text);
  }

  std::string Losses() const {
    const std::vector<Loss>& losses = explanation_.losses;
    const bool exceed_the_time = SumFrom(losses, 0) > explanation_.cycles;
    return Section(
        exceed_the_time ? "time lost, per core (over 100% in all, because losses overlap)"
                        : "time lost, per core",
        TopRows(losses,
                [&](const Loss& loss) { return Row(loss.cycles, loss.kind, {loss.site}); }));
  }

  std::string VectorLoops() const {
    const auto rows = [&](const VectorLoop& loop) {
      const std::string pace =
          loop.turns == 0
              ? ""
              : fmt::format("{:.1f} cycles an iteration, where the ports allow {:.1f}. ",
                            loop.cycles / loop.turns, loop.least_cycles / loop.turns);
      return Row(loop.cycles, loop.bound, {loop.site}) + Wrapped(Indent(), pace + loop.advice);
    };
    return Section("what bounds the loops of vector functions, per core",
                   TopRows(explanation_.vector_loops, rows));
  }

  std::string Changes() const {
    const std::vector<Change>& changes = explanation_.changes;
    std::string text;
    for (const Change& change : changes | std::views::take(kRowsShown))
      text += Row(change.gain, change.kind, change.sites) + Wrapped(Indent(), change.advice);
    if (changes.size() > kRowsShown)
      text += fmt::format("{}and {} more in summary.json\n", Indent(), changes.size() - kRowsShown);
    return Section("what to change, with the predicted gain of each alone", text);
  }

 private:
  double Percent(Cycles cycles) const { return 100 * cycles / explanation_.cycles; }
  std::string Amount(Cycles cycles) const {
    return fmt::format("  {:9.2f} us {:3.0f}%  ", cycles / clock_mhz_, Percent(cycles));
  }
  std::string Indent() const { return fmt::format("{:{}}", "", Amount(0).size()); }

  std::string Row(Cycles cycles, const std::string& what, const std::vector<SiteId>& sites) const {
    return WithPlaces(Amount(cycles) + what, sites);
  }

  template <class Item>
  size_t CountShown(const std::vector<Item>& items, size_t most) const {
    return std::ranges::count_if(
        items | std::views::take(std::min(most, items.size())),
        [&](const Item& item) { return item.cycles >= kSmallestShare * explanation_.cycles; });
  }

  template <class Item>
  static Cycles SumFrom(const std::vector<Item>& items, size_t first) {
    Cycles sum = 0;
    for (const Item& item : items | std::views::drop(first)) sum += item.cycles;
    return sum;
  }

  // The largest items, then one row for all the others.
  template <class Item, class Rows>
  std::string TopRows(const std::vector<Item>& items, const Rows& rows) const {
    const size_t shown = CountShown(items, kRowsShown);
    std::string text;
    for (const Item& item : items | std::views::take(shown)) text += rows(item);
    const Cycles rest = SumFrom(items, shown);
    if (Percent(rest) < kSmallestPercentPrinted) return text;
    return text + Row(rest, fmt::format("the other {}", items.size() - shown), {});
  }

  std::string List(const std::vector<Share>& shares, size_t most) const {
    // One share alone takes no more room under its own name.
    const size_t large = CountShown(shares, most);
    const size_t shown = large + 1 == shares.size() ? shares.size() : large;
    std::vector<std::string> parts;
    const auto add = [&](std::string_view name, Cycles cycles) {
      if (Percent(cycles) >= kSmallestPercentPrinted)
        parts.push_back(fmt::format("{} {:.0f}%", name, Percent(cycles)));
    };
    for (const Share& share : shares | std::views::take(shown)) add(share.name, share.cycles);
    add("the rest", SumFrom(shares, shown));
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
