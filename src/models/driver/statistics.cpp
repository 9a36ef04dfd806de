#include "statistics.hpp"

#include <gnomon/core/unit_text.hpp>

#include "names_of.hpp"

namespace gnomon::driver {
namespace {

using Pressure = QuantityMaps::Pressure;
using Quantity = Model::Quantity;

/// One that a Running type holds all of.
template <class Running>
class Held : public Statistic {
 public:
  Held(const std::string& stored_name, const Quantity& quantity, const QuantityMaps& maps,
       Running running)
      : Statistic(stored_name, quantity),
        m_quantity(quantity),
        m_maps(maps),
        m_running(std::move(running)) {}

  void clear() override { m_running.clear(); }
  void save(StateInfo& info, WriteOptions& options) const override {
    m_running.save(name, info, options);
  }
  void load(const StateFile& file) override { m_running.load(name, file); }

 protected:
  /// Such as "u_east" and "u_north".
  std::vector<std::string> names_of_maps(const Quantity& quantity, const Pressure& pressure) const {
    return names_of(m_maps.maps(quantity, quantity.now(), pressure), &MapValues::name);
  }

  const Quantity& m_quantity;
  const QuantityMaps& m_maps;
  Running m_running;
};

class Mean final : public Held<RunningMean> {
 public:
  Mean(const Quantity& quantity, const QuantityMaps& maps)
      : Held("mean of " + quantity.name, quantity, maps, RunningMean(quantity.now())) {}

  void add(double seconds) override { m_running.add(seconds, m_quantity.now()); }
  void show(MapFrame& frame, const Pressure& pressure) override {
    for (MapValues& map : m_maps.maps(m_quantity, m_running.value(), pressure))
      frame.maps.push_back(std::move(map));
  }
};

class Extreme final : public Held<RunningExtreme> {
 public:
  Extreme(const Quantity& quantity, RunningExtreme::Kind kind, const QuantityMaps& maps)
      : Held(word_for(kind) + " of " + quantity.name, quantity, maps,
             RunningExtreme(quantity.now(), kind)),
        m_word(word_for(kind)) {}

  void add(double) override { m_running.add(m_quantity.now()); }
  void show(MapFrame& frame, const Pressure& pressure) override {
    const std::vector<std::string> names = names_of_maps(m_quantity, pressure);
    std::vector<MapValues> parts = m_maps.maps(m_quantity, m_running.value(), pressure);
    for (std::size_t k = 0; k < parts.size(); ++k) {
      parts[k].name = names[k] + '_' + m_word;
      parts[k].statistic = m_word;
      frame.maps.push_back(std::move(parts[k]));
    }
  }

 private:
  static std::string word_for(RunningExtreme::Kind kind) {
    return kind == RunningExtreme::Kind::minimum ? "minimum" : "maximum";
  }

  std::string m_word;
};

class Covariance final : public Held<RunningCovariance> {
 public:
  Covariance(const Quantity& a, const Quantity& b, bool is_variance, const QuantityMaps& maps)
      : Held(is_variance ? "variance of " + a.name
                         : concatenate("covariance of ", a.name, " and ", b.name),
             a, maps, RunningCovariance(a.now(), b.now())),
        m_other(b),
        m_is_variance(is_variance) {
    if (a.is_of_last_step == b.is_of_last_step) return;
    fail("Of \"", a.name, "\" and \"", b.name, "\", one is a mean over each step, and the other ",
         "is at its end. Take the covariance of two of a kind.");
  }

  void add(double seconds) override {
    const AnyField first = m_quantity.now();
    m_running.add(seconds, first, &m_other == &m_quantity ? first : m_other.now());
  }
  void show(MapFrame& frame, const Pressure& pressure) override {
    const std::vector<std::string> rows = names_of_maps(m_quantity, pressure),
                                   columns = names_of_maps(m_other, pressure);
    const Quantity product{m_quantity.name, product_of_units(m_quantity.units, m_other.units), {}};
    std::vector<MapValues> parts = m_maps.maps(product, m_running.value(), pressure);
    for (std::size_t k = 0; k < parts.size(); ++k) {
      const std::size_t i = k / columns.size(), j = k % columns.size();
      if (m_is_variance ? i != j : &m_quantity == &m_other && i > j) continue;
      parts[k].name =
          m_is_variance ? rows[i] + "_variance" : rows[i] + '_' + columns[j] + "_covariance";
      parts[k].statistic = m_is_variance ? "variance" : "";
      frame.maps.push_back(std::move(parts[k]));
    }
  }

 private:
  const Quantity& m_other;
  bool m_is_variance;
};

}  // namespace

std::unique_ptr<Statistic> mean_of(const Quantity& quantity, const QuantityMaps& maps) {
  return std::make_unique<Mean>(quantity, maps);
}

std::unique_ptr<Statistic> extreme_of(const Quantity& quantity, RunningExtreme::Kind kind,
                                      const QuantityMaps& maps) {
  return std::make_unique<Extreme>(quantity, kind, maps);
}

std::unique_ptr<Statistic> variance_of(const Quantity& quantity, const QuantityMaps& maps) {
  return std::make_unique<Covariance>(quantity, quantity, true, maps);
}

std::unique_ptr<Statistic> covariance_of(const Quantity& a, const Quantity& b,
                                         const QuantityMaps& maps) {
  return std::make_unique<Covariance>(a, b, false, maps);
}

}  // namespace gnomon::driver
