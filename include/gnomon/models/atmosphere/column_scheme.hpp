// A column scheme as an item of a list that is made at run time.
#pragma once

#include <gnomon/models/atmosphere/state.hpp>
#include <gnomon/physics/column_physics.hpp>

namespace gnomon {

// The atmosphere's library has these, so that no scheme compiles them again.
extern template struct ColumnSources<atmosphere::Columns<float>>;
extern template struct ColumnSources<atmosphere::Columns<double>>;

namespace atmosphere {

/// Any scheme, in either precision or both. It has a name for messages, and to be found by.
class ColumnScheme {
 public:
  /// A scheme that is ready to run, as its `add_sources`.
  template <class T>
  using Running = std::function<void(const ColumnSources<Columns<T>>& sources,
                                     const AirColumns<Columns<T>>& air)>;

  /// Makes a Running scheme from one that is already made. It compiles only that precision.
  template <class T, class Scheme>
  static Running<T> ready(Scheme scheme) {
    return running<T>(std::make_shared<const Scheme>(std::move(scheme)));
  }

  /// Names a scheme. `scheme` has `add_sources(sources, air)`, or is a function like that. If it
  /// needs fields of its own, it is instead a function that makes such a scheme from the model's
  /// space. If it keeps anything between steps, that function also takes a `Carried&`, and adds it
  /// there.
  template <class Scheme>
  ColumnScheme(std::string name, const Scheme& scheme)
      : m_name(std::move(name)), m_start(Starter<Scheme>{scheme}) {}

  /// The name by which messages and a Setup's list know it.
  const std::string& name() const { return m_name; }

  /// Makes the scheme for a model's space.
  template <class T>
  Running<T> start(const Columns<T>& space, Carried& carried) const {
    return m_start.template in<T>("The scheme \"" + m_name + '"')(space, carried);
  }

 private:
  template <class Scheme, class Space>
  static auto call(const Scheme& scheme, const ColumnSources<Space>& sources,
                   const AirColumns<Space>& air) -> decltype(scheme.add_sources(sources, air)) {
    scheme.add_sources(sources, air);
  }
  template <class Scheme, class Space>
  static auto call(const Scheme& scheme, const ColumnSources<Space>& sources,
                   const AirColumns<Space>& air) -> decltype(scheme(sources, air)) {
    scheme(sources, air);
  }

  template <class T, class Scheme>
  static auto running(const std::shared_ptr<const Scheme>& scheme)
      -> decltype(call(*scheme, std::declval<ColumnSources<Columns<T>>>(),
                       std::declval<AirColumns<Columns<T>>>()),
                  Running<T>()) {
    return [scheme](const auto& sources, const auto& air) { call(*scheme, sources, air); };
  }

  template <class Scheme>
  struct Starter {
    Scheme given;

    template <class T>
    auto operator()(const Columns<T>&, Carried&) const
        -> decltype(running<T>(std::shared_ptr<const Scheme>())) {
      return running<T>(std::make_shared<const Scheme>(given));
    }
    template <class T, class Made = std::invoke_result_t<const Scheme&, const Columns<T>&>>
    Running<T> operator()(const Columns<T>& space, Carried&) const {
      return running<T>(std::make_shared<const Made>(given(space)));
    }
    // A scheme that is a generic function of two arguments must not be tried with these two.
    template <class T,
              std::enable_if_t<!std::is_invocable_v<const Scheme&, const ColumnSources<Columns<T>>&,
                                                    const AirColumns<Columns<T>>&>,
                               int> = 0,
              class Made = std::invoke_result_t<const Scheme&, const Columns<T>&, Carried&>>
    Running<T> operator()(const Columns<T>& space, Carried& carried) const {
      return running<T>(std::make_shared<const Made>(given(space, carried)));
    }
  };

  std::string m_name;
  extension::EachPrecision<Running<float>(const Columns<float>&, Carried&),
                           Running<double>(const Columns<double>&, Carried&)>
      m_start;
};

}  // namespace atmosphere
}  // namespace gnomon
