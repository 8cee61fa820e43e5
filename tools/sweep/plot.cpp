// The SVG line chart of a sweep.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/io/user_text.h"
#include "tools/sweep/table.h"

namespace aicsim::sweep {
namespace {

constexpr double kWidth = 800, kLeft = 80, kRight = 760, kTop = 50, kBottom = 400;
constexpr double kLegendTop = 470, kLegendStep = 18;
constexpr const char* kColors[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                   "#e69f00", "#56b4e9", "#000000", "#7b3294"};

struct Series {
  std::string label;
  std::map<double, size_t> points;  // Their indices, by x.
};

std::string Escaped(const std::string& text) {
  std::string xml;
  for (const char c : text) {
    const bool is_markup = c == '<' || c == '>' || c == '&';
    xml += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c >= 0 && c < ' ' ? ' ' : c);
  }
  return xml;
}

std::string Text(double x, double y, const char* anchor, const std::string& text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     Escaped(text)) +
         "\n";
}

std::string Rule(double x, double end_x, double y, const char* color, int width) {
  return fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="{}" stroke-width="{}"/>)", x, y, end_x,
                     color, width) +
         "\n";
}

// Numbers lie to scale, on a logarithmic one where they span a factor of 16. Words lie evenly.
std::vector<double> Positions(const Axis& axis, bool& logarithmic) {
  std::vector<double> at;
  for (const std::string& value : axis.values) {
    if (const std::optional<double> number = sim::ToNumber(value)) at.push_back(*number);
  }
  const bool numeric = at.size() == axis.values.size();
  logarithmic =
      numeric && std::ranges::min(at) > 0 && std::ranges::max(at) >= 16 * std::ranges::min(at);
  at.resize(axis.values.size());
  for (size_t i = 0; i < at.size(); ++i) {
    at[i] = !numeric ? static_cast<double>(i) : logarithmic ? std::log(at[i]) : at[i];
  }
  const auto [least, most] = std::ranges::minmax(at);
  for (double& x : at)
    x = std::lerp(kLeft, kRight, most > least ? (x - least) / (most - least) : 0.5);
  return at;
}

// 1, 2 or 5 times a power of ten, so that at most six steps reach `largest`.
double GridStep(double largest) {
  const double power = std::pow(10, std::floor(std::log10(largest / 6)));
  for (const double factor : {1, 2, 5}) {
    if (6 * factor * power >= largest) return factor * power;
  }
  return 10 * power;
}

class Chart {
 public:
  Chart(const Plan& plan, const Results& results)
      : plan_(plan), results_(results), axis_(plan.axes()[plan.plot_axis()]) {
    positions_ = Positions(axis_, logarithmic_);
    std::map<std::string, size_t> places;
    double largest = 0;
    for (size_t index = 0; index < plan.size(); ++index) {
      if (!Value(index)) continue;
      largest = std::max(largest, *Value(index));
      const auto [place, is_new] = places.emplace(
          plan.Label(index, [&](const Axis& axis) { return axis.leader != axis_.leader; }),
          series_.size());
      if (is_new) series_.push_back({place->first});
      series_[place->second].points[positions_[plan.Coordinates(index)[plan.plot_axis()]]] = index;
    }
    if (largest > 0) {
      step_ = GridStep(largest);
      steps_ = static_cast<int>(std::ceil(largest / step_));
    }
  }

  std::string Svg() const {
    const size_t legend_rows = std::min(series_.size(), std::size(kColors) + 1);
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" )"
        R"(font-size="13"><rect width="100%" height="100%" fill="white"/>)",
        kWidth, kLegendTop + kLegendStep * static_cast<double>(legend_rows));
    svg +=
        Text(kLeft, kTop - 24, "start", plan_.kernel() + ": " + MetricNames()[plan_.plot_metric()]);
    svg += Axes();
    // Last to first, so that the coloured lines lie over the grey ones.
    for (size_t i = series_.size(); i-- > 0;) svg += Line(series_[i], Color(i));
    for (size_t i = 0; i < legend_rows; ++i) {
      const double y = kLegendTop + kLegendStep * static_cast<double>(i);
      const std::string label =
          i < std::size(kColors)
              ? series_[i].label
              : fmt::format("{} more; point at a dot for its keys", series_.size() - i);
      if (label.empty()) continue;
      svg += Rule(kLeft, kLeft + 24, y - 4, Color(i), 3) + Text(kLeft + 32, y, "start", label);
    }
    return svg + "</svg>\n";
  }

 private:
  static const char* Color(size_t series) {
    return series < std::size(kColors) ? kColors[series] : "#bbb";
  }

  std::optional<double> Value(size_t index) const {
    const Result& result = results_.At(index);
    if (result.status != "ok" || result.metrics.empty()) return std::nullopt;
    return result.metrics[plan_.plot_metric()];
  }

  double Y(double value) const { return std::lerp(kBottom, kTop, value / (step_ * steps_)); }

  std::string Axes() const {
    std::string svg;
    for (int i = 0; i <= steps_; ++i) {
      svg += Rule(kLeft, kRight, Y(i * step_), i == 0 ? "black" : "#e4e4e4", 1);
      svg += Text(kLeft - 8, Y(i * step_) + 4, "end", fmt::format("{:g}", i * step_));
    }
    std::map<double, std::string> ticks;
    for (size_t i = 0; i < positions_.size(); ++i) ticks[positions_[i]] = axis_.values[i];
    double free_from = -kWidth;
    for (const auto& [x, label] : ticks) {
      const double half_width = 4.0 * static_cast<double>(label.size()) + 4;
      if (x - half_width < free_from) continue;
      free_from = x + half_width;
      svg += Text(x, kBottom + 20, "middle", label);
    }
    return svg + Text((kLeft + kRight) / 2, kBottom + 44, "middle",
                      axis_.name + (logarithmic_ ? " (logarithmic)" : ""));
  }

  std::string Line(const Series& series, const char* color) const {
    std::string corners, dots;
    for (const auto& [x, index] : series.points) {
      const double value = *Value(index);
      corners += fmt::format("{:.1f},{:.1f} ", x, Y(value));
      dots +=
          fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"><title>{}: {:g}</title></circle>)",
                      x, Y(value), Escaped(plan_.Label(index)), value);
    }
    return fmt::format(R"(<g fill="{0}"><polyline points="{1}" fill="none" stroke="{0}"/>{2}</g>)",
                       color, corners, dots) +
           "\n";
  }

  const Plan& plan_;
  const Results& results_;
  const Axis& axis_;
  bool logarithmic_ = false;
  std::vector<double> positions_;
  std::vector<Series> series_;
  double step_ = 1;
  int steps_ = 1;
};

}  // namespace

std::string Svg(const Plan& plan, const Results& results) { return Chart(plan, results).Svg(); }

}  // namespace aicsim::sweep
