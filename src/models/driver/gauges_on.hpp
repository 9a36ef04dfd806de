// The Gauges of a model on one type of space. Means build up on the device, at the nodes.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/remap/remapper.hpp>
#include <variant>

#include "gauges.hpp"

namespace gnomon::driver {

/// Something that a model can show, as a field of scalars or of `Vector`s.
template <class Space, class Vector>
struct Quantity {
  using Scalars = Field<typename Space::Real, Space>;
  using Values = std::variant<Scalars, Field<Vector, Space>>;

  std::string name, units;
  /// It may work in the field that it is given, and return that.
  std::function<Values(const Scalars& spare)> now;
};

template <class Space, class Vector>
class GaugesOn final : public Gauges {
 public:
  using Shown = Quantity<Space, Vector>;
  using Scalars = typename Shown::Scalars;
  using Values = typename Shown::Values;

  /// `prepare` comes before each round of the quantities. Levels of pressure need one that is
  /// called "pressure", and has a field of its own.
  GaugesOn(
      const Space& space, const MapGrid& grid, DiagnosticOptions options,
      std::vector<Shown> offered, std::function<void()> prepare = [] {})
      : m_options(std::move(options)),
        m_offered(std::move(offered)),
        m_prepare(std::move(prepare)),
        m_instants(choose(m_options.instants, m_options.instants_source)),
        m_means(choose(m_options.means, m_options.means_source)),
        m_spare(space, "diagnostic"),
        m_remap(space, grid,
                m_options.conserves ? RemapMethod::conservative : RemapMethod::spectral) {
    if (!m_options.pressures.empty()) m_pressure = choose({"pressure"}).front();
  }

  std::vector<MapValues> instants() override {
    m_prepare();
    return maps(m_instants, [&](std::size_t k) { return m_offered[k].now(m_spare); });
  }

  void add(double seconds) override {
    m_prepare();
    m_seconds += seconds;
    for (std::size_t k = 0; k < m_offered.size(); ++k) {
      if (k != m_pressure && std::find(m_means.begin(), m_means.end(), k) == m_means.end())
        continue;
      std::visit([&](const auto& field) { add_field(k, field, seconds / m_seconds); },
                 m_offered[k].now(m_spare));
    }
  }

  std::vector<MapValues> means() override {
    m_seconds = 0;
    return maps(m_means, [&](std::size_t k) { return m_running.at(k).mean; });
  }

 private:
  /// What rounding drops from the mean is kept, or a long one would stall in single precision.
  struct Running {
    Values mean, dropped;
  };

  std::vector<std::size_t> choose(const std::vector<std::string>& chosen,
                                  const std::string& source = "") const {
    std::vector<std::string> names;
    names.reserve(m_offered.size());
    for (const Shown& quantity : m_offered) names.push_back(quantity.name);
    return choose_quantities(chosen, names, source);
  }

  template <class Like>
  void add_field(std::size_t k, const Like& field, double share) {
    if (m_running.count(k) == 0) m_running.emplace(k, Running{similar(field), similar(field)});
    const Running& running = m_running.at(k);
    for (int c = 0; c < field.component_count; ++c) {
      add_scalars(std::get<Like>(running.mean).component(c),
                  std::get<Like>(running.dropped).component(c), field.component(c), share);
    }
  }

  static void add_scalars(const Scalars& mean, const Scalars& dropped, const Scalars& x,
                          double share) {
    if (share == 1) {
      assign(mean, x);
      assign(dropped, 0);
      return;
    }
    const auto change = share * (x - mean - dropped) + dropped;
    assign(tie(mean, dropped), mean + change, change - ((mean + change) - mean));
  }

  std::vector<MapValues> maps(const std::vector<std::size_t>& chosen,
                              const std::function<Values(std::size_t)>& values) const {
    std::vector<MapValues> all;
    for (const std::size_t k : chosen) {
      const auto remap = [&](const auto& field) {
        std::vector<MapValues> parts =
            m_pressure ? m_remap.at_pressures(field, std::get<Scalars>(values(*m_pressure)),
                                              m_options.pressures)
            : m_options.heights.empty() ? m_remap(field)
                                        : m_remap.at_heights(field, m_options.heights);
        for (MapValues& part : parts) {
          part.name.replace(0, field.name().size(), m_offered[k].name);
          part.units = m_offered[k].units;
          all.push_back(std::move(part));
        }
      };
      std::visit(remap, values(k));
    }
    return all;
  }

  DiagnosticOptions m_options;
  std::vector<Shown> m_offered;
  std::function<void()> m_prepare;
  std::vector<std::size_t> m_instants, m_means;
  std::optional<std::size_t> m_pressure;
  Scalars m_spare;
  Remapper m_remap;
  std::map<std::size_t, Running> m_running;
  double m_seconds = 0;
};

}  // namespace gnomon::driver
