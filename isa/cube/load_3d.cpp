#include "isa/cube/load_3d.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "isa/arithmetic.h"
#include "isa/cube/transpose.h"
#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/transfer/path.h"
#include "isa/transfer/store.h"

namespace aicsim::isa {
namespace {

constexpr int64_t kFractal = kFractalBytes;
constexpr int64_t kBlock = kBlockBytes;
constexpr int64_t kRows = kFractalRows;

bool IsEmpty(const Load3d& load) {
  return load.image.height == 0 || load.image.width == 0 || load.channels == 0 ||
         load.m_extension == 0 || load.k_extension == 0 || load.along_width.filter == 0 ||
         load.along_height.filter == 0 || load.repeat.count == 0;
}

int64_t Reach(const Load3d::Axis& axis) { return (axis.filter - 1) * axis.dilation + 1; }

// How many positions the filter takes along one padded side of the image.
int64_t Positions(const Load3d::Axis& axis, int64_t padded) {
  if (padded < Reach(axis)) return 0;
  return (padded - Reach(axis)) / std::max<int64_t>(axis.stride, 1) + 1;
}

// The image as a matrix. Its columns are counted in 32-byte pieces.
struct Unrolled {
  explicit Unrolled(const Load3d& load)
      : pixels(int64_t{load.image.height} * load.image.width),
        taps(int64_t{load.along_width.filter} * load.along_height.filter),
        planes(load.channels / C0(load.type)),
        last_plane_bytes(static_cast<int64_t>(Bytes(load.type, load.channels % C0(load.type)))),
        per_line(Positions(load.along_width,
                           load.image.width + load.image.pad_left + load.image.pad_right)),
        rows(per_line * Positions(load.along_height,
                                  load.image.height + load.image.pad_top + load.image.pad_bottom)),
        is_image(taps == 1 && rows == pixels && per_line == load.image.width &&
                 load.along_width.stride == 1 && load.along_height.stride == 1) {}

  int64_t pixels;
  int64_t taps;
  int64_t planes;  // Whole ones.
  int64_t last_plane_bytes;
  int64_t per_line;
  int64_t rows;
  bool is_image;  // Row r is pixel r, as for a plain zN matrix.
};

// The fractals that all repeats fetch, and where the result puts them.
struct Tile {
  Tile(const Load3d& load, Arch arch)
      : transposed(load.transpose || load.dst.memory == Memory::kL0b),
        down_each(CeilDiv(load.m_extension, kRows)),
        across_each(CeilDiv(load.k_extension, C0(load.type))),
        down(down_each * (load.repeat.along_k ? 1 : load.repeat.count)),
        across(across_each * (load.repeat.along_k ? load.repeat.count : 1)),
        result_down(down),
        result_across(across) {
    int64_t row_pitch = across;
    if (transposed) {
      const int64_t rows = (down - down_each) * kRows + load.m_extension;
      result_down = CeilDiv(across * C0(load.type), kRows);
      result_across = CeilDiv(rows, C0(load.type));
      row_pitch = CeilDiv(down * kRows, C0(load.type));
    }
    const CubeCapabilities& has = CapabilitiesOf(arch).cube;
    if (!has.zn_l0a && load.dst.memory == Memory::kL0a) {
      steps = {row_pitch * kFractal, kFractal};
    } else {
      const bool chosen = has.window_loads && load.repeat.dst_stride != 0;
      steps = {kFractal, (chosen ? load.repeat.dst_stride : result_down) * kFractal};
    }
  }

  Bursts Written() const {
    const bool by_rows = steps.down != kFractal;
    return {static_cast<uint64_t>((by_rows ? result_across : result_down) * kFractal),
            static_cast<uint32_t>(by_rows ? result_down : result_across),
            static_cast<uint64_t>(by_rows ? steps.down : steps.across)};
  }

  bool transposed;
  int64_t down_each;
  int64_t across_each;
  int64_t down;
  int64_t across;
  int64_t result_down;
  int64_t result_across;
  FractalSteps steps;
};

// Where one repeat starts in the unrolled matrix.
struct Corner {
  int64_t row;
  int64_t piece;
};

Corner CornerOf(const Load3d& load, int64_t repeat) {
  const int64_t shift = repeat * load.repeat.stride;
  return {load.m_start + (load.repeat.along_k ? 0 : shift * kRows),
          load.k_start / C0(load.type) + (load.repeat.along_k ? shift : 0)};
}

void ReadPlanes(Description& description, const Load3d& load, int64_t offset,
                const Bursts& bursts) {
  const Operand at = load.src + offset;
  const uint64_t boundary = load.l1_boundary;
  if (boundary == 0 || at.address + bursts.span() <= boundary)
    return description.Read("src", at, bursts);
  ForEachBurst(at.address, bursts, [&](uint64_t address, uint64_t length) {
    const uint64_t first = address % boundary;
    const uint64_t before_wrap = std::min(length, boundary - first);
    description.Read("src", {.address = first, .memory = Memory::kL1}, {before_wrap});
    description.Read("src", {.memory = Memory::kL1}, {std::min(length - before_wrap, first)});
  });
}

struct Span {
  int64_t first;
  int64_t end;
};

// The pixels that these taps of the filter meet in these rows of the matrix, in order.
const std::vector<Span>& PixelsOf(const Load3d& load, const Unrolled& matrix, Span rows,
                                  Span taps) {
  thread_local std::vector<Span> runs;
  runs.clear();
  if (matrix.is_image) return runs = {rows};
  const FeatureMap& image = load.image;
  const Load3d::Axis& across = load.along_width;
  const Load3d::Axis& down = load.along_height;
  const auto add = [&](int64_t y, Span columns) {
    const int64_t first = y * image.width + std::max<int64_t>(columns.first, 0);
    const int64_t end = y * image.width + std::min<int64_t>(columns.end, image.width);
    if (first < end) runs.push_back({first, end});
  };
  for (int64_t line = rows.first / matrix.per_line; line * matrix.per_line < rows.end; ++line) {
    const int64_t first = std::max<int64_t>(rows.first - line * matrix.per_line, 0);
    const int64_t end = std::min(rows.end - line * matrix.per_line, matrix.per_line);
    for (int64_t tap = taps.first, width = 1; tap < taps.end; tap += width) {
      // Neighbouring taps are taken together.
      if (across.dilation == 1)
        width = std::min(across.filter - tap % across.filter, taps.end - tap);
      const int64_t y = line * down.stride + tap / across.filter * down.dilation - image.pad_top;
      if (y < 0 || y >= image.height) continue;
      const auto x = [&](int64_t position) {
        return position * across.stride + tap % across.filter * across.dilation - image.pad_left;
      };
      if (across.stride <= width) {
        add(y, {x(first), x(end - 1) + width});
      } else {
        for (int64_t i = first; i < end; ++i) add(y, {x(i), x(i) + width});
      }
    }
  }
  std::ranges::sort(runs, {}, &Span::first);
  size_t kept = 0;
  for (const Span run : runs) {
    if (kept == 0 || runs[kept - 1].end < run.first) runs[kept++] = run;
    runs[kept - 1].end = std::max(runs[kept - 1].end, run.end);
  }
  runs.resize(kept);
  return runs;
}

// Equal runs at even steps make one access.
void ReadPixels(Description& description, const Load3d& load, const Unrolled& matrix, Span planes,
                const std::vector<Span>& runs) {
  const int64_t bytes = planes.first < matrix.planes ? kBlock : matrix.last_plane_bytes;
  const int64_t plane_bytes = matrix.pixels * kBlock;
  for (size_t i = 0, end = 1; i < runs.size(); i = end++) {
    const int64_t length = runs[i].end - runs[i].first;
    const int64_t step = end < runs.size() ? runs[end].first - runs[i].first : 0;
    while (end < runs.size() && runs[end].first == runs[end - 1].first + step &&
           runs[end].end == runs[end].first + length)
      ++end;
    Bursts bursts{static_cast<uint64_t>(length * bytes),
                  static_cast<uint32_t>(planes.end - planes.first),
                  static_cast<uint64_t>(plane_bytes)};
    if (end - i > 1) {
      bursts = {bursts.length, static_cast<uint32_t>(end - i), static_cast<uint64_t>(step * bytes),
                bursts.count, bursts.stride};
    }
    ReadPlanes(description, load, planes.first * plane_bytes + runs[i].first * bytes, bursts);
  }
}

void DescribeSource(Description& description, const Load3d& load, const Unrolled& matrix,
                    Corner corner, int64_t pieces) {
  const Span rows{corner.row, std::min<int64_t>(corner.row + load.m_extension, matrix.rows)};
  if (rows.first >= rows.end) return;
  const auto read = [&](Span planes, Span taps) {
    ReadPixels(description, load, matrix, planes, PixelsOf(load, matrix, rows, taps));
  };
  const int64_t in_whole_planes = matrix.planes * matrix.taps;
  const int64_t end = std::min(corner.piece + pieces, in_whole_planes);
  for (int64_t piece = corner.piece; piece < end;) {
    const int64_t plane = piece / matrix.taps;
    const Span taps{piece % matrix.taps, std::min(end - plane * matrix.taps, matrix.taps)};
    const int64_t planes = taps.end - taps.first == matrix.taps ? (end - piece) / matrix.taps : 1;
    read({plane, plane + planes}, taps);
    piece += planes * (taps.end - taps.first);
  }
  if (matrix.last_plane_bytes == 0) return;
  const auto tap_at = [&](int64_t piece) {
    return std::clamp<int64_t>((piece - in_whole_planes) * (kBlock / matrix.last_plane_bytes), 0,
                               matrix.taps);
  };
  const Span taps{tap_at(corner.piece), tap_at(corner.piece + pieces)};
  if (taps.first < taps.end) read({matrix.planes, matrix.planes + 1}, taps);
}

// L1 is read half a fractal at a time. This is what such reads fetch in vain: the pixels that the
// filter steps over, and the ends of the image's lines. At worst each pixel takes a read.
uint64_t BytesSkipped(const Load3d& load, const Unrolled& matrix, const Tile& tile) {
  constexpr int64_t kLeastReads = 2;
  const uint8_t stride = std::max<uint8_t>(load.along_width.stride, 1);
  int64_t skipped = 0;
  for (int64_t down = 0; down < tile.down; ++down) {
    const int64_t above = down % tile.down_each * kRows;
    const int64_t first = CornerOf(load, down / tile.down_each).row + above;
    const int64_t last =
        std::min(first + std::min(kRows, load.m_extension - above), matrix.rows) - 1;
    const int64_t lines = last / matrix.per_line - first / matrix.per_line + 1;
    const int64_t reads = kLeastReads * stride + (lines > 1 ? lines : 0);
    skipped += (std::has_single_bit(stride) ? std::min(reads, kRows) : kRows) - kLeastReads;
  }
  return skipped * tile.across * kFractal / kLeastReads;
}

// Builds fractals of the unrolled matrix. What lies outside the matrix is zero.
class Fetcher {
 public:
  Fetcher(const Load3d& load, const Memories& memories)
      : load_(load), matrix_(load), l1_(memories.At({.memory = Memory::kL1})) {
    FillElements(padding_, kBlock, load.pad_value * (Bits(load.type) == 4 ? 0x11 : 1),
                 Bytes(load.type));
  }

  void Fetch(std::byte* fractal, Corner corner, int64_t rows) const {
    rows = std::clamp<int64_t>(matrix_.rows - corner.row, 0, rows);
    const int64_t plane = std::min(corner.piece / matrix_.taps, matrix_.planes);
    const int64_t start = static_cast<int64_t>(load_.src.address) + plane * matrix_.pixels * kBlock;
    const int64_t piece = corner.piece - plane * matrix_.taps;
    const bool whole = plane < matrix_.planes;
    if (whole && rows == kRows && matrix_.is_image && load_.l1_boundary == 0) {
      std::memcpy(fractal, l1_ + start + corner.row * kBlock, kFractal);
      return;
    }
    std::memset(fractal, 0, kFractal);
    const int64_t bytes = whole ? kBlock : matrix_.last_plane_bytes;
    if (bytes == 0 || rows == 0) return;
    const int64_t taps_per_piece = kBlock / bytes;
    for (int64_t i = 0; i < taps_per_piece && piece * taps_per_piece + i < matrix_.taps; ++i)
      FetchTap(fractal + i * bytes, start, bytes, piece * taps_per_piece + i, corner.row, rows);
  }

 private:
  void FetchTap(std::byte* to, int64_t plane, int64_t bytes, int64_t tap, int64_t row,
                int64_t rows) const {
    const FeatureMap& image = load_.image;
    const Load3d::Axis& across = load_.along_width;
    const Load3d::Axis& down = load_.along_height;
    const int64_t left = tap % across.filter * across.dilation - image.pad_left;
    int64_t y =
        row / matrix_.per_line * down.stride + tap / across.filter * down.dilation - image.pad_top;
    for (int64_t i = 0, position = row % matrix_.per_line; i < rows; ++i, to += kBlock) {
      const int64_t x = left + position * across.stride;
      const std::byte* from = padding_;
      if (x >= 0 && x < image.width && y >= 0 && y < image.height) {
        const int64_t address = plane + (y * image.width + x) * bytes;
        from = l1_ + (load_.l1_boundary == 0 ? address : address % load_.l1_boundary);
      }
      // A length that the compiler knows is a single move.
      bytes == kBlock ? std::memcpy(to, from, kBlock) : std::memcpy(to, from, bytes);
      if (++position == matrix_.per_line) {
        position = 0;
        y += down.stride;
      }
    }
  }

  const Load3d& load_;
  const Unrolled matrix_;
  const std::byte* l1_;
  std::byte padding_[kBlock];
};

}  // namespace

void Load3d::Describe(Description& description) const {
  description.name = name;
  const Arch arch = description.target().arch;
  DescribePath(
      description, dst, src,
      src.memory == Memory::kL1 && (dst.memory == Memory::kL0a || dst.memory == Memory::kL0b));
  description.RequireRange("the bits of an element", Bits(type), 4, 32);
  description.RequireRange("l1H", image.height, 0, INT16_MAX);
  description.RequireRange("l1W", image.width, 0, INT16_MAX);
  description.RequireRange("strideW", along_width.stride, 0, 63);
  description.RequireRange("strideH", along_height.stride, 0, 63);
  description.RequireRange("mStartPt", m_start, 0, INT16_MAX);
  RequireMultiple(description, "kStartPt", k_start, C0(type));
  if (l1_boundary != 0) {
    RequireCapability(description, description.has().cube.l1_boundary, "SetLoadDataBoundary");
    description.RequireRange("boundaryValue", l1_boundary, 1024, UINT32_MAX);
    RequireMultiple(description, "boundaryValue", l1_boundary, kBlockBytes);
  }
  if (!image_is_set) {
    description.unset = "the feature map of SetFmatrix";
    if (IsEmpty(*this))
      description.Warn(FaultKind::kUninitialized, "the kernel has not called SetFmatrix");
  } else if (!pad_value_is_set &&
             (image.pad_left | image.pad_right | image.pad_top | image.pad_bottom) != 0) {
    description.unset = "the value of SetLoadDataPaddingValue";
  }
  if (IsEmpty(*this)) return;

  const uint32_t left_over = channels % C0(type);
  if (left_over != 0 && (left_over < 4 || (left_over & (left_over - 1)) != 0)) {
    description.Fail(FaultKind::kParameter,
                     "channelSize must be whole 32-byte blocks, plus 4, 8, 16 or 32 elements");
  }
  const Unrolled matrix(*this);
  if (matrix.rows == 0)
    description.Fail(FaultKind::kParameter, "the filter is larger than the padded feature map");
  const Tile tile(*this, arch);
  if (tile.transposed && Bits(type) < 16)
    RequireCapability(description, description.has().cube.window_loads,
                      "a 3D load of a 4-bit or 8-bit type that transposes");
  for (int64_t i = 0; i < repeat.count; ++i)
    DescribeSource(description, *this, matrix, CornerOf(*this, i), tile.across_each);
  const Bursts written = tile.Written();
  description.Write("dst", dst, written);
  description.work =
      TransferWork{src.memory, dst.memory, TransferForm::kImg2Col,
                   written.bytes() + BytesSkipped(*this, matrix, tile), written.bytes()};
}

void Load3d::Execute(const Memories& memories) const {
  if (IsEmpty(*this)) return;
  const Tile tile(*this, memories.target.arch);
  const Fetcher fetcher(*this, memories);
  const auto fetch = [&](std::byte* fractal, int64_t down, int64_t across) {
    const bool inside = down < tile.down && across < tile.across;
    const int64_t first_row = down % tile.down_each * kRows;
    const Corner corner = CornerOf(*this, down / tile.down_each + across / tile.across_each);
    fetcher.Fetch(fractal, {corner.row + first_row, corner.piece + across % tile.across_each},
                  inside ? std::min(kRows, m_extension - first_row) : 0);
  };
  std::byte* result = memories.At(dst);
  if (!tile.transposed) {
    for (int64_t j = 0; j < tile.across; ++j)
      for (int64_t i = 0; i < tile.down; ++i) fetch(result + tile.steps.At(i, j), i, j);
    return;
  }
  // A square may hang over the edge of the result, so it is turned aside and then placed.
  const Square square = SquareOf(type);
  alignas(64) std::byte fetched[4][kFractal];
  alignas(64) std::byte turned[4][kFractal];
  for (int64_t j = 0; j * square.across < tile.across; ++j) {
    for (int64_t i = 0; i * square.down < tile.down; ++i) {
      for (uint32_t f = 0; f < square.fractals(); ++f)
        fetch(fetched[f], i * square.down + f % square.down, j * square.across + f % square.across);
      TransposeSquare(type, turned[0], kFractal, fetched[0], kFractal);
      for (uint32_t f = 0; f < square.fractals(); ++f) {
        const int64_t down = j * square.down + f % square.down;
        const int64_t across = i * square.across + f % square.across;
        if (across < tile.result_across)
          std::memcpy(result + tile.steps.At(down, across), turned[f], kFractal);
      }
    }
  }
}

void Load3d::Follow(const Shadow& shadow) const {
  if (shadow.unset && !image_is_set) return shadow.SetResults(true);
  Load3d move = *this;
  move.pad_value = shadow.unset ? UINT32_MAX >> (32 - Bits(type)) : 0;
  move.Execute(shadow.bits);
}

}  // namespace aicsim::isa
