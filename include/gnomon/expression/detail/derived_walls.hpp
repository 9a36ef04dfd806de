// The conditions on walls that the values of an expression have, given those of its fields.
#pragma once

#include <gnomon/expression/detail/outline.hpp>
#include <gnomon/field/detail/walls.hpp>

namespace gnomon::detail {

/// Makes a new field a derived one, whose model is the expression.
template <class T>
void derive_like(const FieldPart<T>& field, const Outline& like);

/// Comes between a kernel and its `after_write`. Each output was given the argument of `values`
/// with its number, and takes that one's conditions if it is derived.
template <class T>
void settle_walls(const Outline& values, const FieldPart<T>* outputs, std::size_t count);

/// The fluxes through the walls of an expression with so many components, as those of its first.
/// Each rule is `none`, `flux` or `unknown_flux`.
template <class T>
WallSet<T> flux_walls(const Outline& values, const Lattice& lattice, int components);

/// Visits the surface of each flux, and first evaluates it again if a kernel is about to run.
template <class T>
void for_each_flux(const WallSet<T>& fluxes, const Site& site, int components,
                   const InputVisitor<T>& visit, const Reach& reach);

}  // namespace gnomon::detail
