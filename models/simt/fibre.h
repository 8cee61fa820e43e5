// Stacks for threads that wait. All chips share one pool, as only one simulates at a time.
#pragma once

#include <boost/context/fiber.hpp>

#include "isa/footprint.h"

namespace aicsim::models {

class Fibre {
 public:
  // It calls `job` at the first Resume, and again at the next one after that has returned.
  static Fibre& Take(void (*job)());
  // One that is inside its job forgets it, without unwinding.
  void Release();
  // The stacks that `address` lies among, or nothing.
  static isa::ByteRange StacksAround(uint64_t address);

  void Resume() { own_ = std::move(own_).resume(); }
  // From inside the job.
  void Suspend() { resumer_ = std::move(resumer_).resume(); }

  bool is_busy() const { return is_busy_; }
  // Below this, the stack is kept for the library.
  uintptr_t stack_end() const;

 private:
  explicit Fibre(uintptr_t stack) : stack_(stack) {}

  void Start();

  uintptr_t stack_;
  void (*job_)() = nullptr;
  bool is_busy_ = false;
  boost::context::fiber own_;
  boost::context::fiber resumer_;
};

}  // namespace aicsim::models
