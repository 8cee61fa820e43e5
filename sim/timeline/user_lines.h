// Chooses the frame of each call stack that a user would change, from how the kernel's functions
// call each other.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "sim/timeline/operation.h"

namespace aicsim::timeline {

class UserLines {
 public:
  // Gives an attributed site to each operation that was added since the last call. A site keeps
  // its first choice, so no launch is explained differently for those that follow it.
  void Attribute(OperationTable& operations);

 private:
  using Line = std::pair<std::string_view, uint32_t>;
  using FunctionName = std::array<std::string_view, 3>;

  struct Function {
    std::set<Line> callers;
    std::set<uint32_t> working_lines;  // Those that lead to work for a pipe.
    // The lines of this function that lead to each innermost line.
    std::map<Line, std::set<uint32_t>> ways_to;
  };
  // Of a line, and of all that it calls.
  struct Reach {
    bool loads = false;
    bool stores = false;
  };

  static FunctionName NameOf(const std::vector<models::SourceLine>& stack, size_t frame);

  void Learn(const Operation& operation);
  size_t ChooseFrame(const std::vector<models::SourceLine>& stack) const;
  bool RunsWholeKernel(const models::SourceLine& at) const;
  bool IsHelper(const std::vector<models::SourceLine>& stack, size_t frame) const;

  std::map<FunctionName, Function> functions_;
  std::map<Line, Reach> lines_;
  std::set<std::tuple<models::SiteId, isa::Pipe, bool>> learnt_;
  std::unordered_map<models::SiteId, models::SiteId> attributed_;
  OperationId next_ = 0;
};

}  // namespace aicsim::timeline
