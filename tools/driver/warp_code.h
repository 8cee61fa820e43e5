// A second form of a thread's function, which runs the 32 lanes of a warp at once in the host's
// vectors. Where the lanes part ways, or come to what that form cannot do, it saves their values,
// and each lane goes on alone in a third form.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <vector>

#include "tools/driver/lane_analysis.h"

namespace aicsim::driver {

// What the lanes' own code will have before an instruction.
struct ThreadPlan {
  struct Site {
    llvm::Constant* emitted;
    bool is_access;
  };

  llvm::DenseMap<const llvm::Instruction*, llvm::SmallVector<Site, 1>> sites;
  // Of the divisions' marks, and of the branches that end a loop's trip.
  llvm::DenseMap<const llvm::Instruction*, llvm::Constant*> lines;
};

class WarpCode {
 public:
  // A branch at which the lanes may go on alone, and the values that they need.
  struct Exit {
    llvm::Instruction* branch;
    std::vector<llvm::Instruction*> live;
  };

  // Before `function` is instrumented. It adds nothing if the function does not suit.
  WarpCode(llvm::Function& function, const ThreadPlan& plan);
  // After that.
  void Finish();

 private:
  llvm::Function* AddRest();

  llvm::Function& function_;
  LaneAnalysis lanes_;
  std::vector<Exit> exits_;
  llvm::Function* together_ = nullptr;
};

}  // namespace aicsim::driver
