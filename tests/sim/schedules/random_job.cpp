#include "tests/sim/schedules/random_job.h"

#include <fmt/core.h>

#include <random>

namespace aicsim::test {
namespace {

class Writer {
 public:
  explicit Writer(uint32_t seed) : random_(seed), omitted_per_mille_(Below(3) * 30) {}

  Job Write() {
    Job job;
    for (auto& input : job.inputs) {
      if (Below(3) > 0 || !Omits()) input = random_();
    }
    for (uint32_t launches = 1 + Below(3); launches > 0; --launches)
      job.launches.push_back({WriteScript(), Below(2), !Omits() && !Omits()});
    return job;
  }

 private:
  uint8_t Below(uint32_t limit) { return static_cast<uint8_t>(random_() % limit); }
  bool Omits() { return random_() % 1000 < omitted_per_mille_; }
  int32_t Value() { return static_cast<int32_t>(1 + random_() % 1000000); }

  void Add(const Step& step) {
    if (!Omits()) script_.steps.at(script_.length++) = step;
  }

  // Each unit's work follows that of the unit before it.
  void HandOver(Unit unit) {
    if (last_ != Unit::kScalar)
      Add({Action::kFlag, static_cast<uint8_t>(last_), static_cast<uint8_t>(unit)});
    last_ = unit;
  }

  // Blocks write only their own part of one region, and read the other regions freely.
  void WritePhase() {
    const uint8_t written = Below(kRegions);
    const uint8_t shift = Below(kMostBlocks);
    for (int steps = 1 + Below(4); steps >= 0; --steps) {
      const uint8_t slot = Below(kUbSlots);
      const int choice = steps == 0 ? 0 : Below(6);
      HandOver(choice == 0 ? Unit::kStore : choice < 3 ? Unit::kLoad : Unit::kVector);
      if (choice == 0) {
        Add({Action::kStore, slot, written, shift});
      } else if (choice < 3) {
        const uint8_t region = Below(kRegions);
        Add({Action::kLoad, slot, region, region == written ? shift : Below(kMostBlocks)});
      } else if (choice == 3) {
        Add({.action = Action::kFill, .a = slot, .value = Value()});
      } else {
        Add({Action::kAdd, slot, Below(kUbSlots), Below(kUbSlots)});
      }
    }
    const bool polls = Below(2) == 0;
    if (Below(4) == 0) {
      Add({Action::kDrain});
    } else if (polls) {
      HandOver(Unit::kScalar);
    }
    Add({polls ? Action::kMeetInGm : Action::kMeet});
    last_ = Unit::kScalar;
  }

  Script WriteScript() {
    // Some loops are long, so that the omission is far behind when it starts to matter.
    script_ = {.turns = Below(12) == 0 ? 40U : 1U + Below(3), .blocks = 1U + Below(kMostBlocks)};
    for (uint8_t slot = 0; slot < kUbSlots; ++slot)
      Add({.action = Action::kFill, .a = slot, .value = Value()});
    Add({Action::kDrain});
    script_.loop_begin = script_.length;
    for (int phases = 1 + Below(3); phases > 0; --phases) WritePhase();
    return script_;
  }

  std::mt19937 random_;
  uint32_t omitted_per_mille_;
  Script script_;
  Unit last_ = Unit::kScalar;
};

}  // namespace

Job RandomJob(uint32_t seed) { return Writer(seed).Write(); }

std::string Listing(const Job& job) {
  constexpr const char* kActions[] = {"load", "store", "fill", "add",
                                      "flag", "drain", "meet", "poll"};
  std::string text;
  for (const auto& [script, stream, follows_event] : job.launches) {
    text += fmt::format("stream {}{}, {} blocks, {} turns:", stream,
                        follows_event ? " after an event" : "", script.blocks, script.turns);
    for (uint32_t i = 0; i < script.length; ++i) {
      const Step& step = script.steps[i];
      text += fmt::format("{} {} {}{}{}", i == script.loop_begin ? " |" : "",
                          kActions[static_cast<int>(step.action)], step.a, step.b, step.c);
    }
    text += "\n";
  }
  return text;
}

}  // namespace aicsim::test
