// Every template and option against Eigen, on seeded ragged shapes and both architectures.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/kernels/gemm/run_matmul.h"

namespace aicsim::test {
namespace {

using Texts = std::vector<std::string>;

const Texts kTypes = {"dtype=f16", "dtype=bf16", "dtype=f32", "dtype=i8"};
const Texts kLayouts = {"a_layout=row b_layout=row", "a_layout=row b_layout=col",
                        "a_layout=col b_layout=row", "a_layout=col b_layout=col",
                        "a_layout=row b_layout=zN",  "a_layout=col b_layout=zN"};
// Small tiles on few cores give small shapes several tasks per core, and several steps per task.
const std::string kSmallTiles = "blocks=3 l1=64x96x64 l0=64x96x32";

class MatmulNumerics : public testing::TestWithParam<const char*> {
 protected:
  uint32_t Between(uint32_t least, uint32_t most) { return least + random_() % (most - least + 1); }
  const std::string& OneOf(const Texts& texts) { return texts[random_() % texts.size()]; }

  std::string RaggedShape(uint32_t most_m, uint32_t most_n, uint32_t least_k, uint32_t most_k) {
    const uint32_t m = Between(1, most_m);
    const uint32_t n = Between(1, most_n);
    return fmt::format("m={} n={} k={}", m, n, Between(least_k, most_k));
  }

  // With a bias every other time, and any type of result that the input allows.
  std::string Flavoured(const std::string& type) {
    const std::string out = type == "dtype=i8" ? "i32" : OneOf({"f16", "bf16", "f32"});
    return fmt::format("{} out={} bias={}", type, out, OneOf({"false", "true"}));
  }

  MatmulRun Run(const Texts& keys) const { return RunMatmul(sim::Join(keys, " "), GetParam()); }

 private:
  std::mt19937 random_{7};
};

TEST_P(MatmulNumerics, EveryTypeAndLayout) {
  for (const std::string& type : kTypes) {
    for (const std::string& layouts : kLayouts) {
      Run({RaggedShape(200, 300, 1, 300), Flavoured(type), layouts, kSmallTiles});
      Run({RaggedShape(300, 400, 1, 700), Flavoured(type), layouts, "blocks=2"});
    }
  }
}

TEST_P(MatmulNumerics, EightBitFloats) {
  for (const std::string type : {"dtype=f8e4m3", "dtype=f8e5m2", "dtype=hif8"}) {
    if (std::string(GetParam()) == k2201) {
      EXPECT_NE(RefusalOf(type).find("architecture 3510"), std::string::npos);
      continue;
    }
    for (const std::string& layouts : kLayouts) {
      Run({RaggedShape(200, 300, 1, 300), Flavoured(type), layouts, kSmallTiles});
    }
    for (const char* keys : {"template=optimized", "template=splitk", "epilogue=gelu"}) {
      Run({RaggedShape(100, 200, 600, 900), type, keys, "blocks=4"});
    }
  }
}

TEST_P(MatmulNumerics, ScaledProducts) {
  if (std::string(GetParam()) == k2201) {
    EXPECT_NE(RefusalOf("dtype=f4e2m1").find("architecture 3510"), std::string::npos);
    return;
  }
  const Texts types = {"dtype=f8e4m3", "dtype=f4e2m1", "dtype=f8e5m2", "dtype=f4e1m2"};
  const auto run = [&](size_t turn, const std::string& layouts, const std::string& keys) {
    const std::string& type = types[turn % types.size()];
    const uint32_t step = type.starts_with("dtype=f4") ? 2 : 1;
    const uint32_t m = step * Between(1, 150 / step);
    const uint32_t n = step * Between(1, 200 / step);
    Run({fmt::format("m={} n={} k={} mx=true", m, n, step * Between(260 / step, 460 / step)),
         Flavoured(type), layouts, keys});
  };
  const std::string tiles = "blocks=3 l1=64x64x128 l0=64x64x64 ";
  for (const std::string& layouts : kLayouts) {
    for (size_t i = 0; i < types.size(); ++i) run(i, layouts, tiles + "stages=2");
  }
  for (const std::string option :
       {"stages=1", "preload_stages=2", "shuffle_k=true", "row_copy=true", "resident=a",
        "resident=b", "splitk=3", "pad_a=nd pad_b=nz", "pad_a=block_nd pad_b=nd",
        "pad_a=nz pad_b=block_nd", "pad_a=nz pad_b=nz", "epilogue=gelu"}) {
    for (size_t i = 0; i < 4; ++i) run(i + i / 2, kLayouts[i], tiles + option);
  }
  for (const std::string name : {"optimized", "full_load_a", "small", "single_core_splitk"}) {
    for (size_t i = 0; i < 2; ++i) run(i, OneOf(kLayouts), "blocks=4 template=" + name);
  }
  Run({"m=30 n=134 k=440 dtype=f8e4m3 mx=true b_layout=col pad_a=nz pad_b=nz blocks=2"});
  Run({"m=1 n=1 k=1 dtype=f8e5m2 mx=true"});
  Run({"m=1 n=1 k=2 dtype=f4e2m1 b_layout=col"});
}

TEST_P(MatmulNumerics, ExtentsOfOne) {
  for (const std::string& type : kTypes) {
    for (const char* shape : {"m=1 n=300 k=515", "m=70 n=1 k=33", "m=33 n=47 k=1", "m=1 n=1 k=1"}) {
      Run({shape, Flavoured(type), OneOf(kLayouts), "blocks=2"});
    }
  }
}

TEST_P(MatmulNumerics, PitchesAbove65535) {
  Run({"m=3 n=5 k=66001 b_layout=col blocks=1"});
  Run({"m=2 n=20 k=65900 dtype=i8 b_layout=zN blocks=1"});
  Run({"m=3 n=5 k=66001 b_layout=col template=optimized blocks=2"});
  Run({"m=3 n=5 k=66001 b_layout=col pad_a=block_nd pad_b=block_nd splitk=4 blocks=4"});
  Run({"m=2 n=65601 k=3 blocks=4"});
}

TEST_P(MatmulNumerics, EveryTemplateWithItsOwnDefaults) {
  for (const std::string name :
       {"basic", "padding", "optimized", "splitk", "preload", "padding_splitk", "full_load_a",
        "small", "single_core_splitk", "auto"}) {
    for (size_t i = 0; i < kLayouts.size(); ++i) {
      const std::string shape =
          name == "small" ? RaggedShape(250, 500, 1, 128) : RaggedShape(300, 400, 1, 1200);
      Run({shape, Flavoured(kTypes[(i + name.size()) % kTypes.size()]), kLayouts[i],
           "blocks=4 template=" + name});
    }
  }
}

TEST_P(MatmulNumerics, EveryOptionAlone) {
  for (const std::string option :
       {"stages=1",       "stages=3",         "l1a_stages=4",
        "l1b_stages=1",   "l0a_stages=1",     "l0b_stages=3",
        "l0c_stages=2",   "unit_flag=false",  "unit_flag=false l0c_stages=2",
        "preload=true",   "preload_stages=2", "shuffle_k=true",
        "row_copy=true",  "resident=a",       "resident=b",
        "swizzle=2,1",    "swizzle=1,0",      "splitk=3",
        "pad_a=nd",       "pad_a=block_nd",   "pad_a=nz",
        "pad_b=nd",       "pad_b=block_nd",   "pad_b=nz",
        "write=local_nd", "write=full_nd",    "write=local_nz",
        "write=full_nz",  "epilogue=relu",    "epilogue=gelu"}) {
    const size_t layouts = option.starts_with("pad_b") ? 4 : kLayouts.size();
    for (size_t i = 0; i < layouts; ++i) {
      const std::string& type = kTypes[(i + option.size()) % (option == "epilogue=gelu" ? 3 : 4)];
      Run({RaggedShape(200, 300, 130, 260), Flavoured(type), kLayouts[i], kSmallTiles, option});
    }
  }
}

TEST_P(MatmulNumerics, OptionsCompose) {
  const Texts paddings = {"none", "nd", "block_nd", "nz"};
  const std::vector<Texts> options = {
      {"template=basic l0=64x96x32", "template=basic l0=64x96x64", "splitk=2 l0=64x96x32",
       "template=single_core_splitk l0=32x64x32"},
      {"blocks=1", "blocks=3", "blocks=5"},
      {"stages=1", "stages=2", "preload=true", "preload_stages=2"},
      {"l0c_stages=1", "l0c_stages=2"},
      {"unit_flag=true", "unit_flag=false"},
      {"shuffle_k=true", "shuffle_k=false"},
      {"row_copy=true", "row_copy=false", "row_copy=false"},
      {"resident=none", "resident=a", "resident=b"},
      {"swizzle=auto", "swizzle=2,0", "swizzle=3,1"},
      {"write=direct", "write=local_nd", "write=full_nd", "write=local_nz", "write=full_nz"},
      {"epilogue=none", "epilogue=none", "epilogue=relu", "epilogue=gelu"}};
  int accepted = 0;
  for (int i = 0; i < 200; ++i) {
    Texts keys = {
        RaggedShape(200, 300, 1, 260), Flavoured(OneOf(kTypes)),  OneOf(kLayouts), "l1=64x96x64",
        "pad_a=" + OneOf(paddings),    "pad_b=" + OneOf(paddings)};
    for (const Texts& values : options) keys.push_back(OneOf(values));
    try {
      Run(keys);
      ++accepted;
    } catch (const InputError&) {
      // Some options exclude each other; planning_test.cpp has the reasons.
    }
  }
  EXPECT_GT(accepted, 80);
}

TEST_P(MatmulNumerics, SmallKernelComposes) {
  for (const char* option :
       {"pad_a=nz pad_b=nd", "epilogue=gelu", "write=full_nz", "row_copy=true"}) {
    Run({RaggedShape(250, 500, 1, 256), "template=small blocks=5 bias=true", option});
  }
}

// Each product then reloads the bias table while the one before may still be reading it.
TEST_P(MatmulNumerics, BiasWithOneProductPerTile) {
  for (const char* option : {"stages=1", "stages=2", "stages=3 preload_stages=2", "resident=b"}) {
    Run({"m=100 n=300 k=20 bias=true l0c_stages=2", kSmallTiles, option});
  }
}

TEST_P(MatmulNumerics, VectorCoresTakeManyPieces) {
  for (const char* option :
       {"pad_a=nz pad_b=nd write=local_nz", "pad_a=block_nd pad_b=nz write=full_nz",
        "splitk=3 epilogue=gelu", "splitk=2 write=full_nd out=f32"}) {
    RunMatmul(std::string("m=131 n=1100 k=601 blocks=1 ") + option, GetParam(), {"ub.bytes=32768"});
  }
}

TEST_P(MatmulNumerics, MoreBlocksThanCores) {
  RunMatmul("m=150 n=200 k=70 l1=64x96x64 blocks=7 epilogue=gelu", GetParam(), {"cube_cores=2"});
}

INSTANTIATE_TEST_SUITE_P(Architectures, MatmulNumerics, testing::Values(k2201, k3510));

}  // namespace
}  // namespace aicsim::test
