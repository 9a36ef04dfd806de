// How users' code joins a model that is already compiled: as lists of cases, forcings, tracers and
// diagnostics. Each model names these templates for its own types.
#pragma once

#include <gnomon/core/names.hpp>
#include <gnomon/models/driver.hpp>

namespace gnomon::extension {

/// A function with one signature for each precision. It is made from a callable that takes either
/// or both, such as a lambda with `auto` parameters.
template <class ForFloat, class ForDouble>
class EachPrecision {
 public:
  /// Keeps the callable for each precision that it takes.
  template <class F, bool TakesFloat = std::is_constructible_v<std::function<ForFloat>, const F&>,
            bool TakesDouble = std::is_constructible_v<std::function<ForDouble>, const F&>,
            std::enable_if_t<TakesFloat || TakesDouble, int> = 0>
  EachPrecision(const F& function) {  // NOLINT(google-explicit-constructor)
    if constexpr (TakesFloat) std::get<0>(m_functions) = function;
    if constexpr (TakesDouble) std::get<1>(m_functions) = function;
  }

  /// The function for `T`. Throws, calling it `what`, if it takes only the other precision.
  template <class T>
  const auto& in(const std::string& what) const {
    const auto& function = std::get<sizeof(T) / 8>(m_functions);
    if (!function) {
      fail(what, " is written only for ", sizeof(T) == 4 ? "double" : "float",
           ". Use --float-type ", sizeof(T) == 4 ? "Float64" : "Float32",
           ", or make it a template.");
    }
    return function;
  }

 private:
  std::tuple<std::function<ForFloat>, std::function<ForDouble>> m_functions;
};

/// A function `forcing(rate, now, time)` that adds to `rate`, a state of zeros or of earlier
/// forcings' rates. It acts once in each step, after the dynamics, and `time` is the middle of that
/// step. In the ocean it acts in each stage, at that stage's time.
template <template <class> class State, template <class> class Fields>
class Forcing {
 public:
  /// A forcing that is ready to run, in one precision.
  template <class T>
  using Running = std::function<void(const State<T>&, const Fields<T>&, double)>;

  /// Makes one from a function `(rate, now, time)`. One that keeps anything between steps is given
  /// instead as `make(now, carried)`, which adds those things to the `Carried` and returns the
  /// function.
  template <class F, std::enable_if_t<!std::is_same_v<F, Forcing>, int> = 0>
  Forcing(const F& function)  // NOLINT(google-explicit-constructor)
      : m_start(Starter<std::decay_t<const F&>>{function}) {}

  /// The function for a model whose initial state is `now`. Messages call it `what`.
  template <class T>
  Running<T> start(const std::string& what, const Fields<T>& now, Carried& carried) const {
    return m_start.template in<T>(what)(now, carried);
  }

 private:
  template <class F>
  struct Starter {
    F given;

    template <class T, std::enable_if_t<std::is_constructible_v<Running<T>, const F&>, int> = 0>
    Running<T> operator()(const Fields<T>&, Carried&) const {
      return given;
    }
    template <class T, class = std::invoke_result_t<const F&, const Fields<T>&, Carried&>>
    Running<T> operator()(const Fields<T>& now, Carried& carried) const {
      return given(now, carried);
    }
  };

  EachPrecision<Running<float>(const Fields<float>&, Carried&),
                Running<double>(const Fields<double>&, Carried&)>
      m_start;
};

/// The one of a state's `tracers` whose field is called `prefix` and then `name`, whatever comes
/// before a dot.
template <class List>
auto tracer_named(const List& tracers, std::string_view prefix, std::string_view name) {
  using Scalars = std::decay_t<decltype(tracers[0])>;
  const auto name_of = [&](const Scalars& tracer) {
    const std::string_view own = tracer.base_name();
    return own.substr(own.rfind('.') + 1 + prefix.size());
  };
  for (const Scalars& tracer : tracers) {
    if (name_of(tracer) == name) return tracer;
  }
  std::vector<std::string> names;
  names.reserve(tracers.size());
  for (const Scalars& tracer : tracers) names.emplace_back(name_of(tracer));
  fail("There is no tracer \"", name, "\". ",
       names.empty() ? "Add it to the setup's tracers." : suggest_name(std::string(name), names));
}

/// A quantity for `--diagnostics` and `--means`. `function(now)` gives a field or an expression.
template <template <class> class Fields>
class Diagnostic {
 public:
  /// Makes one from its name, its units, and a function of the model's Fields in either precision
  /// or both.
  template <class F>
  Diagnostic(const std::string& name, const std::string& units, const F& function)
      : m_name(name), m_offer(Offer<F>{name, units, function}) {}

  /// Offers it among a model's diagnostics. `now` must last as long as the model.
  template <class T>
  void add_to(Model& model, const Fields<T>& now) const {
    m_offer.template in<T>("The diagnostic \"" + m_name + '"')(model, now);
  }

 private:
  template <class F>
  struct Offer {
    std::string name, units;
    F function;

    template <class Now, class = std::invoke_result_t<const F&, const Now&>>
    void operator()(Model& model, const Now& now) const {
      model.add_diagnostic(name, units, [own = function, &now] { return own(now); });
    }
  };

  std::string m_name;
  EachPrecision<void(Model&, const Fields<float>&), void(Model&, const Fields<double>&)> m_offer;
};

/// A named experiment: its default sizes and times, and what it makes of a model's `Setup`.
template <class Setup>
struct Case {
  /// A function that fills in the setup, and reads the parameters that it needs.
  using Define = std::function<void(Setup& setup, driver::ParameterReader& read)>;

  driver::RunOptions defaults;  ///< Its default sizes and times. Their `test_case` is its name.
  Define define;                ///< What it makes of the setup.

  /// A new case, in which `more` goes on from what this one has defined.
  Case extended(const std::string& name, const Define& more) const {
    Case result{defaults, [first = define, more](Setup& setup, driver::ParameterReader& read) {
                  first(setup, read);
                  more(setup, read);
                }};
    result.defaults.test_case = name;
    return result;
  }
};

/// The defaults of each case, for a ModelDefinition.
template <class Setup>
std::vector<driver::RunOptions> defaults_of(const std::vector<Case<Setup>>& cases) {
  std::vector<driver::RunOptions> all;
  all.reserve(cases.size());
  for (const Case<Setup>& one : cases) all.push_back(one.defaults);
  return all;
}

/// The case of that name. Throws, listing the names, if there is none.
template <class Setup>
Case<Setup> case_named(const std::vector<Case<Setup>>& cases, const std::string& name) {
  return cases[driver::case_index(defaults_of(cases), name)];
}

/// The definition of a model that has these cases, and accepts these parameters. `build(chosen,
/// inputs)` makes the Model of the Case that a run names.
template <class Setup, class Build>
driver::ModelDefinition definition_of(const std::string& name,
                                      const std::vector<Case<Setup>>& cases,
                                      const Parameters& parameters, const Build& build) {
  const auto build_chosen = [cases, build](const driver::Inputs& inputs) {
    return build(extension::case_named(cases, inputs.options.test_case), inputs);
  };
  return {name, defaults_of(cases), build_chosen, parameters};
}

}  // namespace gnomon::extension
