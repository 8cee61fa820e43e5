// Lets a kernel's unit test run the operator's tiling.
#pragma once

#include "kernels/operator/unit_test/include/tiling_context_faker.h"

using namespace std;  // Tests count on it, as the libraries' own header has it.

struct TilingInfo {
  int64_t tilingKey = -1;
  std::vector<int64_t> workspaceSizes;
  std::unique_ptr<uint8_t[]> tilingData;
  size_t tilingDataSize = 0;
  size_t blockNum = 0;
};

// Prints the reason where it fails.
bool ExecuteTiling(const gert::TilingContextPara& tilingContextPara, TilingInfo& tilingInfo);
