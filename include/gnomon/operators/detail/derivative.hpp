// The one evaluator behind every spectral derivative: stage what is to be differentiated for the
// whole element, then contract it with the differentiation matrix wherever it is read.
//
// A Formula has
//   prepare(metric, value)    the Tuple of values to stage at a node
//   finish(metric, staged)    J times the result, from `staged.d1<K>()`, `d2<K>()` and `value<K>()`
#pragma once

#include <gnomon/expression/frames.hpp>

namespace gnomon::detail {

enum class Form { strong, weak };

/// A staged Tuple, as seen from one pack of nodes.
template <class Staged, Form Default, class Element, class At>
struct StagedAt {
  using Real = typename Element::Real;
  const Element& element;
  At at;
  int slot;

  template <int K>
  GNOMON_INLINE auto value() const {
    return read<K>([&](const Real* slab)
                       GNOMON_DETAIL_INLINED { return element.shape.read(slab, at); });
  }

  template <int K, Form F = Default>
  GNOMON_INLINE auto d1() const {
    return along<0, K, F>();
  }

  template <int K, Form F = Default>
  GNOMON_INLINE auto d2() const {
    if constexpr (Element::dimension == 1) {
      return Zero{};
    } else {
      return along<1, K, F>();
    }
  }

 private:
  template <int Axis, int K, Form F>
  GNOMON_INLINE auto along() const {
    using Shape = typename Element::Shape;
    return read<K>([&](const Real* slab) GNOMON_DETAIL_INLINED {
      [[maybe_unused]] const Real* const matrix =
          F == Form::strong ? element.geometry.strong : element.geometry.weak;
      if constexpr (is_dynamic_shape<Shape>) {
        return element.shape.read(
            slab + (1 + contraction_number(Axis, F == Form::weak)) * Shape::lanes, at);
      } else if constexpr (Axis == 0) {
        return element.shape.along_i(matrix, slab, element.shape, at);
      } else {
        return element.shape.along_j(matrix, slab, element.shape, at);
      }
    });
  }

  template <int K, class F>
  GNOMON_INLINE auto read(const F& from_slab) const {
    constexpr int first = Components<Staged>::template first<K>;
    return generate<Rebind<MemberType<K, Staged>, ScalarAt<Element, At>>>(
        [&](auto k)
            GNOMON_DETAIL_INLINED { return from_slab(element.slab(slot + first + k.value)); });
  }
};

/// In place of a StagedAt, it notes which contractions a Formula reads. The compiler works that
/// out.
template <class Staged, Form Default, class T>
struct WantedContractions {
  using Real = T;
  static constexpr int group = Contractions<Real>::most_slots;
  static constexpr int groups = (component_count<Staged> + group - 1) / group;
  mutable std::uint64_t bits[std::size_t{groups}] = {};

  template <int K>
  GNOMON_INLINE MemberType<K, Staged> value() const {
    return {};
  }
  template <int K, Form F = Default>
  GNOMON_INLINE auto d1() const {
    return note<K>(contraction_number(0, F == Form::weak));
  }
  template <int K, Form F = Default>
  GNOMON_INLINE auto d2() const {
    return note<K>(contraction_number(1, F == Form::weak));
  }

 private:
  template <int K>
  GNOMON_INLINE auto note(int number) const {
    static_for<component_count<MemberType<K, Staged>>>([&](auto k) GNOMON_DETAIL_INLINED {
      constexpr int slot = Components<Staged>::template first<K> + decltype(k)::value;
      bits[slot / group] |= std::uint64_t{1} << (slot % group * 4 + number);
    });
    return value<K>();
  }
};

/// On flat levels the thickness cancels, so a derivative is the horizontal space's over the scale.
/// On stretched ones, all but the column's stretch cancels; and on `plain_levels` that does too.
enum class Surface { horizontal, plain_levels, flat_levels, stretched_levels, sloped_levels };

/// Whether a Formula's result is the same whatever the thickness and slope of the levels.
template <class Formula>
constexpr bool ignores_thickness = false;

template <class Formula, Form F, Surface On, class Staged, class Arg>
struct Differentiated {
  static constexpr int own_slots = component_count<Staged>;
  static constexpr Needs needs = Needs{0, true, false, On != Surface::horizontal} >>
                                 Arg::needs.staged_in(own_slots);
  Arg argument;

  template <class Element>
  GNOMON_INLINE void stage(const Element& element, int slot) const {
    argument.stage(element, slot + own_slots);
    element.stage(slot, [&](auto at) GNOMON_DETAIL_INLINED {
      return Formula::prepare(metric(element, at), argument.at(element, at, slot + own_slots));
    });
    element.worker.barrier();
    if constexpr (is_dynamic_shape<typename Element::Shape>) contract(element, slot);
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int slot) const {
    const StagedAt<Staged, F, Element, At> staged{element, at, slot};
    auto factor = element.inverse_jacobian(at);
    if constexpr (On == Surface::flat_levels) factor *= element.layer(at).inverse_scale();
    if constexpr (On == Surface::stretched_levels) factor *= element.layer(at).inverse_stretch();
    if constexpr (On == Surface::sloped_levels) factor *= element.layer(at).inverse_volume();
    return Formula::finish(metric(element, at), staged) * factor;
  }

 private:
  template <class Element>
  static GNOMON_INLINE void contract(const Element& element, int slot) {
    using Real = typename Element::Real;
    const WantedContractions<Staged, F, Real> wanted{};
    Formula::finish(Metric<Real, typename Element::Axes>{}, wanted);
    const Contractions<Real> contractions{element.geometry.strong, element.geometry.weak,
                                          element.shape.ni(), Element::Shape::pack_stride};
    for (int k = 0; k < wanted.groups; ++k)
      contractions(element.slab(slot + k * wanted.group), wanted.bits[k]);
  }

  template <class Element, class At>
  static GNOMON_INLINE auto metric(const Element& element, At at) {
    if constexpr (On == Surface::sloped_levels) {
      return element.extruded_metric(at);
    } else if constexpr (On == Surface::stretched_levels) {
      auto whole = element.extruded_metric(at);
      whole.thickness = element.layer(at).stretch();
      return whole;
    } else {
      return element.metric(at);
    }
  }
};

/// Whether `X` has horizontal derivatives. If not, the compiler says why, unless it has already.
template <class X>
constexpr bool check_differentiable() {
  using Space = typename X::space_type;
  if constexpr (is_refused<X>) {
    return false;
  } else if constexpr (is_rectilinear<Space> || is_level<Space>) {
    static_assert(!is_rectilinear<Space>,
                  "This derivative is for spectral elements. On a RectilinearGrid, use ddx, ddy, "
                  "ddz, grad, div, curl or laplacian.");
    static_assert(!is_level<Space>,
                  "A horizontal derivative takes all levels or none. Move the level to the "
                  "horizontal space with on_horizontal.");
    return false;
  } else {
    return check_has_mesh<Space>() && !is_meshless<Space>;
  }
}

template <class Formula, Form F, class Argument>
struct Differentiate : Labelled {
  using Space = typename Argument::space_type;
  using Real = typename Space::Real;
  static constexpr Surface surface =
      is_gal_chen<Space>
          ? (ignores_thickness<Formula> ? Surface::plain_levels : Surface::stretched_levels)
      : is_sloped<Space>   ? Surface::sloped_levels
      : is_extruded<Space> ? Surface::flat_levels
                           : Surface::horizontal;
  using NodeMetric = std::conditional_t<surface >= Surface::stretched_levels,
                                        ExtrudedMetric<Real, typename Space::Axes, Sloped>,
                                        Metric<Real, typename Space::Axes>>;
  using Staged = decltype(Formula::prepare(NodeMetric{}, typename Argument::value_type{}));
  using Probe = StagedAt<Staged, F, Element<Space, SpaceShape<Space, 1>, Solo>, Cursor>;

  using value_type = decltype(Formula::finish(NodeMetric{}, std::declval<Probe>()));
  using space_type = void;

  Differentiated<Formula, F, surface, Staged, EvaluatorOf<Argument>> evaluator(
      const Argument& argument) const {
    return {argument.evaluator()};
  }
};

template <class Formula, Form F, class Argument>
auto differentiate(const char* name, const Argument& argument) {
  using Op = Differentiate<Formula, F, Argument>;
  if constexpr (is_refused<Argument>) {
    return argument;
  } else if constexpr (is_zero<typename Op::value_type>) {
    static_assert(is_refused<Argument>, "This derivative is always zero on this space.");
    return detail::refused(argument);
  } else {
    check_has_neighbours(name, operand_of(argument));
    if constexpr (F == Form::weak) check_weak_form(name, operand_of(argument));
    return Expr<Op, Argument>({{name}}, argument);
  }
}

}  // namespace gnomon::detail
