#include "models/timing/fair_channel.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace aicsim::models {
namespace {

struct Job {
  double arrival;
  double work;
  double most;  // Its greatest rate.
};

std::vector<double> Ends(const std::vector<Job>& jobs) {
  FairChannel channel;
  std::vector<double> ends(jobs.size());
  const auto run_until = [&](double time) {
    while (channel.NextEnd() < time) {
      const double end = channel.NextEnd();
      ends[channel.TakeEnded()] = end;
    }
  };
  for (uint32_t i = 0; i < jobs.size(); ++i) {
    run_until(jobs[i].arrival);
    channel.Add(jobs[i].arrival, jobs[i].work, jobs[i].arrival + jobs[i].work / jobs[i].most, i);
  }
  run_until(FairChannel::kNever);
  return ends;
}

// In small steps of time, each dealt out from the most modest job up.
std::vector<double> SteppedEnds(std::vector<Job> jobs, double step) {
  std::vector<double> ends(jobs.size(), -1);
  for (int steps = 0; std::ranges::count(ends, -1) > 0; ++steps) {
    std::vector<size_t> active;
    for (size_t i = 0; i < jobs.size(); ++i) {
      if (ends[i] < 0 && jobs[i].arrival <= steps * step) active.push_back(i);
    }
    std::ranges::sort(active, {}, [&](size_t i) { return jobs[i].most; });
    double left = 1;
    for (size_t waiting = active.size(); const size_t i : active) {
      const double rate = std::min(jobs[i].most, left / static_cast<double>(waiting--));
      left -= rate;
      if ((jobs[i].work -= rate * step) <= 0) ends[i] = (steps + 1) * step;
    }
  }
  return ends;
}

TEST(FairChannel, WhatOneFlowCannotUseGoesToTheOthers) {
  const std::vector<double> ends = Ends({{0, 10, 0.1}, {0, 9, 1}, {0, 18, 1}});
  EXPECT_DOUBLE_EQ(ends[0], 100);
  EXPECT_DOUBLE_EQ(ends[1], 9 / 0.45);
  EXPECT_DOUBLE_EQ(ends[2], 9 / 0.45 + 9 / 0.9);
}

TEST(FairChannel, AgreesWithSharingInSmallSteps) {
  std::mt19937 random(3);
  const auto between = [&](double a, double b) {
    return std::uniform_real_distribution(a, b)(random);
  };
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<Job> jobs;
    for (double now = 0; jobs.size() < 8; now += between(0, 1))
      jobs.push_back({now, between(0.1, 2), between(0.1, 1)});
    const std::vector<double> ends = Ends(jobs);
    const std::vector<double> stepped = SteppedEnds(jobs, 0.002);
    for (size_t i = 0; i < jobs.size(); ++i) ASSERT_NEAR(ends[i], stepped[i], 0.05) << trial;
  }
}

}  // namespace
}  // namespace aicsim::models
