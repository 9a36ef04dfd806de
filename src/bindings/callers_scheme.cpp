#include "callers_scheme.hpp"

#include "models/driver/choices.hpp"
#include "models/driver/names_of.hpp"
#include "variable.hpp"

namespace gnomon::bindings {
namespace {

const AnyField& column_field(const char* what, const std::map<std::string, AnyField>& fields,
                             const std::string& name) {
  return fields.at(driver::one_of(what, name, driver::keys_of(fields)));
}

template <class T>
class HostScheme {
 public:
  using Space = atmosphere::Columns<T>;

  HostScheme(CallersScheme scheme, Communicator comm, const Space& space)
      : m_scheme(std::move(scheme)),
        m_comm(std::move(comm)),
        m_height(materialize(height(space))),
        m_thickness(materialize(thickness(space))),
        m_rates(space, "caller's rates") {}

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    assign(m_rates, 0);
    const Space& space = air.space();
    gnomon_columns columns{space.level_count(),
                           {{"density", air.density},
                            {"temperature", air.temperature()},
                            {"pressure", air.pressure()},
                            {"vapour", air.vapour()},
                            {"water", air.water()},
                            {"rain", air.rain},
                            {"east", air.specific.component(amount::east)},
                            {"north", air.specific.component(amount::north)},
                            {"height", m_height},
                            {"thickness", m_thickness},
                            {"surface_temperature", air.surface_temperature},
                            {"longitude", air.place.component(0)},
                            {"latitude", air.place.component(1)}},
                           {{"energy", m_rates.component(amount::energy)},
                            {"water", m_rates.component(amount::water)},
                            {"east", m_rates.component(amount::east)},
                            {"north", m_rates.component(amount::north)}}};
    m_comm.together([&] {
      if (m_scheme.function(&columns, space.element_count() * space.nodes_per_element(),
                            columns.levels, air.time, air.dt, m_scheme.data) != GNOMON_SUCCESS)
        fail("The scheme \"", m_scheme.name, "\" failed at ", shortest_text(air.time), " s.");
    });
    sources.add_from_outside(m_rates);
  }

 private:
  CallersScheme m_scheme;
  Communicator m_comm;
  atmosphere::Scalars<T> m_height, m_thickness;
  Field<Amounts<T>, Space> m_rates;
};

struct StartHostScheme {
  CallersScheme scheme;
  Communicator comm;

  template <class T>
  HostScheme<T> operator()(const atmosphere::Columns<T>& space) const {
    return {scheme, comm, space};
  }
};

}  // namespace

driver::ModelDefinition atmosphere_with(const std::vector<CallersScheme>& schemes,
                                        const Communicator& comm) {
  std::vector<atmosphere::Case> cases = atmosphere::cases();
  const auto add = [schemes, comm](atmosphere::Setup& setup, driver::ParameterReader& read) {
    if (!schemes.empty()) read.text(schemes_key);
    // The model knows its own schemes by their names, which the caller's must not have.
    for (const CallersScheme& scheme : schemes)
      setup.schemes.emplace_back("the caller's " + scheme.name, StartHostScheme{scheme, comm});
  };
  for (atmosphere::Case& one : cases) one = one.extended(one.defaults.test_case, add);
  return atmosphere::definition(cases);
}

}  // namespace gnomon::bindings

void gnomon_columns::get_air(const std::string& name, double* values) const {
  const gnomon::AnyField& field = gnomon::bindings::column_field("property of the air", air, name);
  const int copies = levels / field.level_count();
  for (const double value : field.values()) values = std::fill_n(values, copies, value);
}

void gnomon_columns::set_rate(const std::string& name, const double* values) const {
  const gnomon::AnyField& field = gnomon::bindings::column_field("rate", rates, name);
  gnomon::bindings::write_values(field, values, gnomon::bindings::point_count(field));
}
