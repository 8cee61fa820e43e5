// Which cores a kernel runs on, and where one running block stands among them.
#pragma once

#include <cstdint>

#include "isa/target.h"

namespace aicsim::models {

// kMixVector and kMixCube use one kind of core, but with the cross-core hardware.
enum class KernelType : uint8_t { kVector, kCube, kMixVector, kMixCube, kMix1To1, kMix1To2 };

constexpr int CoresPerBlock(KernelType type, isa::CoreKind kind) {
  if (kind == isa::CoreKind::kCube) {
    return type == KernelType::kVector || type == KernelType::kMixVector ? 0 : 1;
  }
  if (type == KernelType::kCube || type == KernelType::kMixCube) return 0;
  return type == KernelType::kMix1To2 ? 2 : 1;
}

constexpr bool HasCrossCoreHardware(KernelType type) {
  return type != KernelType::kVector && type != KernelType::kCube;
}

constexpr const char* Name(KernelType type) {
  constexpr const char* kNames[] = {"vector", "cube", "mix 0:1", "mix 1:0", "mix 1:1", "mix 1:2"};
  return kNames[isa::Index(type)];
}

struct BlockPosition {
  KernelType type = KernelType::kVector;
  uint32_t block_count = 0;      // As launched.
  uint32_t block = 0;            // Shared by the cores of one MIX block.
  uint32_t sub_block_count = 1;  // 2 on the vector cores of a 1:2 kernel.
  uint32_t sub_block = 0;
};

}  // namespace aicsim::models
