// Direct stiffness summation: making a field continuous across the edges of its elements.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/operators/detail/copy_sum.hpp>
#include <gnomon/operators/detail/reframe.hpp>

namespace gnomon {
namespace detail {

template <int Dimension>
struct HalfOfAVector {
  template <class B>
  using Test = std::bool_constant<!is_orthonormal<B> && Dimension == 2 &&
                                  B::template has<0> != B::template has<1>>;
};

template <class Output>
void restore_frames([[maybe_unused]] const Output& output) {
  if constexpr (needs_reframing<Frame::local, Output>) {
    assign(output, reframe<Frame::local, true>(output));
  }
}

template <class... Outputs, class Values>
void store_and_sum(const char* operation, const Bundle<Outputs...>& outputs, const Values& values) {
  using Space = typename Plain<decltype(get<0>(outputs))>::space_type;
  static_assert(check_has_mesh<Space>());
  using V = Tuple<typename Outputs::value_type...>;
  static_assert(!any_basis<HalfOfAVector<Space::dimension>::template Test, V>(MemberIndices<V>{}),
                "DSS needs both horizontal components of a covariant or contravariant vector: "
                "neighbouring elements do not share their axes.");
  const auto& horizontal = get<0>(outputs).space().horizontal();
  const Connectivity& shared = horizontal.grid().connectivity;
  if (horizontal.grid().recipe.shares_nodes()) {
    unpack(
        [&](const Outputs&... fields) {
          (check_has_neighbours(operation, operand_of(fields)), ...);
        },
        outputs.members);
  }
  const int items = FieldInternals::part(get<0>(outputs)).items;
  if (unpack([](const Outputs&... all) { return ((FieldInternals::part(all).count == 0) && ...); },
             outputs.members)) {
    return;
  }
  // `store` settles whatever of the outputs is read.
  const auto memory_of = [](const auto& part) {
    return part.storage.layout_of(part.first, part.count);
  };
  const auto sum = unpack(
      [&](const Outputs&... fields) {
        return CopySum<typename Space::Horizontal, !is_horizontal<Space>,
                       (is_field_list<Outputs> || ...), Outputs::component_count...>{
            {columns_of(memory_of(FieldInternals::part(fields)))...},
            shared.edges.data(),
            shared.vertices.data(),
            shared.starts.data(),
            horizontal.ni(),
            items};
      },
      outputs.members);

  // Each copy is weighted and rounded as it is stored. The CPU's schedule also sums most points.
  const auto weights = read_grid<typename Space::Real>(horizontal, "dss weights",
                                                       horizontal.grid().dss_weights.data());
  const auto weigh = [&](const auto& one) {
    return staggered_as(one.space(), reframe<Frame::local>(one) * weights);
  };
  const int components[] = {Outputs::component_count * (is_field_list<Outputs> ? items : 1)...};
  BorderSum<typename Space::Real> border(horizontal.grid(), sum.fields, components,
                                         sizeof...(Outputs));
  const KernelEpilogue epilogue;
  const Schedule ran = store(operation, outputs, over_bundles(weigh, values), sum, border.sender());
  sum_remaining(sum, shared, ran == Schedule::cpu ? shared.within_patches : SharedCount{0, 0});
  border.finish();
  unpack([](const Outputs&... fields) { (restore_frames(fields), ...); }, outputs.members);
  epilogue.run({operation, FieldInternals::part(get<0>(outputs)).storage.name().c_str()});
}

}  // namespace detail

/// `assign`, then `dss` of its outputs, in one pass over memory.
template <class Outputs, class... Sources>
void assign_dss(const Outputs& outputs, const Sources&... sources) {
  static_assert(detail::is_writable<Outputs>,
                "assign_dss writes to a field or a bundle of fields.");
  const auto bundle = detail::as_bundle(outputs);
  detail::store_and_sum("assign_dss", bundle, detail::values_for("assign_dss", bundle, sources...));
}

/// Replaces every copy of a shared point by sum(J q) / sum(J) over its copies, which keeps the
/// field's integral. Vectors and tensors are averaged as such, whatever their frame and however
/// deep in a struct. Gauss nodes are not shared, so on them it changes nothing. Collective.
template <class... Fields, detail::Requires<(detail::is_stored<Fields> && ...)> = 0>
void dss(const Fields&... fields) {
  const auto bundle = gnomon::tie(fields...);
  detail::store_and_sum("dss", bundle, detail::values_for("dss", bundle, fields...));
}

/// `dss` of every field of a bundle, in one pass and one message to each neighbour.
template <class... Fields>
void dss(const Bundle<Fields...>& bundle) {
  detail::unpack([](const Fields&... fields) { dss(fields...); }, bundle.members);
}

}  // namespace gnomon
