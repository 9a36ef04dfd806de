// From one space of spectral elements to another, keeping the integral, as a coupler must.
#pragma once

#include <gnomon/field/field_list.hpp>
#include <gnomon/io/any_field.hpp>

namespace gnomon {

/// What a SpaceRemapper divides by, to turn the amount that a node receives into its value.
enum class RemapNormalization {
  /// It divides by the node's whole area, which keeps the integral. This suits a flux.
  target_area,
  /// It divides by the part of that area which the source's active columns cover. That keeps a
  /// constant, even at a coast, and so suits a state such as the sea's temperature.
  active_area,
};

/// The choices that a SpaceRemapper's weights are built with.
struct SpaceRemapOptions {
  /// Whether no weight may be negative. The result then keeps the source's sign, and its bounds as
  /// well as it keeps a constant. Its error is of first order, and otherwise of order Nq.
  bool monotone = false;
  /// The area that each node's amount is divided by.
  RemapNormalization normalization = RemapNormalization::target_area;
};

namespace detail {

class SpaceRemapPlan;

/// A Field, a FieldList or an AnyField, without its type and with no use of the heap. It points
/// into that.
struct RemapOperand {
  std::variant<FieldPart<float>, FieldPart<double>> part;
  /// Of one value, which a list repeats.
  const std::vector<Component>& components;
};

template <class X>
RemapOperand remap_operand(const X& field) {
  static_assert(is_stored<X>,
                "A SpaceRemapper reads and writes a Field, a FieldList or an AnyField. Materialize "
                "an expression first, and give the fields of a bundle one at a time.");
  static const std::vector<Component> components = components_of<typename X::value_type>();
  return {FieldInternals::part(field), components};
}
RemapOperand remap_operand(const AnyField& field);

}  // namespace detail

/// A conservative remap from one space to another: between two lines, two rectangles, or two
/// spheres of one radius. Their elements, nodes, masks and precisions may all differ. It is a
/// handle: copies share the weights. All of it is collective, and gives the same bits on any ranks.
class SpaceRemapper {
 public:
  /// Builds the weights to `target` from `source`. They serve every field on the columns and the
  /// masks of those spaces, with any levels or none.
  template <class Target, class Source,
            detail::Requires<detail::is_space<Target> && detail::is_space<Source>> = 0>
  SpaceRemapper(const Target& target, const Source& source, const SpaceRemapOptions& options = {})
      : SpaceRemapper(target.site(), source.site(), options) {}
  /// Builds the weights to the space of one field from that of another.
  SpaceRemapper(const AnyField& target, const AnyField& source,
                const SpaceRemapOptions& options = {})
      : SpaceRemapper(target.erased().site, source.erased().site, options) {}

  /// Sets `target` from `source`, which has the same components and levels. Each is a Field, a
  /// FieldList or an AnyField. The result may jump between elements, which `dss` mends. It runs on
  /// the device, and allocates only at the first field of each kind.
  template <class Target, class Source>
  void operator()(const Target& target, const Source& source) const {
    apply(detail::remap_operand(target), detail::remap_operand(source));
  }

  /// Sets a field of scalars without levels, on the target's columns, to the share of each node's
  /// area that the source's active columns cover. A coupler calls it the land or sea fraction.
  template <class Target>
  void fill_active_share(const Target& share) const {
    write_share(detail::remap_operand(share));
  }

 private:
  SpaceRemapper(const detail::Site& target, const detail::Site& source,
                const SpaceRemapOptions& options);
  void apply(const detail::RemapOperand& target, const detail::RemapOperand& source) const;
  void write_share(const detail::RemapOperand& share) const;

  std::shared_ptr<detail::SpaceRemapPlan> m_plan;
};

}  // namespace gnomon
