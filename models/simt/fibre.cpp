#include "models/simt/fibre.h"

#include <memory>
#include <vector>

#include "models/memory/mapping.h"

namespace aicsim::models {
namespace {

// The odd part keeps the tops of the stacks out of one set of the host's cache. Compiled code
// checks its stack itself: a guard page for each would pass the host's limit on mappings.
constexpr size_t kStackBytes = (size_t{128} << 10) + 1280;
constexpr size_t kLibraryBytes = size_t{48} << 10;
constexpr size_t kStacksPerMapping = 2048;

struct Pool {
  std::vector<std::unique_ptr<Mapping>> mappings;
  std::vector<std::unique_ptr<Fibre>> all;
  std::vector<Fibre*> free;
};

// Never destroyed, which would unwind the fibres.
Pool& Fibres() {
  static auto* pool = new Pool;
  return *pool;
}

struct PooledStack {
  void deallocate(boost::context::stack_context& /*stack*/) {}
};

}  // namespace

Fibre& Fibre::Take(void (*job)()) {
  Pool& pool = Fibres();
  if (pool.free.empty()) {
    const size_t place = pool.all.size() % kStacksPerMapping;
    if (place == 0)
      pool.mappings.push_back(std::make_unique<Mapping>(kStacksPerMapping * kStackBytes));
    pool.all.emplace_back(new Fibre(pool.mappings.back()->address() + place * kStackBytes));
    pool.all.back()->Start();
    pool.free.push_back(pool.all.back().get());
  }
  Fibre& fibre = *pool.free.back();
  pool.free.pop_back();
  fibre.job_ = job;
  return fibre;
}

void Fibre::Release() {
  if (is_busy_) Start();
  Fibres().free.push_back(this);
}

isa::ByteRange Fibre::StacksAround(uint64_t address) {
  for (const auto& mapping : Fibres().mappings) {
    const isa::ByteRange range{mapping->address(),
                               mapping->address() + kStacksPerMapping * kStackBytes};
    if (address >= range.begin && address < range.end) return range;
  }
  return {};
}

uintptr_t Fibre::stack_end() const { return stack_ + kLibraryBytes; }

// Whatever the two handles held is dropped without their destructors, which would unwind it.
void Fibre::Start() {
  is_busy_ = false;
  boost::context::stack_context stack;
  stack.size = kStackBytes;
  stack.sp = reinterpret_cast<void*>(stack_ + kStackBytes);
  std::construct_at(&resumer_);
  std::construct_at(&own_, std::allocator_arg,
                    boost::context::preallocated(stack.sp, stack.size, stack), PooledStack(),
                    [this](boost::context::fiber&& resumer) -> boost::context::fiber {
                      for (resumer_ = std::move(resumer);; Suspend()) {
                        is_busy_ = true;
                        job_();
                        is_busy_ = false;
                      }
                    });
}

}  // namespace aicsim::models
