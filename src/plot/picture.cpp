#include "picture.hpp"

#include <gd.h>
#include <gdfontl.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/io/atomic_file.hpp>
#include <memory>

namespace gnomon::plot {
namespace {

constexpr int left = 100, top = 44, right = left + Picture::width, bottom = top + Picture::height;
constexpr int bar_left = right + 20, bar_right = bar_left + 20;
constexpr int letter_width = 8, letter_height = 16;

// The palette: these three, and then the shades.
constexpr int white = 0, black = 1, grey = 2, first_shade = 3, shades = 251;

using Colours = std::array<std::array<double, 3>, 5>;
// Lightness rises evenly in the first. The second is for values about 0.
constexpr Colours rising = {
    {{30, 20, 80}, {35, 90, 150}, {40, 155, 145}, {140, 205, 100}, {250, 240, 150}}};
constexpr Colours about_zero = {
    {{20, 55, 130}, {105, 160, 210}, {247, 247, 247}, {230, 135, 100}, {135, 15, 35}}};

// Round numbers, at most 8.
std::vector<double> ticks_in(Range range, bool is_angle) {
  const double least = (range.high - range.low) / 7,
               power = std::pow(10.0, std::floor(std::log10(least)));
  double step = 10 * power;
  for (const double multiple : {5.0, 2.0, 1.0}) {
    if (multiple * power >= least) step = multiple * power;
  }
  if (is_angle) step = least > 30 ? 60 : 30;
  std::vector<double> ticks;
  const double first = std::ceil(range.low / step - 1e-9);
  for (int k = 0; k < 9 && (first + k) * step <= range.high + 1e-9 * step; ++k)
    ticks.push_back((first + k) * step + 0.0);
  return ticks;
}

class Canvas {
 public:
  Canvas(const Picture& picture, Range colours)
      : m_image(gdImageCreate(bar_right + 130, bottom + 56), gdImageDestroy) {
    if (!m_image) fail("There is no memory for a picture.");
    add_palette(colours.low == -colours.high ? about_zero : rising);
    const double* value = picture.values.data();
    for (int y = bottom - 1; y >= top; --y) {
      for (int x = left; x < right; ++x)
        gdImageSetPixel(image(), x, y, shade_of(share_of(*value++, colours)));
    }
    for (int y = top; y < bottom; ++y)
      gdImageLine(image(), bar_left, y, bar_right - 1, y,
                  shade_of((bottom - 0.5 - y) / Picture::height));
    gdImageRectangle(image(), left - 1, top - 1, right, bottom, black);
    gdImageRectangle(image(), bar_left - 1, top - 1, bar_right, bottom, black);

    write(picture.title, (left + right) / 2, top / 2, 0.5);
    write(picture.across.label, (left + right) / 2, bottom + 40, 0.5);
    write(picture.units, bar_left, top / 2, 0);
    std::string label = picture.up.label;
    gdImageStringUp(image(), gdFontGetLarge(), 6,
                    (top + bottom + letter_width * static_cast<int>(label.size())) / 2,
                    reinterpret_cast<unsigned char*>(label.data()), black);
    for (const double tick : ticks_in(picture.across.range, picture.across.is_angle)) {
      const int x = left + static_cast<int>(std::lround(share_of(tick, picture.across.range) *
                                                        (Picture::width - 1)));
      gdImageLine(image(), x, bottom, x, bottom + 5, black);
      write(concatenate(tick), x, bottom + 16, 0.5);
    }
    mark_upright(picture.up, left - 6, -1);
    mark_upright({"", colours}, bar_right, 1);
  }

  gdImagePtr image() const { return m_image.get(); }

 private:
  static double share_of(double value, Range range) {
    return (value - range.low) / (range.high - range.low);
  }

  static int shade_of(double share) {
    return std::isnan(share)
               ? grey
               : first_shade +
                     static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * (shades - 1)));
  }

  void add_palette(const Colours& anchors) const {
    for (const int level : {255, 0, 150}) gdImageColorAllocate(image(), level, level, level);
    for (int shade = 0; shade < shades; ++shade) {
      const double place = 4.0 * shade / (shades - 1);
      const auto below = static_cast<std::size_t>(std::min(place, 3.0));
      const auto mixed = [&](std::size_t c) {
        return static_cast<int>(
            std::lround(anchors[below][c] + (place - static_cast<double>(below)) *
                                                (anchors[below + 1][c] - anchors[below][c])));
      };
      gdImageColorAllocate(image(), mixed(0), mixed(1), mixed(2));
    }
    gdImageFilledRectangle(image(), 0, 0, gdImageSX(image()), gdImageSY(image()), white);
  }

  // `before` is the share of the text that lies to the left of x. The font has ASCII alone.
  void write(const std::string& text, int x, int y, double before) const {
    std::vector<unsigned char> letters;
    for (const char byte : text) {
      const auto code = static_cast<unsigned char>(byte);
      if (code < 0x80 || code >= 0xC0) letters.push_back(code >= ' ' && code < 0x7F ? code : '?');
    }
    const int start =
        x - static_cast<int>(before * letter_width * static_cast<double>(letters.size()));
    letters.push_back(0);
    gdImageString(image(), gdFontGetLarge(), std::max(start, 0), y - letter_height / 2,
                  letters.data(), black);
  }

  void mark_upright(const Axis& axis, int x, int side) const {
    for (const double tick : ticks_in(axis.range, axis.is_angle)) {
      const int y =
          bottom - 1 -
          static_cast<int>(std::lround(share_of(tick, axis.range) * (Picture::height - 1)));
      gdImageLine(image(), x, y, x + 5, y, black);
      write(concatenate(tick), side > 0 ? x + 9 : x - 3, y, side > 0 ? 0 : 1);
    }
  }

  std::unique_ptr<gdImage, void (*)(gdImagePtr)> m_image;
};

// `encode(&size)` gives bytes that libgd has allocated.
using Append = std::function<void(const std::function<void*(int*)>& encode)>;

void write_encoded(const std::string& path, const std::function<void(const Append&)>& write) {
  write_stream_atomically(path, [&](std::ostream& out) {
    write([&](const std::function<void*(int*)>& encode) {
      int size = 0;
      const std::unique_ptr<void, void (*)(void*)> bytes(encode(&size), gdFree);
      if (!bytes) fail("Cannot write \"", path, "\": libgd could not encode the picture.");
      out.write(static_cast<const char*>(bytes.get()), size);
    });
  });
}

}  // namespace

void check_can_draw() {}

void write_png(const std::string& path, const Picture& picture, Range colours) {
  const Canvas canvas(picture, colours);
  write_encoded(path, [&](const Append& append) {
    append([&](int* size) { return gdImagePngPtr(canvas.image(), size); });
  });
}

void write_gif(const std::string& path, std::size_t count,
               const std::function<Picture(std::size_t)>& frame, Range colours) {
  constexpr int for_ever = 0, hundredths_of_a_second = 10;
  write_encoded(path, [&](const Append& append) {
    for (std::size_t k = 0; k < count; ++k) {
      const Canvas canvas(frame(k), colours);
      if (k == 0)
        append(
            [&](int* size) { return gdImageGifAnimBeginPtr(canvas.image(), size, 1, for_ever); });
      append([&](int* size) {
        return gdImageGifAnimAddPtr(canvas.image(), size, 0, 0, 0, hundredths_of_a_second,
                                    gdDisposalNone, nullptr);
      });
    }
    append(gdImageGifAnimEndPtr);
  });
}

}  // namespace gnomon::plot
