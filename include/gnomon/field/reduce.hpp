// Reductions of fields and expressions. Each element is summed in a fixed order in double, and
// the elements are combined exactly, so a result does not depend on how the work was divided.
#pragma once

#include <cmath>
#include <gnomon/core/exact_sum.hpp>
#include <gnomon/field/detail/sweep.hpp>
#include <gnomon/field/geometry.hpp>

namespace gnomon {

/// A least or greatest value, and the first node that has it.
template <class Space>
struct Extremum {
  typename Space::Real value;
  int i, j;
  Index element;
  typename Space::Point point;
};

namespace detail {

/// Stages an element's values, then has one thread fold them into a partial result:
/// `Fold::start(value)` for the first node, and `Fold::add(partial, value, node)` after.
template <class Source, class V, class Fold>
struct FoldBody {
  static constexpr Needs needs = Source::needs + Needs{component_count<V>};
  static constexpr int source_slots = Source::needs.slots;
  using Partial = decltype(Fold::start(V{}));
  Source source;
  ScalarOf<Partial>* partials;

  template <class Element>
  GNOMON_INLINE void operator()(const Element& element, int slot) const {
    const int own = slot + source_slots;
    source.stage(element, slot);
    element.stage(own,
                  [&](Cursor at) GNOMON_DETAIL_INLINED { return source.at(element, at, slot); });
    element.worker.barrier();
    if (!element.worker.leads()) return;

    const auto& shape = element.shape;
    const auto value_at = [&](int i, int j) GNOMON_DETAIL_INLINED {
      return generate<V>([&](auto k) GNOMON_DETAIL_INLINED {
        return element.slab(own + k.value)[j * shape.pitch() + i];
      });
    };
    Partial partial = Fold::start(value_at(0, 0));
    for (int j = 0; j < shape.nj(); ++j) {
      for (int i = j == 0 ? 1 : 0; i < shape.ni(); ++i) {
        Fold::add(partial, value_at(i, j), j * shape.ni() + i);
      }
    }
    scatter(partial, partials + element.index * component_count<Partial>, 1);
  }
};

/// Each element's partial result, one after another, on the host.
template <class Fold, class X>
const auto* fold_elements(const char* operation, const X& expr) {
  using Body = FoldBody<DeviceView<X>, typename X::value_type, Fold>;
  using Scalar = ScalarOf<typename Body::Partial>;
  const Index size = expr.space().element_count() * component_count<typename Body::Partial>;
  auto& workspace = expr.space().grid().template workspace<Scalar>(size);
  sweep({operation}, expr, Body{expr.device_view(), workspace.device.data()});
  download<Scalar>({workspace.device.data(), size, size, 1}, workspace.host.data());
  return workspace.host.data();
}

/// Folds (value, area) into the integrals of `Integrand{}(value)` and of 1.
template <class Integrand>
struct IntegralFold {
  template <class V>
  static GNOMON_INLINE auto start(const V& node) {
    const auto area = static_cast<double>(get<1>(node));
    return tuple_of(Integrand{}(with_scalar<double>(get<0>(node))) * area, area);
  }

  template <class Partial, class V>
  static GNOMON_INLINE void add(Partial& partial, const V& node, int) {
    partial = partial + start(node);
  }
};

struct Identity {
  template <class V>
  GNOMON_INLINE V operator()(const V& value) const {
    return value;
  }
};

/// A Tuple of the integral of `Integrand{}(x)` and the space's area.
template <class Integrand, class X>
auto integrate(const char* operation, const X& x) {
  const auto nodes = detail::apply(operation, MakeTuple{}, as_number(x), node_area(x.space()));
  using Result = decltype(IntegralFold<Integrand>::start(typename decltype(nodes)::value_type{}));
  const double* const partials = fold_elements<IntegralFold<Integrand>>(operation, nodes);
  constexpr int width = component_count<Result>;
  Array<double, width> totals{};
  for (int k = 0; k < width; ++k) {
    ExactSum total;
    for (Index element = 0; element < x.space().element_count(); ++element) {
      total.add(partials[element * width + k]);
    }
    totals[k] = total.value();
  }
  return gather<Result>(totals.items, 1);
}

/// Folds values into (value, node) for the first greatest of `Sign` times them, or the first NaN.
template <int Sign>
struct ExtremumFold {
  template <class T>
  static GNOMON_INLINE bool beats(T challenger, T best) {
    return !(Sign > 0 ? challenger <= best : challenger >= best) && !math::isnan(best);
  }

  template <class T>
  static GNOMON_INLINE Array<T, 2> start(T value) {
    return {{value, 0}};
  }

  template <class T>
  static GNOMON_INLINE void add(Array<T, 2>& best, T value, int node) {
    if (beats(value, best[0])) best = {{value, static_cast<T>(node)}};
  }
};

template <int Sign, class X>
Extremum<typename X::space_type> locate(const char* operation, const X& x) {
  using Real = typename X::space_type::Real;
  const auto values = as_number(x);
  static_assert(std::is_same_v<typename decltype(values)::value_type, Real>,
                "Only scalars have a least and a greatest. Take a component, or the norm.");
  const Real* const partials = fold_elements<ExtremumFold<Sign>>(operation, values);
  Index best = 0;
  for (Index element = 1; element < x.space().element_count(); ++element) {
    if (ExtremumFold<Sign>::beats(partials[2 * element], partials[2 * best])) best = element;
  }
  const auto node = static_cast<int>(partials[2 * best + 1]);
  const int i = node % x.space().ni(), j = node / x.space().ni();
  return {partials[2 * best], i, j, best, x.space().point(i, j, best)};
}

template <class X>
using SumOf = Rebind<typename X::value_type, double>;

}  // namespace detail

/// The integral over the space: the sum of each value times its `node_area`, in double.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
detail::SumOf<X> sum(const X& x) {
  return get<0>(detail::integrate<detail::Identity>("sum", x));
}

/// The integral divided by the space's area.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
detail::SumOf<X> mean(const X& x) {
  const auto integrals = detail::integrate<detail::Identity>("mean", x);
  return get<0>(integrals) / get<1>(integrals);
}

/// The integral of `norm(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_l1(const X& x) {
  return get<0>(detail::integrate<detail::lazy::norm_of>("norm_l1", x));
}

/// The square root of the integral of `norm_sqr(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_l2(const X& x) {
  return std::sqrt(get<0>(detail::integrate<detail::lazy::norm_sqr_of>("norm_l2", x)));
}

/// The greatest `norm(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_linf(const X& x) {
  return static_cast<double>(detail::locate<1>("norm_linf", gnomon::norm(x)).value);
}

/// The least value and where it is. If there is a NaN, it is the first NaN.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
Extremum<typename X::space_type> locate_min(const X& x) {
  return detail::locate<-1>("min", x);
}

/// The greatest value and where it is. If there is a NaN, it is the first NaN.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
Extremum<typename X::space_type> locate_max(const X& x) {
  return detail::locate<1>("max", x);
}

template <class X, detail::Requires<detail::is_spatial<X>> = 0>
typename X::space_type::Real min(const X& x) {
  return locate_min(x).value;
}

template <class X, detail::Requires<detail::is_spatial<X>> = 0>
typename X::space_type::Real max(const X& x) {
  return locate_max(x).value;
}

/// Whether a condition holds at any node.
template <class X, detail::Requires<detail::is_condition<X>()> = 0>
bool any(const X& condition) {
  return gnomon::max(condition) > 0;
}

/// Whether a condition holds at every node.
template <class X, detail::Requires<detail::is_condition<X>()> = 0>
bool all(const X& condition) {
  return gnomon::min(condition) > 0;
}

}  // namespace gnomon
