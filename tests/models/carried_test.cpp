// What users' own code keeps between steps, and the faults of a model that they step themselves.
#include <gnomon/models/atmosphere.hpp>
#include <gnomon/models/shallow_water.hpp>
#include <random>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/models.hpp"

namespace gnomon::test {
namespace {

using Reader = driver::ParameterReader;

template <class Case>
std::unique_ptr<Model> small_model(const Case& chosen, const ParameterValues& values = {}) {
  const driver::ModelDefinition own = definition(std::vector{chosen});
  driver::RunOptions options = chosen.defaults;
  // Shallow water's own size has a node near the mountain's peak.
  if (options.levels > 0) options.panel_size = 1;
  options.levels = std::min(options.levels, 12);
  return model_with(own, options, values);
}

void expect_to_go_on_from_a_file(Model& whole, Model& rest) {
  const Folder folder;
  for (int step = 0; step < 2; ++step) whole.step(60 * step, 60);
  whole.write(folder / "half.hdf5", {120, 2});
  rest.read(StateFile(folder / "half.hdf5"));
  for (Model* model : {&whole, &rest}) {
    for (int step = 2; step < 4; ++step) model->step(60 * step, 60);
    model->write(folder / (model == &whole ? "whole.hdf5" : "rest.hdf5"), {240, 4});
  }
  EXPECT_TRUE(read_file(folder / "whole.hdf5") == read_file(folder / "rest.hdf5"));
  EXPECT_EQ(whole.results(), rest.results());
}

TEST(Carried, AForcingsFieldNumberAndRandomEngineGoThroughAFile) {
  using Now = shallow_water::Fields<double>;
  const auto make = [](const Now& start, Carried& carried) {
    const auto memory = make_field(start.h.space(), 0, "memory");
    carried.add(memory);
    double& calls = carried.value("calls", 0.0);
    std::mt19937& random = carried.value("random", std::mt19937(1));
    return [=, &calls, &random](const shallow_water::State<double>& rate, const Now& now, double) {
      memory += 1e-9 * (++calls + static_cast<double>(random() % 7)) * now.h;
      rate.h += memory;
    };
  };
  const auto rained =
      shallow_water::case_named("Mountain").extended("Rained", [&](auto& setup, Reader&) {
        setup.forcings.emplace_back(make);
      });
  expect_to_go_on_from_a_file(*small_model(rained), *small_model(rained));
}

TEST(Carried, ASchemesFieldAndTheInflowGoThroughAFile) {
  using Space = atmosphere::Columns<double>;
  const auto make = [](const auto& space, Carried& carried) {
    const auto heating = make_field(space, 0, "heating");
    carried.add(heating);
    return [heating](const auto& sources, const auto&) {
      heating += 0.125;
      sources.add_from_outside(amounts(heating));
    };
  };
  const auto in_double = [&](const Space& space, Carried& carried) { return make(space, carried); };
  const auto heated =
      atmosphere::case_named("BalancedFlow").extended("Heated", [&](auto& setup, Reader&) {
        setup.schemes.emplace_back("heat", in_double);
        setup.schemes.emplace_back("idle", [](const auto& sources, const auto& air) {
          static_assert(std::is_same_v<decltype(air.dt), double>);
          EXPECT_EQ(sources.rates.name(), "rates");
        });
      });
  const auto whole = small_model(heated), rest = small_model(heated);
  const auto energy = rest->field("rho_e").as<atmosphere::Scalars<double>>();
  const double start = sum(energy), volume = sum(make_field(energy.space(), 1));
  expect_to_go_on_from_a_file(*whole, *rest);
  EXPECT_NEAR(number_in(rest->results(), "energy inflow") * start / volume,
              0.125 * (1 + 2 + 3 + 4) * 60, 1e-10);
  EXPECT_LT(std::abs(number_in(rest->results(), "energy drift")), 1e-14);
}

TEST(Carried, AByteIsANumberAndNoCharacter) {
  Carried first, second;
  first.value("byte", std::uint8_t{' '});
  const std::uint8_t& read = second.value("byte", std::uint8_t{1});
  StateInfo info;
  WriteOptions options;
  first.save(info, options);
  const Folder folder;
  write_state(folder / "s.hdf5", make_field(point_space<double>(), 0), info, options);
  EXPECT_TRUE(second.load(StateFile(folder / "s.hdf5")).empty());
  EXPECT_EQ(read, 32);
}

TEST(Carried, MeansAndSumsGoOnWithWhatRoundingWouldDrop) {
  const SpectralSpace<double> space(CubedSphere(1, 1), Quadrature::gauss_lobatto(3));
  const auto x = make_field(space, 1, "x");
  const double area = sum(x), huge = 0x1p200;
  RunningMean mean(x), same_mean(x);
  const RunningSum<double, SpectralSpace<double>> total(space), same_total(space);
  Carried first, second;
  first.add("x", mean);
  first.add("total", total);
  second.add("x", same_mean);
  second.add("total", same_total);
  second.value("new", 3);
  EXPECT_ERROR(second.value("x", 1), "two things", "\"x\"");

  mean.add(1, x);
  x += 0x1p-52;
  mean.add(1, x);
  total.add(huge, x);
  total.add(1, x);
  const Folder folder;
  StateInfo info;
  WriteOptions options;
  first.save(info, options);
  write_state(folder / "a.hdf5", x, info, options);
  const StateFile file(folder / "a.hdf5");
  EXPECT_EQ(second.load(file), std::vector<std::string>{"new"});

  same_total.add(-huge, x);
  EXPECT_NEAR(same_total.value() / area, 1, 1e-14);
  // The mean so far is halfway between two doubles, and the next value tips it over.
  same_mean.add(1, x);
  EXPECT_EQ(same_mean.weight(), 3);
  EXPECT_EQ(same_mean.value().values(), AnyField(x).values());
  EXPECT_ERROR(same_mean.load("y", file), "no mean \"y\"");
  EXPECT_ERROR(same_total.set_text("1, 2"), "RunningSum");
}

TEST(Carried, AMeanKeepsItsFieldsConditionsThroughAFile) {
  const RectilinearGrid<double> grid(GridAxis::periodic(0, 2, 2), GridAxis::periodic(0, 2, 2),
                                     GridAxis::bounded(0, 2, 2));
  const auto t = make_field(grid, 1, "T", top(SetValue(4)));
  RunningMean mean(t), same(t);
  mean.add(1, t);
  const Folder folder;
  StateInfo info;
  WriteOptions options;
  mean.save("mean", info, options);
  write_state(folder / "a.hdf5", t, info, options);
  same.load("mean", StateFile(folder / "a.hdf5"));
  same.add(1, t);
  // The wall is half a cell above the last centre.
  EXPECT_EQ(max(ddz(same.value().as<Field<double, RectilinearGrid<double>>>())), (4 - 1) / 0.5);
  same.load("mean", StateFile(folder / "a.hdf5"));
  same.add(1, make_field(grid, 1, "T", top(SetValue(5))));
  EXPECT_ERROR(max(ddz(same.value().as<Field<double, RectilinearGrid<double>>>())), "at the top");
}

TEST(Faults, AModelThatIsSteppedByHandStopsAtTheFirstDepthThatIsNotPositive) {
  const auto dry = [] {
    return small_model(shallow_water::case_named("Mountain"), {{"mountain_peak_height", 5800}});
  };
  const auto watched = dry(), unwatched = dry();
  const auto h = watched->field("h").as<shallow_water::Scalars<double>>();
  Index steps = 0;
  for (; min(h) > 0 && steps < 1000; ++steps) {
    EXPECT_FALSE(watched->fault());
    for (Model* model : {watched.get(), unwatched.get()}) model->step(0, 360);
    watched->watch(steps + 1);
  }
  EXPECT_EQ(watched->fault().value().step, steps);
  EXPECT_EQ(watched->fault().value().quantity, "depth");

  const Folder folder;
  const std::string step = concatenate("in step ", steps, " at longitude");
  EXPECT_ERROR(unwatched->write(folder / "bad.hdf5"), "depth", step);
  EXPECT_ERROR(unwatched->results(), step);
  const auto go_on = [&] {
    for (int more = 0; more < 32; ++more) unwatched->step(0, 360);
  };
  EXPECT_ERROR(go_on(), step);
  EXPECT_TRUE(folder.list().empty());
}

// The air is cooled to a kelvin on each side of absolute zero, at one point.
TEST(Faults, TheAtmosphereMustHaveAPositiveDensityAndPressure) {
  const Thermodynamics<> air;
  for (const char* name : {"BalancedFlow", "MoistAquaplanet"}) {
    const auto model = small_model(atmosphere::case_named(name), {{"mountain_height", 2000}});
    constexpr std::size_t point = 12 * 5 + 1;
    const bool is_moist = name[0] == 'M';
    const double water = is_moist ? model->diagnostic("water").values()[point] : 0,
                 temperature = model->diagnostic("temperature").values()[point],
                 capacity = model->field("rho").values()[point] * air.cv(water, water);
    const auto add = [&](const char* field, double change) {
      std::vector<double> values = model->field(field).values();
      values[point] += change;
      model->field(field).set_values(values);
    };
    add("rho_e", capacity * (1 - temperature));
    model->check_initial_state("it");
    add("rho_e", capacity * -2);
    EXPECT_ERROR(model->check_initial_state("it"), "pressure is not positive", "level 1)");
    add("rho_e", capacity * (1 + temperature));
    model->check_initial_state("it");
    add("rho", -2);
    model->watch(5);
    EXPECT_TRUE(mentions(model->fault().value().what(), {"density", "step 5"}));
  }
}

}  // namespace
}  // namespace gnomon::test
